#include "FlowOps.h"
#include "tessera/Transforms/Route/Overlay.h"
#include "tessera/Transforms/Route/Passes.h"

using namespace mlir;

namespace tessera {

#define GEN_PASS_DEF_IMPORTOVERLAY
#include "tessera/Transforms/Route/Passes.h.inc"

namespace {

LogicalResult importFlows(aie::DeviceOp source, aie::DeviceOp device) {
  std::set<std::pair<int, int>> taken = overlay::dataChannels(device);
  FlowWriter writer(device);
  for (auto op : source.getOps<aie::PacketFlowOp>()) {
    FailureOr<routing::Flow> flow = readFlow(op);
    if (failed(flow))
      return failure();
    const routing::Endpoint &from = flow->sources.front();
    if (from.port.bundle == Bundle::DMA && taken.contains({from.tile.col, from.port.channel}))
      continue;
    if (Operation *copy = writer.add(*flow, op.getLoc()))
      copy->setDiscardableAttrs(op->getDiscardableAttrDictionary());
  }
  return success();
}

struct ImportOverlay : impl::ImportOverlayBase<ImportOverlay> {
  void runOnOperation() override {
    SymbolTable devices(getOperation());
    for (auto device : getOperation().getOps<aie::DeviceOp>()) {
      auto name = device->getAttrOfType<FlatSymbolRefAttr>(overlay::kReference);
      if (!name)
        continue;
      auto source = devices.lookup<aie::DeviceOp>(name.getAttr());
      if (!source || source == device || &source.getTarget() != &device.getTarget()) {
        emitError(device.getLoc())
            << "overlay " << name << " is not another device of kind " << device.getTarget().name
            << "; aie-generate-column-control-overlay with "
               "configuration=true makes one";
        return signalPassFailure();
      }
      if (overlay::isRouted(device))
        continue;
      if (failed(overlay::shareTiles(source, device)) || failed(importFlows(source, device)))
        return signalPassFailure();
      overlay::shareChannels(source, device);
    }
  }
};

} // namespace
} // namespace tessera
