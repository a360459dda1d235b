#include "tessera/Solvers/Route/Check.h"

#include "tessera/Support/Error.h"

#include "llvm/ADT/STLExtras.h"

namespace tessera::routing {
namespace {

const SwitchSettings &settingsAt(const ArraySettings &settings, TileCoord tile) {
  static const SwitchSettings idle;
  auto found = settings.find(tile);
  return found == settings.end() ? idle : found->second;
}

const PacketSlave *rulesAt(const SwitchSettings &settings, Port port) {
  auto found = llvm::find_if(settings.slaves, [&](const PacketSlave &s) { return s.port == port; });
  return found == settings.slaves.end() ? nullptr : &*found;
}

bool takesInput(const SwitchSettings &settings, Port slave) {
  return rulesAt(settings, slave) ||
         llvm::any_of(settings.circuits, [&](const Connection &c) { return c.from == slave; });
}

bool drives(const SwitchSettings &settings, Port master) {
  return llvm::any_of(settings.masters, [&](const PacketMaster &m) { return m.port == master; }) ||
         llvm::any_of(settings.circuits, [&](const Connection &c) { return c.to == master; });
}

/// The port at the other end of a compass port's wire.
std::optional<Endpoint> across(const Device &device, const Endpoint &end) {
  if (!isCompass(end.port.bundle) || !device.contains(neighbour(end.tile, end.port.bundle)))
    return std::nullopt;
  return Endpoint{neighbour(end.tile, end.port.bundle),
                  {opposite(end.port.bundle), end.port.channel}};
}

class Follower {
public:
  Follower(const Device &device, const ArraySettings &settings, std::optional<int> packetId,
           const std::set<Endpoint> &stops)
      : device(device), settings(settings), packetId(packetId), stops(stops) {}

  llvm::Expected<Journey> from(const Endpoint &source) {
    if (std::optional<Port> slave = entryOf(source))
      pending.push_back({source.tile, *slave});
    std::set<Endpoint> seen;
    while (!pending.empty()) {
      Endpoint slave = pending.pop_back_val();
      if (!seen.insert(slave).second)
        return makeError("data from {0} passes {1} twice", source, slave);
      if (llvm::Error error = cross(slave))
        return error;
    }
    return std::move(journey);
  }

private:
  std::optional<Port> entryOf(const Endpoint &source) const {
    Bundle bundle = source.port.bundle;
    if (source.tile.row > 0 ||
        !llvm::is_contained({Bundle::DMA, Bundle::NOC, Bundle::PLIO}, bundle))
      return source.port;
    // With no connection, the mux passes the PL's streams.
    Port south{Bundle::South, source.port.channel};
    bool isDiverted = false;
    for (const Connection &connection : settingsAt(settings, source.tile).mux) {
      if (connection.from == source.port)
        return Port{Bundle::South, connection.to.channel};
      isDiverted |= connection.to == Port{Bundle::North, south.channel};
    }
    return bundle == Bundle::PLIO && !isDiverted ? std::optional(south) : std::nullopt;
  }

  Endpoint beyondMux(const Endpoint &master) const {
    for (const Connection &connection : settingsAt(settings, master.tile).mux)
      if (connection.from == Port{Bundle::North, master.port.channel})
        return {master.tile, connection.to};
    Endpoint logic{master.tile, {Bundle::PLIO, master.port.channel}};
    return stops.contains(logic) ? logic : master;
  }

  llvm::Error cross(const Endpoint &slave) {
    const SwitchSettings &here = settingsAt(settings, slave.tile);
    for (const Connection &circuit : here.circuits)
      if (circuit.from == slave.port)
        if (llvm::Error error = leave(slave, circuit.to, nullptr))
          return error;
    const PacketSlave *rules = rulesAt(here, slave.port);
    if (!rules)
      return llvm::Error::success();

    journey.meetsRules = true;
    size_t crossings = journey.crossings.size();
    const auto *rule = llvm::find_if(rules->rules, [&](const PacketRule &r) {
      return packetId && ((*packetId ^ r.value) & r.mask & (kPacketIdCount - 1)) == 0;
    });
    for (const PacketMaster &master : here.masters)
      if (rule != rules->rules.end() && llvm::is_contained(master.selects, rule->select))
        if (llvm::Error error = leave(slave, master.port, &master))
          return error;
    if (journey.crossings.size() == crossings)
      journey.deadEnds.push_back(slave);
    return llvm::Error::success();
  }

  llvm::Error leave(const Endpoint &slave, Port port, const PacketMaster *packetMaster) {
    if (!device.spec(slave.tile).streamSwitch.connects(slave.port, port))
      return makeError("the switch cannot join {0} to {1}", slave, port);
    journey.crossings.push_back({slave.tile, slave.port, port});
    Endpoint master{slave.tile, port};
    std::optional<Endpoint> next = across(device, master);
    if (stops.contains(master)) {
      journey.arrivals.push_back({master, packetMaster});
    } else if (master.tile.row == 0 && port.bundle == Bundle::South) {
      journey.arrivals.push_back({beyondMux(master), packetMaster});
    } else if (next && takesInput(settingsAt(settings, next->tile), next->port)) {
      pending.push_back(*next);
    } else {
      journey.arrivals.push_back({master, packetMaster});
    }
    return llvm::Error::success();
  }

