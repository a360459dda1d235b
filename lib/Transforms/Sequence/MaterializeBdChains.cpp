#include "tessera/Transforms/Sequence/SequenceBuilder.h"

#include "tessera/Transforms/Sequence/Passes.h"

#include "mlir/IR/IRMapping.h"

using namespace mlir;
using namespace tessera::sequence;

namespace tessera {
#define GEN_PASS_DEF_MATERIALIZEBDCHAINS
#include "tessera/Transforms/Sequence/Passes.h.inc"

namespace {

/// Gives `task` the chain's body and the start's options, and starts it.
template <typename StartOp, typename TaskOp>
LogicalResult instantiate(SequenceBuilder &builder, StartOp start, TaskOp task) {
  auto chain = builder.symbols().lookup<aie::BdChainOp>(start.getSymbol());
  if (!chain || chain->getRegion(0).empty())
    return builder.error() << "names @" << start.getSymbol() << ", which is not an aie.bd_chain";
  Region &body = chain->getRegion(0);
  IRMapping arguments;
  arguments.map(body.getArguments(), start.getArgs());
  task->getRegion(0).getBlocks().clear();
  body.cloneInto(&task->getRegion(0), arguments);
  task.setIssueToken(start.getIssueToken());
  task.setRepeatCount(start.getRepeatCount());
  aiex::DmaStartTaskOp::create(builder, task.getResult());
  start->replaceAllUsesWith(task);
  return success();
}

struct MaterializeBdChainsPass : impl::MaterializeBdChainsBase<MaterializeBdChainsPass> {
  void runOnOperation() override {
    SequenceBuilder builder(getOperation());
    auto onChannel = [&](aiex::DmaStartBdChainOp start) {
      return instantiate(
          builder, start,
          aiex::DmaConfigureTaskOp::create(builder, start.getTile(), start.getDmaChannel()));
    };
    auto forSymbol = [&](aiex::DmaStartBdChainForOp start) {
      auto task =
          aiex::DmaConfigureTaskForOp::create(builder, builder.getIndexType(), ValueRange());
      task.setAllocAttr(start.getAllocAttr());
      return instantiate(builder, start, task);
    };
    if (failed(builder.lowerEach<aiex::DmaStartBdChainOp>(onChannel)) ||
        failed(builder.lowerEach<aiex::DmaStartBdChainForOp>(forSymbol)))
      signalPassFailure();
  }
};

} // namespace
} // namespace tessera
