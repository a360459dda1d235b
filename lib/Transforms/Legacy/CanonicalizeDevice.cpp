#include "tessera/Dialect/Queries.h"
#include "tessera/Dialect/SequenceOps.h"
#include "tessera/Transforms/Legacy/Passes.h"

using namespace mlir;

namespace tessera {

#define GEN_PASS_DEF_CANONICALIZEDEVICE
#include "tessera/Transforms/Legacy/Passes.h.inc"

namespace {

struct CanonicalizeDevice : impl::CanonicalizeDeviceBase<CanonicalizeDevice> {
  void runOnOperation() override {
    ModuleOp module = getOperation();
    if (module.walk<WalkOrder::PreOrder>([](aie::DeviceOp) { return WalkResult::interrupt(); })
            .wasInterrupted())
      return;
    auto builder = OpBuilder::atBlockEnd(module.getBody());
    auto device = aie::DeviceOp::create(builder, module.getLoc(), deviceOf(module), "main");
    for (Operation &op : llvm::make_early_inc_range(*module.getBody()))
      if (!isa<aie::DeviceOp, aiex::ScratchpadParameterOp>(op))
        op.moveBefore(device.getBody()->getTerminator());
  }
};

} // namespace
} // namespace tessera
