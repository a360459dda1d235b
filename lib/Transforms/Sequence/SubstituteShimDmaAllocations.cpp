#include "tessera/Transforms/Sequence/SequenceBuilder.h"

#include "tessera/Transforms/Sequence/Passes.h"

using namespace mlir;
using namespace tessera::sequence;

namespace tessera {
#define GEN_PASS_DEF_SUBSTITUTESHIMDMAALLOCATIONS
#include "tessera/Transforms/Sequence/Passes.h.inc"

namespace {

LogicalResult substitute(SequenceBuilder &builder, aiex::DmaConfigureTaskForOp op) {
  FailureOr<aie::ShimDmaAllocationOp> allocation = builder.allocationNamed(op.getAlloc());
  if (failed(allocation))
    return failure();
  auto task =
      aiex::DmaConfigureTaskOp::create(builder, allocation->getTile(), allocation->getDmaChannel());
  task.setPacketAttr(allocation->getPacketAttr());
  task.setIssueToken(op.getIssueToken());
  task.setRepeatCount(op.getRepeatCount());
  if (Value repeat = op.getRepeatCountVal())
    task.getRepeatCountValMutable().assign(repeat);
  task->setDiscardableAttrs(op->getDiscardableAttrDictionary());
  task->getRegion(0).takeBody(op->getRegion(0));
  op->replaceAllUsesWith(task);
  return success();
}

struct SubstituteShimDmaAllocationsPass
    : impl::SubstituteShimDmaAllocationsBase<SubstituteShimDmaAllocationsPass> {
  void runOnOperation() override {
    SequenceBuilder builder(getOperation());
    if (failed(builder.lowerEach<aiex::DmaConfigureTaskForOp>(
            [&](auto op) { return substitute(builder, op); })))
      signalPassFailure();
  }
};

} // namespace
} // namespace tessera
