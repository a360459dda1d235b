#include "RouteChannels.h"

#include "tessera/Dialect/Marks.h"
#include "tessera/Dialect/TileUses.h"

#include <map>

using namespace mlir;

namespace tessera {
namespace {

using PortHolders = std::map<std::tuple<TileCoord, PortSide, Port>, Operation *>;

LogicalResult chooseChannel(aie::RouteEndpointOp endpoint, PortSide side, PortHolders &holders) {
  const FailureOr<TileCoord> tile = placedCoordOf(endpoint, endpoint.getTile());
  if (failed(tile))
    return failure();
  if (endpoint.getChannelIndex())
    return success();
  const Device &target = deviceOf(endpoint);
  const Bundle bundle = endpoint.getBundle();
  const int count =
      bundle == Bundle::DMA ? target.spec(*tile).channels : target.portCount(*tile, side, bundle);
  for (int channel = 0; channel < count; ++channel)
    if (holders.try_emplace({*tile, side, {bundle, channel}}, endpoint).second) {
      endpoint.setChannelIndex(channel);
      return success();
    }
  InFlightDiagnostic error = endpoint.emitOpError()
                             << "finds no free " << nameOf(bundle) << " channel to "
                             << (side == PortSide::Slave ? "send" : "receive") << " on "
                             << describeTile(endpoint.getTile()) << ", which has " << count
                             << "; use another tile";
  for (int channel = 0; channel < count; ++channel)
    error.attachNote(holders[{*tile, side, {bundle, channel}}]->getLoc())
        << "channel " << channel << " is taken here";
  return error;
}

/// `use` is null if no route names the endpoint.
LogicalResult numberStart(aie::DmaStartOp start, const PortUse *use) {
  if (!use)
    return start.emitOpError() << "starts " << start.getEndpointAttr()
                               << ", which no aie.route names; add one";
  if (directionOf(use->side) != start.getChannelDir())
    return start.emitOpError() << "starts " << start.getEndpointAttr() << " as "
                               << nameOf(start.getChannelDir()) << ", but its route "
                               << (use->side == PortSide::Slave ? "begins" : "ends")
                               << " there; write " << nameOf(directionOf(use->side));
  auto endpoint = cast<aie::RouteEndpointOp>(use->op);
  start.setChannelIndex(*endpoint.getChannelIndex());
  start.removeEndpointAttr();
  if (const StringAttr name = endpoint.getFifoNameAttr())
    start->setAttr(kFifoTag, name);
  return success();
}

} // namespace

LogicalResult assignRouteChannels(aie::DeviceOp device) {
  if (device.getOps<aie::RouteEndpointOp>().empty())
    return success();
  const std::vector<PortUse> uses = portUsesOf(device);
  PortHolders holders;
  for (const PortUse &use : uses)
    if (const std::optional<TileCoord> tile = coordOf(use.tile); tile && use.channel)
      holders.try_emplace({*tile, use.side, {use.bundle, *use.channel}}, use.op);
  DenseMap<StringAttr, const PortUse *> routed;
  for (const PortUse &use : uses)
    if (auto endpoint = dyn_cast<aie::RouteEndpointOp>(use.op)) {
      if (failed(chooseChannel(endpoint, use.side, holders)))
        return failure();
      routed[endpoint.getSymNameAttr()] = &use;
    }
  const WalkResult walked = device.walk([&](aie::DmaStartOp start) -> WalkResult {
    const FlatSymbolRefAttr name = start.getEndpointAttr();
    return name ? numberStart(start, routed.lookup(name.getAttr())) : success();
  });
  return failure(walked.wasInterrupted());
}

} // namespace tessera
