#include "ResourceRoutes.h"

#include "tessera/Analysis/SwitchOps.h"
#include "tessera/Dialect/Marks.h"
#include "tessera/Dialect/Origin.h"

using namespace mlir;

namespace tessera {
namespace {

using routing::Endpoint;
using view::Route;

std::string channelNameAt(view::DeviceUse &use, const Endpoint &end, DmaDirection direction) {
  const view::Holders &channels = use.tiles[end.tile].channelsOf(direction);
  auto found = channels.find(end.port.channel);
  return end.port.bundle == Bundle::DMA && found != channels.end() ? found->second : "";
}

std::string nameOfStream(const Route &route, const SwitchOps &switches, view::DeviceUse &use) {
  if (!route.crossings.empty())
    for (Operation *op : switches.usersOf(route.crossings[0].tile, route.crossings[0].slave))
      if (!taggedFifoOf(op).empty())
        return taggedFifoOf(op).str();
  std::string name = channelNameAt(use, route.source, DmaDirection::MM2S);
  for (const Endpoint &end : route.destinations)
    if (name.empty())
      name = channelNameAt(use, end, DmaDirection::S2MM);
  return name;
}

llvm::Error addStreams(const SwitchOps &switches, view::DeviceUse &use) {
  auto flows = routing::recoverFlows(*use.device, switches.settings);
  if (!flows)
    return flows.takeError();
  // Packet ids that go from one source to the same places are one route.
  std::map<std::pair<Endpoint, std::vector<Endpoint>>, size_t> positions;
  for (const routing::Flow &flow : *flows) {
    Route route{.kind = flow.packetId ? Route::Kind::Packet : Route::Kind::Circuit,
                .source = flow.sources.front(),
                .destinations = {flow.destinations.begin(), flow.destinations.end()}};
    auto [entry, isNew] =
        positions.try_emplace({route.source, route.destinations}, use.routes.size());
    if (isNew) {
      route.crossings =
          cantFail(routing::follow(*use.device, switches.settings, route.source, flow.packetId))
              .crossings;
      route.name = nameOfStream(route, switches, use);
      use.routes.push_back(std::move(route));
    }
    if (flow.packetId)
      use.routes[entry->second].packetIds.push_back(*flow.packetId);
  }
  return llvm::Error::success();
}

void addLinks(const routing::ArraySettings &settings, view::DeviceUse &use) {
  for (const auto &[tile, here] : settings) {
    auto count = [&](Port master) {
      use.tiles.try_emplace(tile);
      if (isCompass(master.bundle) && use.device->contains(neighbour(tile, master.bundle)))
        ++use.links[{tile, master.bundle}];
    };
    for (const routing::Connection &circuit : here.circuits)
      count(circuit.to);
    for (const routing::PacketMaster &master : here.masters)
      count(master.port);
  }
}

/// The tile of the core or the DMA that runs the op.
std::optional<TileCoord> tileRunning(Operation *op) {
  while (op && !isa<aie::CoreOp>(op) && !isDmaProgram(op))
    op = op->getParentOp();
  return op ? coordOf(op->getOperand(0)) : std::nullopt;
}

/// What a lock announces to those who acquire it: its fifo's objects, or else something of its own
/// name. Nothing for a lock that counts free space.
std::optional<StringRef> dataBehind(aie::LockOp lock) {
  if (const FifoOriginAttr origin = fifoOriginOf(lock))
    return origin.getPart() == FifoPart::FreeCount ? std::nullopt : std::optional(origin.getFifo());
  if (lock.getInit().value_or(0) != 0)
    return std::nullopt;
  return lock.getSymName().value_or("");
}

void addSharedMemory(aie::DeviceOp device, view::DeviceUse &use) {
  std::set<std::tuple<TileCoord, TileCoord, StringRef>> handovers;
  for (auto lock : device.getOps<aie::LockOp>()) {
    std::optional<StringRef> name = dataBehind(lock);
    std::set<TileCoord> givers, takers;
    for (Operation *user : lock->getUsers()) {
      auto step = dyn_cast<aie::UseLockOp>(user);
      std::optional<TileCoord> tile = tileRunning(user);
      // An AIE1 lock is 0 while its buffer is free.
      if (name && step && tile && constantOf(step.getValue()) != 0)
        (step.isRelease() ? givers : takers).insert(*tile);
    }
    for (TileCoord from : givers)
      for (TileCoord to : takers)
        if (from != to)
          handovers.insert({from, to, *name});
  }
  for (auto [from, to, name] : handovers)
    use.routes.push_back({name.str(), Route::Kind::SharedMemory, {from}, {{to}}});
}

void addCascades(aie::DeviceOp device, view::DeviceUse &use) {
  std::map<TileCoord, aie::ConfigureCascadeOp> ends;
  for (auto op : device.getOps<aie::ConfigureCascadeOp>())
    if (std::optional<TileCoord> tile = coordOf(op.getTile()))
      ends[*tile] = op;
  for (auto [tile, op] : ends)
    if (auto next = ends.find(neighbour(tile, op.getOutputDir()));
        next != ends.end() && next->second.getInputDir() == opposite(op.getOutputDir()))
      use.routes.push_back({"", Route::Kind::Cascade, {tile}, {{next->first}}});
}

} // namespace

StringRef taggedFifoOf(Operation *op) {
  auto name = op->getAttrOfType<StringAttr>(kFifoTag);
  return name ? name.getValue() : "";
}

LogicalResult measureRoutes(aie::DeviceOp device, view::DeviceUse &use) {
  FailureOr<SwitchOps> switches = SwitchOps::read(device);
  if (failed(switches))
    return failure();
  if (llvm::Error error = addStreams(*switches, use))
    return emitError(device.getLoc())
           << "cannot follow the switch settings: " << toString(std::move(error));
  addLinks(switches->settings, use);
  addSharedMemory(device, use);
  addCascades(device, use);
  return success();
}

} // namespace tessera
