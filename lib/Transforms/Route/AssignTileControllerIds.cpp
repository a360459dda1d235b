#include "tessera/Transforms/Route/Overlay.h"
#include "tessera/Transforms/Route/Passes.h"

using namespace mlir;

namespace tessera {

#define GEN_PASS_DEF_ASSIGNTILECONTROLLERIDS
#include "tessera/Transforms/Route/Passes.h.inc"

namespace {

struct AssignTileControllerIds : impl::AssignTileControllerIdsBase<AssignTileControllerIds> {
  using Base::Base;

  void runOnOperation() override {
    aie::DeviceOp device = getOperation();
    const Device &target = device.getTarget();
    bool acrossDevice = !columnWiseUniqueIds;
    if (!target.controllerId({target.cols - 1, target.rows - 1}, acrossDevice)) {
      emitError(device.getLoc()) << "the " << target.tileCount() << " tiles of " << target.name
                                 << " cannot each have their own controller id; leave "
                                    "column-wise-unique-ids on";
      return signalPassFailure();
    }
    if ((npuOnly && !target.capabilities.hasCommandProcessor) || overlay::isRouted(device))
      return;
    for (auto tile : device.getOps<aie::TileOp>())
      if (!tile.getControllerIdAttr())
        tile.setControllerIdAttr(aie::PacketInfoAttr::get(
            &getContext(), 0, target.controllerId(tile.getCoord(), acrossDevice)));
  }
};

} // namespace
} // namespace tessera
