#include "Tasks.h"

#include "tessera/Dialect/Queries.h"
#include "tessera/Transforms/Sequence/Passes.h"

using namespace mlir;
using namespace tessera::sequence;

namespace tessera {
#define GEN_PASS_DEF_SPLITLONGREPEATS
#include "tessera/Transforms/Sequence/Passes.h.inc"

namespace {

constexpr int64_t kMaxPushes = 1024;

/// Nothing if only a launch can tell.
std::optional<int64_t> repeatsOf(aiex::DmaStartTaskOp start,
                                 ArrayRef<aiex::DmaConfigureTaskOp> tasks) {
  if (start.getRepeatParameter() || start.getRepeatStateTableIdx())
    return std::nullopt;
  if (start.getRepeatCountVal())
    return constantOf(start.getRepeatCountVal());
  if (start.getRepeatCount())
    return start.getRepeatCount();
  const auto counts = llvm::map_to_vector(tasks, [](aiex::DmaConfigureTaskOp task) {
    return task.getRepeatCountVal() ? constantOf(task.getRepeatCountVal())
                                    : std::optional<int64_t>(task.getRepeatCount());
  });
  return llvm::all_equal(counts) ? counts.front() : std::nullopt;
}

LogicalResult splitStart(aiex::DmaStartTaskOp start) {
  SmallVector<aiex::DmaConfigureTaskOp> tasks = tasksBehind(start.getTask());
  if (tasks.empty())
    return success();
  const int64_t runsPerPush = deviceOf(start).spec(*kindOf(tasks.front().getTile())).maxRepeat + 1;
  int64_t runs = repeatsOf(start, tasks).value_or(0) + 1;
  if (runs <= runsPerPush)
    return success();
  if (runs > kMaxPushes * runsPerPush)
    return start.emitOpError() << "runs its task " << runs << " times, but the limit is "
                               << kMaxPushes << " pushes of " << runsPerPush
                               << " runs; move more in each run";
  OpBuilder builder(start);
  for (; runs > runsPerPush; runs -= runsPerPush) {
    auto full = aiex::DmaStartTaskOp::create(builder, start.getLoc(), start.getTask());
    full.setRepeatCount(static_cast<int>(runsPerPush - 1));
    full.setNoToken(true);
  }
  start.getRepeatCountValMutable().clear();
  start.setRepeatCount(static_cast<int>(runs - 1));
  return success();
}

struct SplitLongRepeatsPass : impl::SplitLongRepeatsBase<SplitLongRepeatsPass> {
  void runOnOperation() override {
    for (auto start : SequenceBuilder(getOperation()).opsInSequences<aiex::DmaStartTaskOp>())
      if (failed(splitStart(start)))
        return signalPassFailure();
  }
};

} // namespace
} // namespace tessera
