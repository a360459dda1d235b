// Negotiated congestion, after McMurchie and Ebeling's PathFinder: nets may overlap at first, and
// contested wires grow dearer each round until those with an alternative leave.
#include "tessera/Solvers/Route/Router.h"

#include "Diagnosis.h"
#include "Search.h"
#include "Separation.h"
#include "Switch.h"

#include "llvm/ADT/BitVector.h"
#include "llvm/ADT/STLExtras.h"

#include <numeric>
#include <random>

namespace tessera::routing {
namespace {

// Pressure stays low, so that history decides who leaves and nets keep trading places.
constexpr float kFirstPressure = 0.5F;
constexpr float kPressureGrowth = 1.2F;
constexpr float kMostPressure = 2;
/// A contested wire makes its whole link dearer: otherwise rivals only move to the next wire.
constexpr float kHistoryStep = 0.2F;
constexpr float kLinkHistoryStep = 0.4F;
constexpr float kHistoryKept = 0.995F;
/// A stage ends after some rounds without a new best, or after this much search in all. The last
/// stage tries longer the fewer conflicts are left: kPatience rounds for a single one.
constexpr int kLeastPatience = 30;
constexpr int kPatience = 3000;
constexpr int64_t kMostWork = 10'000'000;
/// How often the router routes again with more rules against deadlock, and how often it starts
/// over when the rules that it picked leave no routing.
constexpr int kMostRepairs = 200;
constexpr unsigned kMostAttempts = 4;

class Negotiation {
public:
  Negotiation(const Fabric &fabric, llvm::ArrayRef<Net> nets, const Netlist &netlist, bool priority,
              const ArraySettings &existing)
      : nets(nets), traffic(fabric, nets), search(traffic, priority),
        job{traffic, netlist.keepHeader, priority}, existing(existing), routes(nets.size()) {}

  llvm::Expected<ArraySettings> run();

private:
  llvm::Error reroute(int net, unsigned variant);
  llvm::Error rerouteConvoy(int guide, unsigned variant);
  bool isContested(int net) const;
  Congestion findCongestion() const;
  ArraySettings programSwitches(Congestion &congestion) const;
  void raisePrices(const Congestion &congestion);
  llvm::Expected<bool> negotiate(int patience);
  void straighten();

  llvm::ArrayRef<Net> nets;
  Traffic traffic;
  RouteSearch search;
  SwitchJob job;
  const ArraySettings &existing;
  std::vector<Route> routes;
  // NOLINTNEXTLINE(bugprone-random-generator-seed): the same flows must give the same routes.
  std::minstd_rand random;
  int rounds = 0;

