#include "FlowOps.h"

#include "tessera/Dialect/TileUses.h"

using namespace mlir;

namespace tessera {

using routing::Endpoint;
using routing::Flow;

/// Nothing if a tile is not placed, which `unplaced` then is.
static std::optional<Flow> tryReadFlow(Operation *op, Value &unplaced) {
  auto endOf = [&](Value tile, Port port) {
    std::optional<TileCoord> coord = coordOf(tile);
    unplaced = coord ? unplaced : tile;
    return Endpoint{coord.value_or(TileCoord{}), port};
  };
  Flow flow;
  if (auto circuit = dyn_cast<aie::FlowOp>(op)) {
    flow.sources.push_back(endOf(circuit.getSource(), circuit.getSourcePort()));
    flow.destinations.push_back(endOf(circuit.getDest(), circuit.getDestPort()));
  } else {
    auto packets = cast<aie::PacketFlowOp>(op);
    for (auto source : packets.getOps<aie::PacketSourceOp>())
      flow.sources.push_back(endOf(source.getTile(), source.getPort()));
    for (auto dest : packets.getOps<aie::PacketDestOp>())
      flow.destinations.push_back(endOf(dest.getTile(), dest.getPort()));
    flow.packetId = packets.getID();
    flow.idMask = packets.getMask();
    flow.keepHeader = packets.getKeepPktHeader();
    flow.priority = packets.getPriorityRoute().value_or(false);
  }
  return unplaced ? std::nullopt : std::optional(flow);
}

FailureOr<Flow> readFlow(Operation *op) {
  Value unplaced;
  if (std::optional<Flow> flow = tryReadFlow(op, unplaced))
    return std::move(*flow);
  return LogicalResult(placedCoordOf(op, unplaced));
}

FlowWriter::FlowWriter(aie::DeviceOp device)
    : tiles(device), builder(device.getBody()->getTerminator()) {
  for (Operation &op : *device.getBody()) {
    Value unplaced;
    if (isa<aie::FlowOp, aie::PacketFlowOp>(op))
      if (std::optional<Flow> flow = tryReadFlow(&op, unplaced))
        record(*flow);
  }
}

bool FlowWriter::record(const Flow &flow) {
  size_t before = known.size();
  for (const Endpoint &source : flow.sources)
    for (const Endpoint &destination : flow.destinations)
      known.insert({source, flow.packetId, destination, flow.priority});
  return known.size() > before;
}

Operation *FlowWriter::add(const Flow &flow, Location loc) {
  auto tileOf = [&](const Endpoint &end) -> Value {
    aie::TileOp tile = tiles.find(end.tile);
    return tile ? tile : tiles.getOrCreate(end.tile, loc);
  };
  if (!flow.packetId) {
    Operation *last = nullptr;
    const Endpoint &from = flow.sources.front();
    for (const Endpoint &to : flow.destinations) {
      if (!record({{from}, {to}}))
        continue;
      Value source = tileOf(from);
      last = aie::FlowOp::create(builder, loc, source, from.port.bundle, from.port.channel,
                                 tileOf(to), to.port.bundle, to.port.channel);
    }
    return last;
  }
  if (!record(flow))
    return nullptr;
  auto op = aie::PacketFlowOp::create(builder, loc, *flow.packetId);
  op.setMask(flow.idMask);
  op.setKeepPktHeader(flow.keepHeader);
  if (flow.priority)
    op.setPriorityRoute(true);
  OpBuilder inside(op.getBody()->getTerminator());
  for (const Endpoint &end : flow.sources)
    aie::PacketSourceOp::create(inside, loc, tileOf(end), end.port.bundle, end.port.channel);
  for (const Endpoint &end : flow.destinations)
    aie::PacketDestOp::create(inside, loc, tileOf(end), end.port.bundle, end.port.channel);
  return op;
}

} // namespace tessera
