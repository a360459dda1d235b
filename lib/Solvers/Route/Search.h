// Finds the cheapest route of one net at the current prices, by A* over wires.
#pragma once

#include "Traffic.h"

namespace tessera::routing {

class RouteSearch {
public:
  /// With `fromTop`, ties go to the highest channel.
  RouteSearch(const Traffic &traffic, bool fromTop);

  /// The net must be absent from the traffic. `variant` picks the end that the tree grows toward
  /// first. Fails only where the hardware or existing settings leave no path at any price.
  llvm::Expected<Route> find(int net, unsigned variant);

  /// How many wires all searches so far have looked beyond: a measure of time that repeats.
  int64_t work() const { return expansions; }

private:
  /// A search ends at any slave of `tile` that can feed all of `masters`.
  struct Goal {
    int tile = 0;
    PortSet masters = 0;
  };
  struct Visit {
    float cost = 0;
    PortId from = kNoPort;
    uint32_t search = 0;
    uint32_t tree = 0; ///< Equal to `treeStamp` while the slave is part of `route`.
    uint32_t hop = 0;  ///< Its place there.
  };
  struct TileVisit {
    uint32_t search = 0;
    PortSet priced = 0; ///< Masters that no later arrival can reach more cheaply.
  };
  struct Finish {
    float cost = 0;
    PortId slave = kNoPort;
    PortSet masters = 0;
  };

  /// How far a tree runs at least before it forks.
  enum class Stem : uint8_t { Any, OneWire };

  /// Returns whether all the sources merge before the first fork.
  llvm::Expected<bool> connectSources(unsigned variant, Stem stem);
  llvm::Error growTree(PortId source, unsigned variant, Stem stem);
  bool joinTrunk(PortId source);
  void collectTrunk(PortId slave);
  size_t addHop(PortId slave);
  PortSet mastersOf(PortId slave) const;

  /// Extends the route from one of the hops in `starts` to one of `goals`.
  bool connect(llvm::ArrayRef<Hop> starts, llvm::ArrayRef<Goal> goals);
  void aimAt(llvm::ArrayRef<Goal> goals);
  float estimate(int tile) const;
  void offer(PortId slave, PortId from, float cost);
  void expand(PortId slave, llvm::ArrayRef<Goal> goals);
  void offerCheapest(PortId slave, PortSet masters, float cost);

  const Traffic &traffic;
  const Fabric &fabric;
  bool fromTop;
  int64_t expansions = 0;

  int net = 0;
  bool isPacket = false;
  Route route;
  llvm::SmallVector<Goal> trunk; ///< Where a further source reaches every sink at once.
  uint32_t treeStamp = 0;

  std::vector<Visit> visits;
  std::vector<TileVisit> tileVisits;
  std::vector<uint64_t> frontier;
  uint32_t searchStamp = 0;
  TileCoord low, high; ///< The corners of the goals' bounding box.
  Finish finish;
};

} // namespace tessera::routing