  ArraySettings result;
  Congestion leastCongestion;
  std::vector<Route> bestRoutes;
};

/// Adds to `part` the hops of `tree` that lead from `slave` to sinks of `member`. Returns whether
/// there are any.
bool addPartOfTree(const Fabric &fabric, const Route &tree, const Net &guide, const Net &member,
                   PortId slave, Route &part) {
  auto isAtSlave = [&](const Hop &hop) { return hop.slave == slave; };
  if (llvm::any_of(part, isAtSlave))
    return true;
  PortSet needed = 0;
  for (int index : Members{llvm::find_if(tree, isAtSlave)->masters}) {
    PortId master = portId(tileOf(slave), index);
    if (llvm::is_contained(guide.sinks, master)
            ? llvm::is_contained(member.sinks, master)
            : addPartOfTree(fabric, tree, guide, member, fabric.arrival(master), part))
      needed |= only(index);
  }
  if (needed)
    part.push_back({slave, needed});
  return needed != 0;
}

llvm::Error Negotiation::rerouteConvoy(int guide, unsigned variant) {
  for (int member : nets[guide].members) {
    traffic.remove(member, routes[member]);
    routes[member].clear();
  }
  llvm::Expected<Route> tree = search.find(guide, variant);
  if (!tree)
    return tree.takeError();
  for (int member : nets[guide].members) {
    for (PortId source : nets[member].sources)
      addPartOfTree(traffic.fabric, *tree, nets[guide], nets[member], source, routes[member]);
    traffic.add(member, routes[member]);
  }
  return llvm::Error::success();
}

llvm::Error Negotiation::reroute(int net, unsigned variant) {
  if (nets[net].guide)
    return rerouteConvoy(*nets[net].guide, variant);
  traffic.remove(net, routes[net]);
  routes[net].clear();
  llvm::Expected<Route> found = search.find(net, variant);
  if (!found)
    return found.takeError();
  routes[net] = std::move(*found);
  traffic.add(net, routes[net]);
  return llvm::Error::success();
}

bool Negotiation::isContested(int net) const {
  return llvm::any_of(routes[net], [&](const Hop &hop) {
    return traffic.usersOf(hop.slave).size() > 1 &&
           (traffic.rivals(net, hop.slave) > 0 || !traffic.rulesFit(hop.slave));
  });
}

Congestion Negotiation::findCongestion() const {
  Congestion congestion;
  for (auto [net, route] : llvm::enumerate(routes)) {
    for (const Hop &hop : route) {
      llvm::ArrayRef<Traffic::User> users = traffic.usersOf(hop.slave);
      if (users.size() == 1 || users.front().net != static_cast<int>(net))
        continue;
      if (llvm::any_of(users, [&](Traffic::User u) { return traffic.rivals(u.net, hop.slave); }))
        congestion.wires.push_back(hop.slave);
      else if (!traffic.rulesFit(hop.slave))
        congestion.rules.push_back(hop.slave);
    }
  }
  return congestion;
}

ArraySettings Negotiation::programSwitches(Congestion &congestion) const {
  const Fabric &fabric = traffic.fabric;
  llvm::BitVector used(fabric.device.tileCount());
  for (const Route &route : routes)
    for (const Hop &hop : route)
      used.set(tileOf(hop.slave));
  ArraySettings settings = existing;
  for (int tile : used.set_bits()) {
    PortSet crowded = programSwitch(job, tile, settings[fabric.at(tile).coord]);
    for (PortId slave = portId(tile, 0); crowded && slave < portId(tile + 1, 0); ++slave)
      if (llvm::any_of(traffic.usersOf(slave),
                       [&](Traffic::User u) { return u.masters & crowded; }))
        congestion.selects.push_back({slave, crowded});
  }
  return settings;
}

void Negotiation::raisePrices(const Congestion &congestion) {
  const Fabric &fabric = traffic.fabric;
  for (float &history : traffic.history)
    history *= kHistoryKept;
  for (PortId slave : llvm::concat<const PortId>(congestion.wires, congestion.rules))
    traffic.history[slave] += kHistoryStep;
  for (PortId slave : congestion.wires)
    for (PortId wire : fabric.linkOf(slave))
      traffic.history[wire] += kLinkHistoryStep;
  for (const Hop &hop : congestion.selects) {
    int tile = tileOf(hop.slave);
    traffic.history[hop.slave] += kHistoryStep;
    traffic.branchHistory[tile] += kHistoryStep;
    for (int master : Members{hop.masters})
      if (PortId next = fabric.arrival(portId(tile, master)); next != kNoPort)
        traffic.history[next] += kHistoryStep;
  }
  traffic.pressure = std::min(traffic.pressure * kPressureGrowth, kMostPressure);
}

/// Returns whether it reached a legal routing, which is then in `result`.
llvm::Expected<bool> Negotiation::negotiate(int patience) {
  // Guides come last, and have no routes of their own.
  std::vector<int> order(llvm::count_if(nets, [](const Net &net) { return net.members.empty(); }));
  std::iota(order.begin(), order.end(), 0);
  llvm::BitVector forced(nets.size());
  traffic.pressure = kFirstPressure;
  bestRoutes.clear();
  int64_t lastWork = search.work() + kMostWork;

  for (int left = 1; left > 0 && search.work() < lastWork; --left, ++rounds) {
    for (int net : order)
      if (routes[net].empty() || forced[net] || isContested(net))
        if (llvm::Error error = reroute(net, rounds == 0 ? 0 : random()))
          return error;

    Congestion congestion = findCongestion();
    if (congestion.size() == 0)
      result = programSwitches(congestion);
    if (congestion.size() == 0)
      return true;
    if (bestRoutes.empty() || congestion.size() < leastCongestion.size()) {
      leastCongestion = congestion;
      bestRoutes = routes;
      left = kLeastPatience + patience / static_cast<int>(congestion.size());
    }

    raisePrices(congestion);
    forced.reset();
    for (const Hop &hop : congestion.selects)
      for (Traffic::User user : traffic.usersOf(hop.slave))
        if (user.masters & hop.masters)
          forced.set(user.net);
    for (size_t k = order.size(); k > 1; --k)
      std::swap(order[k - 1], order[random() % k]);
  }
  return false;
}

/// Old prices leave detours, and shared wires, that the final traffic does not call for.
void Negotiation::straighten() {
  llvm::fill(traffic.history, 0);
  traffic.pressure = 1e4;
  for (size_t net = 0; net < nets.size(); ++net) {
    if (nets[net].guide)
      continue;
    Route before = routes[net];
    bool failed = llvm::errorToBool(reroute(net, 0));
    if (failed || isContested(net) ||
        (!nets[net].isPacket() && routes[net].size() > before.size())) {
      traffic.remove(net, routes[net]);
      traffic.add(net, routes[net] = before);
    }
  }
  Congestion congestion;
  ArraySettings straighter = programSwitches(congestion);
  if (congestion.size() == 0)
    result = std::move(straighter);
}

llvm::Expected<ArraySettings> Negotiation::run() {
  // Unrelated packet flows share wires only once keeping them apart has failed.
  bool routed = false;
  if (llvm::any_of(nets, [](const Net &net) { return net.isPacket(); })) {
    llvm::Expected<bool> apart = negotiate(/*patience=*/0);
    routed = apart && *apart;
    llvm::consumeError(apart.takeError()); // A path may open once existing wires can be shared.
    traffic.mayShare = !routed;
  }
  if (!routed)
    if (llvm::Error error = negotiate(kPatience).moveInto(routed))
      return error;

  if (!routed) {
    for (size_t net = 0; net < nets.size(); ++net) {
      traffic.remove(net, routes[net]);
      traffic.add(net, bestRoutes[net]);
    }
    return describeCongestion(traffic, leastCongestion);
  }
  if (rounds > 0)
    straighten();
  return std::move(result);
}

llvm::Error routeNets(const Device &device, const Netlist &netlist, bool priority,
                      const Separation &separation, ArraySettings &settings) {
  std::vector<Net> nets = priority ? netlist.priority : netlist.ordinary;
  if (nets.empty())
    return llvm::Error::success();
  Fabric fabric(device, settings);
  netlist.reserveEnds(fabric);
  for (const Net &net : nets)
    if (llvm::Error error = checkEndsAreFree(fabric, net))
      return error;
  if (llvm::Error error = checkCuts(fabric, nets))
    return error;
  separation.applyTo(nets);
  return Negotiation(fabric, nets, netlist, priority, settings).run().moveInto(settings);
}

llvm::Expected<ArraySettings> routeApart(const Device &device, llvm::ArrayRef<Flow> flows,
                                         const ArraySettings &existing,
                                         const Separation &separation) {
  ArraySettings settings = existing;
  llvm::Expected<Netlist> netlist = buildNetlist(device, flows, settings);
  if (!netlist)
    return netlist.takeError();
  // The priority routes become existing settings for the rest, which cannot disturb them.
  for (bool priority : {true, false})
    if (llvm::Error error = routeNets(device, *netlist, priority, separation, settings))
      return error;
  return settings;
}

} // namespace

llvm::Expected<ArraySettings> route(const Device &device, llvm::ArrayRef<Flow> flows,
                                    const ArraySettings &existing) {
  return routeApart(device, flows, existing, Separation());
}

llvm::Expected<GuardedRouting> routeAgainstDeadlock(const Device &device,
                                                    llvm::ArrayRef<Flow> flows,
                                                    const Workload &workload,
                                                    const ArraySettings &existing) {
  ArraySettings settings;
  if (llvm::Error error = route(device, flows, existing).moveInto(settings))
    return error;
  const Hazards first = findHazards(device, flows, workload, settings, existing);
  if (first.waits.empty())
    return GuardedRouting{std::move(settings), std::nullopt};

  int repairs = 0;
  for (unsigned attempt = 0; attempt < kMostAttempts; ++attempt) {
    Separation separation(attempt);
    for (Hazards hazards = first; repairs < kMostRepairs && separation.learn(hazards); ++repairs) {
      std::optional<ArraySettings> next =
          llvm::expectedToOptional(routeApart(device, flows, existing, separation));
      if (!next)
        break;
      hazards = findHazards(device, flows, workload, *next, existing);
      if (hazards.waits.empty())
        return GuardedRouting{std::move(*next), std::nullopt};
    }
    if (!separation.hasGuessed())
      break;
  }
  return GuardedRouting{std::move(settings), describeHazards(first)};
}

} // namespace tessera::routing
