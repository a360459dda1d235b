#include "Search.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/FormatVariadic.h"

#include <limits>

namespace tessera::routing {

static constexpr float kInfinity = std::numeric_limits<float>::infinity();
/// Slightly overrating the distance breaks ties in favour of the path that has come furthest.
static constexpr float kEagerness = 1.01F;

/// Positive floats order as their bits do, so a frontier entry is one integer.
static uint64_t frontierEntry(float priority, PortId slave) {
  return uint64_t{llvm::bit_cast<uint32_t>(priority)} << 32 | static_cast<uint32_t>(slave);
}

RouteSearch::RouteSearch(const Traffic &traffic, bool fromTop)
    : traffic(traffic), fabric(traffic.fabric), fromTop(fromTop), visits(fabric.portCount()),
      tileVisits(fabric.device.tileCount()) {}

llvm::Expected<Route> RouteSearch::find(int index, unsigned variant) {
  net = index;
  isPacket = traffic.nets[net].isPacket();
  llvm::Expected<bool> merged = connectSources(variant, Stem::Any);
  // No slave of a switch leads every way, so a fork at the first source may be closed to the rest.
  if (merged && !*merged)
    merged = connectSources(variant, Stem::OneWire);
  if (!merged)
    return merged.takeError();
  return route;
}

llvm::Expected<bool> RouteSearch::connectSources(unsigned variant, Stem stem) {
  const Net &self = traffic.nets[net];
  route.clear();
  trunk.clear();
  ++treeStamp;
  bool merged = true;
  for (size_t k = 0; k < self.sources.size(); ++k) {
    PortId source = self.sources[(k + variant) % self.sources.size()];
    if (!trunk.empty() && joinTrunk(source))
      continue;
    merged &= k == 0 || self.sinks.size() == 1;
    if (llvm::Error error = growTree(source, variant, stem))
      return error;
    if (k + 1 < self.sources.size())
      collectTrunk(source);
  }
  return merged;
}

size_t RouteSearch::addHop(PortId slave) {
  Visit &visit = visits[slave];
  if (visit.tree != treeStamp) {
    visit.tree = treeStamp;
    visit.hop = route.size();
    route.push_back({slave, 0});
  }
  return visit.hop;
}

PortSet RouteSearch::mastersOf(PortId slave) const {
  return visits[slave].tree == treeStamp ? route[visits[slave].hop].masters : 0;
}

/// Adds sinks one at a time, each the nearest to the tree so far.
llvm::Error RouteSearch::growTree(PortId source, unsigned variant, Stem stem) {
  const Net &self = traffic.nets[net];
  size_t firstHop = addHop(source);
  llvm::SmallVector<std::pair<int, PortId>> waiting;
  for (PortId sink : self.sinks)
    waiting.push_back({std::numeric_limits<int>::max(), sink});

  for (size_t measured = firstHop; !waiting.empty();) {
    for (; measured < route.size(); ++measured) {
      TileCoord from = fabric.at(tileOf(route[measured].slave)).coord;
      for (auto &[distance, sink] : waiting) {
        TileCoord to = fabric.at(tileOf(sink)).coord;
        distance = std::min(distance, std::abs(to.col - from.col) + std::abs(to.row - from.row));
      }
    }
    auto *next = variant ? &waiting[variant % waiting.size()] : llvm::min_element(waiting);
    variant = 0;
    bool laysStem = stem == Stem::OneWire && waiting.size() == self.sinks.size();
    if (laysStem && next->first == 0)
      next = llvm::max_element(waiting);
    llvm::ArrayRef<Hop> starts = llvm::ArrayRef(route).drop_front(firstHop);
    if (self.visitsInOrder) {
      next = waiting.begin();
      if (waiting.size() < self.sinks.size())
        starts = route[visits[finish.slave].hop];
    }
    PortId sink = next->second;
    waiting.erase(next);
    if (!connect(starts, Goal{tileOf(sink), only(indexOf(sink))}))
      return llvm::make_error<RoutingError>(
          self.flow,
          llvm::formatv("no path leads from switch port {0} to {1}: the crossbars, the existing "
                        "connections and the priority routes leave none; choose other ports",
                        fabric.nameOf(PortSide::Slave, source),
                        fabric.nameOf(PortSide::Master, sink)));
    if (laysStem && route.size() > firstHop + 1)
      ++firstHop;
  }
  return llvm::Error::success();
}

/// Sources merge before their packets fan out. Two multicasts that met only at their destinations
/// could each hold one arbiter and wait for the other.
bool RouteSearch::joinTrunk(PortId source) {
  size_t firstHop = addHop(source);
  if (!connect(llvm::ArrayRef(route).drop_front(firstHop), trunk))
    return false;
  for (const Hop &hop : llvm::drop_begin(route, firstHop))
    trunk.push_back({tileOf(hop.slave), hop.masters});
  return true;
}

void RouteSearch::collectTrunk(PortId slave) {
  while (true) {
    PortSet masters = mastersOf(slave);
    trunk.push_back({tileOf(slave), masters});
    PortId master = portId(tileOf(slave), llvm::countr_zero(masters));
    if (!llvm::has_single_bit(masters) || llvm::is_contained(traffic.nets[net].sinks, master))
      return;
    slave = fabric.arrival(master);
  }
}

void RouteSearch::aimAt(llvm::ArrayRef<Goal> goals) {
  low = high = fabric.at(goals.front().tile).coord;
  for (const Goal &goal : goals) {
    TileCoord tile = fabric.at(goal.tile).coord;
    low = {std::min(low.col, tile.col), std::min(low.row, tile.row)};
    high = {std::max(high.col, tile.col), std::max(high.row, tile.row)};
  }
}

float RouteSearch::estimate(int tile) const {
  TileCoord at = fabric.at(tile).coord;
  int distance = std::max({low.col - at.col, at.col - high.col, 0}) +
                 std::max({low.row - at.row, at.row - high.row, 0});
  return distance * kEagerness * (isPacket ? Traffic::kRelatedWireCost : Traffic::kWireCost);
}

bool RouteSearch::connect(llvm::ArrayRef<Hop> starts, llvm::ArrayRef<Goal> goals) {
  ++searchStamp;
  frontier.clear();
  finish = {kInfinity, kNoPort, 0};
  aimAt(goals);
  for (const Hop &hop : starts)
    offer(hop.slave, kNoPort,
          isPacket && hop.masters ? traffic.branchHistory[tileOf(hop.slave)] : 0);

  while (!frontier.empty()) {
    std::pop_heap(frontier.begin(), frontier.end(), std::greater<>());
    uint64_t entry = frontier.back();
    frontier.pop_back();
    auto slave = static_cast<PortId>(entry);
    float priority = visits[slave].cost + estimate(tileOf(slave));
    if (entry != frontierEntry(priority, slave))
      continue; // A cheaper offer has overtaken it.
    if (priority >= finish.cost)
      break;
    expand(slave, goals);
  }
  if (finish.slave == kNoPort)
    return false;

  PortSet masters = finish.masters;
  for (PortId slave = finish.slave;; slave = visits[slave].from) {
    size_t hop = addHop(slave);
    route[hop].masters |= masters;
    if (visits[slave].from == kNoPort)
      return true;
    masters = only(indexOf(fabric.departure(slave)));
  }
}

void RouteSearch::offer(PortId slave, PortId from, float cost) {
  Visit &visit = visits[slave];
  if (visit.search == searchStamp && visit.cost <= cost)
    return;
  visit.search = searchStamp;
  visit.cost = cost;
  visit.from = from;
  frontier.push_back(frontierEntry(cost + estimate(tileOf(slave)), slave));
  std::push_heap(frontier.begin(), frontier.end(), std::greater<>());
}

void RouteSearch::offerCheapest(PortId slave, PortSet masters, float cost) {
  float cheapest = kInfinity;
  PortId choice = kNoPort;
  for (int master : Members{masters}) {
    PortId next = fabric.arrival(portId(tileOf(slave), master));
    if (visits[next].tree == treeStamp)
      continue;
    float price = isPacket ? traffic.packetCost(net, next) : traffic.circuitCost(next);
    if (price < cheapest || (fromTop && price == cheapest && price != kInfinity)) {
      cheapest = price;
      choice = next;
    }
  }
  // Where every wire is offered, the search itself breaks the tie.
  if (choice != kNoPort)
    offer(choice, slave, cost + cheapest - (fromTop ? indexOf(choice) * 1e-4F : 0));
}

void RouteSearch::expand(PortId slave, llvm::ArrayRef<Goal> goals) {
  ++expansions;
  int tile = tileOf(slave);
  const Fabric::Switch &here = fabric.at(tile);
  PortSet reach = fabric.reach(slave);
  float cost = visits[slave].cost;

  Traffic::RuleRoom room;
  if (isPacket)
    room = traffic.ruleRoom(slave, traffic.nets[net].ids);
  // Where arbiters have run short, ids that stay together can cross as one circuit.
  float sorting =
      traffic.nets[net].isGuarded() && !traffic.isVacant(slave) ? traffic.branchHistory[tile] : 0;
  auto costVia = [&](PortSet masters) {
    float total =
        cost + (sorting > 0 && traffic.wouldSort(slave, mastersOf(slave) | masters) ? sorting : 0);
    if (room.anySet || room.allows(mastersOf(slave) | masters))
      return total;
    return total + (Traffic::kWireCost + traffic.history[slave]) * (2 + traffic.pressure);
  };

  for (const Goal &goal : goals)
    if (goal.tile == tile && !(goal.masters & ~reach) && costVia(goal.masters) < finish.cost)
      finish = {costVia(goal.masters), slave, goal.masters};
  if (finish.cost <= cost)
    return;

  // Slaves of one tile leave the frontier cheapest first, so each master needs pricing once.
  TileVisit &tileVisit = tileVisits[tile];
  if (tileVisit.search != searchStamp)
    tileVisit = {searchStamp, 0};
  PortSet shared =
      isPacket && traffic.mayShare && !traffic.nets[net].avoidsExisting ? here.shareable : 0;
  PortSet masters = reach & (here.open | shared) & ~tileVisit.priced;
  if (room.anySet && sorting == 0)
    tileVisit.priced |= masters;

  bool turnsFreely = here.crossbar->turnsFreely & only(indexOf(slave));
  for (PortSet toward : here.crossbar->toward) {
    PortSet wires = masters & toward;
    if (wires == 0)
      continue;
    // Between two full crossbars the wires of a link are alike, and only the cheapest matters.
    // Elsewhere the channel decides what comes next, as do the rules of other packet flows.
    PortId far = fabric.arrival(portId(tile, llvm::countr_zero(wires)));
    bool alike = turnsFreely && (fabric.at(tileOf(far)).crossbar->turnsFreely & only(indexOf(far)));
    PortSet singly = alike ? wires & shared : wires;
    if (alike && isPacket)
      for (int master : Members{wires})
        singly |= traffic.isVacant(fabric.arrival(portId(tile, master))) ? 0 : only(master);
    for (int master : Members{singly})
      offerCheapest(slave, only(master), costVia(only(master)));
    if (PortSet rest = wires & ~singly)
      offerCheapest(slave, rest, costVia(rest));
  }
}

} // namespace tessera::routing
