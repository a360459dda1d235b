#include "Traffic.h"

#include "llvm/ADT/STLExtras.h"

#include <limits>

namespace tessera::routing {

/// A packet flow goes this many wires out of its way to avoid an unrelated one, which would delay
/// it, or a chained one, which might stop it for good.
static constexpr float kSharingCost = 6;
static constexpr float kChainedSharingCost = 60;

void IdClasses::add(IdSet more, PortSet outputs) {
  size_t index = llvm::find(masters, outputs) - masters.begin();
  if (index == masters.size()) {
    masters.push_back(outputs);
    ids.push_back(0);
  }
  ids[index] |= more;
}

Traffic::Traffic(const Fabric &fabric, llvm::ArrayRef<Net> nets)
    : fabric(fabric), nets(nets), history(fabric.portCount()),
      branchHistory(fabric.device.tileCount()), users(fabric.portCount()),
      load(fabric.portCount()) {}

void Traffic::add(int net, const Route &route) {
  for (const Hop &hop : route) {
    users[hop.slave].push_back({net, hop.masters});
    ++load[hop.slave];
  }
}

void Traffic::remove(int net, const Route &route) {
  for (const Hop &hop : route) {
    llvm::erase_if(users[hop.slave], [&](User user) { return user.net == net; });
    --load[hop.slave];
  }
}

bool Traffic::conflict(int first, int second) const {
  const Net &a = nets[first], &b = nets[second];
  // Two nets with one id have different destinations, and no rule could part them again.
  return !a.isPacket() || !b.isPacket() || (a.ids & b.ids) || a.isApartFrom(second) ||
         !(mayShare || a.isRelatedTo(b));
}

int Traffic::rivals(int net, PortId slave) const {
  if (llvm::is_contained(nets[net].sources, slave))
    return 0;
  return llvm::count_if(users[slave],
                        [&](User user) { return user.net != net && conflict(net, user.net); });
}

float Traffic::packetCost(int net, PortId slave) const {
  const Net &self = nets[net];
  llvm::ArrayRef<PacketRule> existing = fabric.rulesOf(slave);
  if (idsMatching(existing) & self.ids)
    return std::numeric_limits<float>::infinity();
  int rivalCount = 0;
  float sharing = existing.empty() ? 0 : kSharingCost;
  for (User user : users[slave]) {
    if (conflict(net, user.net))
      ++rivalCount;
    else if (!self.isRelatedTo(nets[user.net]))
      sharing =
          std::max(sharing, self.isChainedTo(nets[user.net]) ? kChainedSharingCost : kSharingCost);
  }
  float base = isVacant(slave) || rivalCount > 0 ? kWireCost : kRelatedWireCost;
  return (base + history[slave]) * (1 + pressure * rivalCount) + sharing;
}

IdClasses Traffic::classesAt(PortId slave) const {
  IdClasses classes;
  IdSet seen = 0;
  for (User user : users[slave]) {
    if (const IdSet fresh = nets[user.net].ids & ~seen)
      classes.add(fresh, user.masters);
    seen |= nets[user.net].ids;
  }
  return classes;
}

bool Traffic::rulesFit(PortId slave) const {
  if (load[slave] <= 1)
    return true;
  int slots = freeSlots(slave);
  return load[slave] <= slots || findRules(classesAt(slave).ids, slots, OtherIds::MayMatch);
}

bool Traffic::wouldSort(PortId slave, PortSet masters) const {
  return llvm::any_of(users[slave], [&](User user) { return user.masters != masters; });
}

Traffic::RuleRoom Traffic::ruleRoom(PortId slave, IdSet self) const {
  if (isVacant(slave) || load[slave] < freeSlots(slave))
    return {};
  IdClasses classes = classesAt(slave);
  if (llvm::any_of(classes.ids, [&](IdSet ids) { return ids & self; }))
    return {}; // The rival with the same id is priced already.
  auto fits = [&] { return findRules(classes.ids, freeSlots(slave), OtherIds::MayMatch); };

  classes.ids.push_back(self);
  if (fits())
    return {};
  classes.ids.pop_back();

  RuleRoom room{false, {}};
  for (auto [masters, ids] : llvm::zip(classes.masters, classes.ids)) {
    ids |= self;
    if (fits())
      room.sets.push_back(masters);
    ids &= ~self;
  }
  // Where the others overflow the slots already, the id goes with the crowd: one catch-all rule
  // serves any number of ids, and a later switch can sort them.
  if (room.sets.empty()) {
    auto *crowd = llvm::max_element(
        classes.ids, [](IdSet a, IdSet b) { return llvm::popcount(a) < llvm::popcount(b); });
    room.sets.push_back(classes.masters[crowd - classes.ids.begin()]);
  }
  // If all those sets end in this tile, the id opens a wire that others can then join.
  PortSet wires = fabric.at(tileOf(slave)).open;
  if (llvm::none_of(room.sets, [&](PortSet masters) { return masters & wires; }))
    for (int wire : Members{wires})
      room.sets.push_back(only(wire));
  return room;
}

} // namespace tessera::routing
