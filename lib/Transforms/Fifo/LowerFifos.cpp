#include "FifoPlan.h"
#include "LowerPools.h"
#include "Unroll.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SCF/IR/SCF.h"

using namespace mlir;

namespace tessera {

#define GEN_PASS_DEF_LOWERFIFOS
#include "tessera/Transforms/Fifo/Passes.h.inc"

namespace {

struct LowerFifosPass : impl::LowerFifosBase<LowerFifosPass> {
  using Base::Base;

  void runOnOperation() override {
    aie::DeviceOp device = getOperation();
    if (failed(lowerPools(device, skipVerify)))
      return signalPassFailure();
    FifoPlan plan;
    plan.device = device;
    plan.graph = FifoGraph::of(device);
    if (!plan.graph || failed(planRings(plan)) || failed(checkSettings(plan)) ||
        failed(planLayouts(plan)) || failed(spillMemTileBuffers(plan)) ||
        failed(planPorts(plan, packetSwitched)) || failed(checkCoreAccesses(plan)) ||
        failed(checkSequenceReferences(plan)))
      return signalPassFailure();
    if (plan.graph->fifos.empty())
      return;

    createRings(plan);
    createStreams(plan);
    lowerCoreAccesses(plan);
    redirectSequenceReferences(plan);
    for (Operation &op : llvm::make_early_inc_range(*device.getBody()))
      if (isa<aie::ObjectFifoOp, aie::ObjectFifoLinkOp, aie::ObjectFifoAllocateOp,
              aie::ObjectFifoRegisterExternalBuffersOp>(op))
        op.erase();
    if (!dynamic)
      unrollFifoLoops(device, /*defaultDynamic=*/false, Peeling::Auto);
  }
};

} // namespace
} // namespace tessera
