// Who uses each wire during negotiation, and what the wire costs because of that.
#pragma once

#include "Nets.h"
#include "Rules.h"

namespace tessera::routing {

/// The ids at one slave, by the masters that they go to.
struct IdClasses {
  llvm::SmallVector<PortSet, kRulesPerSlave> masters;
  llvm::SmallVector<IdSet, kRulesPerSlave> ids;

  void add(IdSet more, PortSet outputs);
};

class Traffic {
public:
  struct User {
    int net = 0;
    PortSet masters = 0;
  };
  /// The cost of a wire that nobody uses or has fought over.
  static constexpr float kWireCost = 1;
  /// Related packet flows stay together, which spares wires, rules and arbiters.
  static constexpr float kRelatedWireCost = 0.75;

  Traffic(const Fabric &fabric, llvm::ArrayRef<Net> nets);

  const Fabric &fabric;
  llvm::ArrayRef<Net> nets;
  /// The price of each rival on a wire.
  float pressure = 0;
  /// Whether unrelated packet flows may share a wire, at a price.
  bool mayShare = false;
  /// What past congestion adds to each wire, and to a packet flow's branching in each switch.
  std::vector<float> history;
  std::vector<float> branchHistory;

  void add(int net, const Route &route);
  void remove(int net, const Route &route);

  llvm::ArrayRef<User> usersOf(PortId slave) const { return users[slave]; }
  bool isVacant(PortId slave) const { return load[slave] == 0; }
  /// How many users of the slave's wire must leave if `net` is to stay.
  int rivals(int net, PortId slave) const;
  /// Whether the slave's rule slots can tell its users' ids apart.
  bool rulesFit(PortId slave) const;

  float circuitCost(PortId slave) const {
    return (kWireCost + history[slave]) * (1 + pressure * load[slave]);
  }
  /// Infinite where an existing rule would take the net's id.
  float packetCost(int net, PortId slave) const;

  /// The sets of masters to which a slave can send one more net without running out of rules.
  struct RuleRoom {
    bool anySet = true;
    llvm::SmallVector<PortSet, kRulesPerSlave> sets;
    bool allows(PortSet masters) const { return anySet || llvm::is_contained(sets, masters); }
  };
  RuleRoom ruleRoom(PortId slave, IdSet self) const;
  /// Whether the slave's users go elsewhere than to `masters`, so that it would have to sort.
  bool wouldSort(PortId slave, PortSet masters) const;

private:
  int freeSlots(PortId slave) const { return kRulesPerSlave - fabric.rulesOf(slave).size(); }
  IdClasses classesAt(PortId slave) const;
  bool conflict(int first, int second) const;

  std::vector<llvm::SmallVector<User, 1>> users;
  std::vector<uint16_t> load; ///< The sizes of `users`, packed for the search's inner loop.
};

} // namespace tessera::routing