  const Device &device;
  const ArraySettings &settings;
  std::optional<int> packetId;
  const std::set<Endpoint> &stops;
  llvm::SmallVector<Endpoint> pending;
  Journey journey;
};

llvm::Error checkSwitch(TileCoord tile, const SwitchSettings &settings) {
  llvm::SmallVector<Port, 32> driven;
  for (const Connection &circuit : settings.circuits) {
    driven.push_back(circuit.to);
    if (rulesAt(settings, circuit.from))
      return makeError("{0} has both a circuit and rules", Endpoint{tile, circuit.from});
  }
  for (const PacketMaster &master : settings.masters) {
    driven.push_back(master.port);
    for (Select select : master.selects)
      if (select.arbiter != master.selects.front().arbiter ||
          select.arbiter >= kArbitersPerSwitch || select.msel >= kSelectsPerArbiter)
        return makeError("{0} has no single legal arbiter", Endpoint{tile, master.port});
  }
  llvm::sort(driven);
  if (auto *twice = std::adjacent_find(driven.begin(), driven.end()); twice != driven.end())
    return makeError("{0} is driven twice", Endpoint{tile, *twice});
  for (const PacketSlave &slave : settings.slaves)
    if (slave.rules.size() > kRulesPerSlave || rulesAt(settings, slave.port) != &slave)
      return makeError("{0} has too many rules", Endpoint{tile, slave.port});
  return llvm::Error::success();
}

llvm::Error checkStream(const Device &device, const ArraySettings &settings,
                        const ArraySettings &before, const Endpoint &source,
                        std::optional<int> packetId, const std::set<Endpoint> &destinations) {
  llvm::Expected<Journey> old = follow(device, before, source, packetId, destinations);
  if (!old)
    return old.takeError();
  llvm::Expected<Journey> journey = follow(device, settings, source, packetId, destinations);
  if (!journey)
    return journey.takeError();

  std::set<Endpoint> wanted = destinations;
  for (const Journey::Arrival &arrival : old->arrivals)
    wanted.insert(arrival.end);
  for (const Journey::Arrival &arrival : journey->arrivals)
    if (!wanted.erase(arrival.end))
      return makeError("data from {0} strays to {1}", source, arrival.end);
  for (const Endpoint &end : destinations)
    if (wanted.contains(end))
      return makeError("data from {0} does not reach {1}", source, end);
  if (journey->deadEnds.size() > old->deadEnds.size())
    return makeError("data from {0} stops at {1}", source, journey->deadEnds.back());
  return llvm::Error::success();
}

/// Slaves that are in use though no switch feeds them, named as a flow would name them.
std::vector<Endpoint> findSources(const Device &device, const ArraySettings &settings) {
  std::vector<Endpoint> sources;
  for (const auto &[tile, here] : settings) {
    std::set<Port> slaves;
    for (const Connection &circuit : here.circuits)
      slaves.insert(circuit.from);
    for (const PacketSlave &slave : here.slaves)
      slaves.insert(slave.port);
    for (Port port : slaves) {
      std::optional<Endpoint> feeder = across(device, {tile, port});
      if (feeder && drives(settingsAt(settings, feeder->tile), feeder->port))
        continue;
      auto outer = llvm::find_if(here.mux, [&](const Connection &c) {
        return port.bundle == Bundle::South && c.to == Port{Bundle::North, port.channel};
      });
      sources.push_back({tile, outer == here.mux.end() ? port : outer->from});
    }
  }
  return sources;
}

Flow flowOf(const Endpoint &source, std::optional<int> packetId, const Journey &journey) {
  Flow flow{{source}, {}, packetId};
  for (const Journey::Arrival &arrival : journey.arrivals) {
    flow.destinations.push_back(arrival.end);
    if (arrival.master && arrival.master->keepHeader)
      flow.keepHeader = arrival.master->keepHeader;
    flow.priority |= arrival.master && arrival.master->priority;
  }
  llvm::sort(flow.destinations);
  return flow;
}

} // namespace

llvm::Expected<Journey> follow(const Device &device, const ArraySettings &settings,
                               const Endpoint &source, std::optional<int> packetId,
                               const std::set<Endpoint> &stops) {
  return Follower(device, settings, packetId, stops).from(source);
}

llvm::Error checkRoutes(const Device &device, llvm::ArrayRef<Flow> flows,
                        const ArraySettings &settings, const ArraySettings &before) {
  for (const auto &[tile, here] : settings)
    if (llvm::Error error = checkSwitch(tile, here))
      return error;
  std::map<std::pair<Endpoint, std::optional<int>>, std::set<Endpoint>> streams;
  for (const Flow &flow : flows)
    for (const Endpoint &source : flow.sources)
      streams[{source, flow.packetId}].insert(flow.destinations.begin(), flow.destinations.end());
  for (const auto &[key, destinations] : streams)
    if (llvm::Error error =
            checkStream(device, settings, before, key.first, key.second, destinations))
      return error;
  return llvm::Error::success();
}

llvm::Expected<std::vector<Flow>> recoverFlows(const Device &device,
                                               const ArraySettings &settings) {
  std::vector<Flow> flows;
  for (const Endpoint &source : findSources(device, settings)) {
    llvm::Expected<Journey> circuit = follow(device, settings, source, std::nullopt);
    if (!circuit)
      return circuit.takeError();
    if (!circuit->meetsRules) {
      flows.push_back(flowOf(source, std::nullopt, *circuit));
      continue;
    }
    for (int id = 0; id < kPacketIdCount; ++id) {
      llvm::Expected<Journey> journey = follow(device, settings, source, id);
      if (!journey)
        return journey.takeError();
      if (!journey->arrivals.empty() && journey->deadEnds.empty())
        flows.push_back(flowOf(source, id, *journey));
    }
  }
  return flows;
}

} // namespace tessera::routing
