#include "Tasks.h"
#include "Transfer.h"

#include "tessera/Support/Overloaded.h"
#include "tessera/Transforms/Sequence/Passes.h"

#include "mlir/Dialect/Arith/IR/Arith.h"

using namespace mlir;
using namespace tessera::sequence;

namespace tessera {
#define GEN_PASS_DEF_DMATASKSTONPU
#include "tessera/Transforms/Sequence/Passes.h.inc"

namespace {

/// Writes the descriptors of one task.
class TaskWriter {
public:
  TaskWriter(SequenceBuilder &builder, aiex::DmaConfigureTaskOp task, Endpoint endpoint)
      : builder(builder), task(task), endpoint(endpoint), tile(builder.device.spec(endpoint.tile)) {
  }

  LogicalResult write() {
    if (!firstDescriptorOf(task))
      return builder.error() << "has no aie.dma_bd to start with";
    if (task.getOutOfOrder())
      builder.maskWrite(builder.address(endpoint.tile, tile.controlOffset(endpoint.channel)),
                        fields::channel_control::kOutOfOrder.mask(),
                        fields::channel_control::kOutOfOrder.mask());
    for (Block &block : task.getBody())
      if (failed(writeBlock(block)))
        return failure();
    return success();
  }

private:
  LogicalResult writeBlock(Block &block) {
    aie::DmaBdOp descriptor;
    SmallVector<aie::UseLockOp, 2> locks;
    for (Operation &op : llvm::make_early_inc_range(block)) {
      if (auto lock = dyn_cast<aie::UseLockOp>(op))
        locks.push_back(lock);
      else if (isa<aie::DmaBdOp>(op) && !descriptor)
        descriptor = cast<aie::DmaBdOp>(op);
      else if (isa<arith::ConstantOp>(op))
        op.moveBefore(task);
      else if (!isa<aie::NextBdOp, aie::EndOp>(op))
        return op.emitOpError() << "cannot be here: a block of a task holds one aie.dma_bd, and "
                                   "otherwise only its locks and constants";
    }
    if (descriptor)
      return writeDescriptor(descriptor, locks);
    return locks.empty() ? success()
                         : locks.front().emitOpError() << "has no aie.dma_bd in its block";
  }

  FailureOr<Scalar> requireId(aie::DmaBdOp descriptor) {
    if (std::optional<Scalar> id = idOf(builder, descriptor))
      return *id;
    return descriptor.emitOpError() << "has no id; run --aie-assign-runtime-sequence-bd-ids first";
  }

  LogicalResult writeDescriptor(aie::DmaBdOp descriptor, ArrayRef<aie::UseLockOp> locks) {
    builder.onBehalfOf(descriptor);
    FailureOr<Scalar> id = requireId(descriptor);
    FailureOr<RuntimePattern> pattern = RuntimePattern::of(builder, descriptor);
    if (failed(id) || failed(pattern) || failed(checkPattern(descriptor, *pattern)))
      return failure();
    Transfer transfer{.tile = endpoint.tile,
                      .channel = endpoint.channel.index,
                      .id = *id,
                      .pattern = *pattern,
                      .packet = task.getPacketAttr(),
                      .writesOffset = true};
    transfer.fields.set(BdField::OutOfOrderId, descriptor.getOutOfOrderId().value_or(0));
    if (failed(transfer.takeOptionsFrom(descriptor)) || failed(link(descriptor, transfer.fields)) ||
        failed(addLocks(locks, transfer.fields)))
      return failure();
    return writeTransfer(builder, std::move(transfer));
  }

  LogicalResult checkPattern(aie::DmaBdOp descriptor, const RuntimePattern &pattern) {
    std::optional<AccessPattern> shape = pattern.constantShape();
    if (!shape)
      return success();
    if (shape->isPadded() && endpoint.channel.direction != DmaDirection::MM2S)
      return builder.error() << "is padded, but only an MM2S channel of a mem tile can pad";
    if (shape->length != 0)
      return checkLength(builder, *shape);
    // The parameter then gives the whole length, and the sizes only its shape.
    if (descriptor.getLengthStateTableIdx())
      return success();
    return builder.error() << "has a length of 0, but must move at least 4 bytes";
  }

  LogicalResult link(aie::DmaBdOp descriptor, DescriptorFields &fields) {
    aie::DmaBdOp next = descriptorAfter(descriptor);
    std::optional<Scalar> nextId;
    if (descriptor.getNextBdId())
      nextId = *descriptor.getNextBdId();
    if (next) {
      FailureOr<Scalar> id = requireId(next);
      if (failed(id))
        return failure();
      if (nextId && nextId->constant() != id->constant())
        return builder.error() << "has a next_bd_id that differs from where its aie.next_bd leads; "
                                  "keep only one of them";
      nextId = *id;
    }
    if (nextId) {
      fields.set(BdField::UseNext, 1);
      fields.set(BdField::NextBd, *nextId);
    }
    return success();
  }

  LogicalResult addLocks(ArrayRef<aie::UseLockOp> locks, DescriptorFields &fields) {
    if (locks.empty())
      return success();
    auto releases = llvm::count_if(locks, [](aie::UseLockOp use) { return use.isRelease(); });
    if (locks.size() != 2 || releases != 1)
      return builder.error() << "needs one acquire and one release in its block, or neither";
    for (aie::UseLockOp use : locks) {
      FailureOr<int> id = lockIdOf(use);
      if (failed(id))
        return failure();
      std::optional<int64_t> value = getConstantIntValue(use.getValue());
      if (!value)
        return use.emitOpError() << "is in a task, so its value must be a constant";
      if (use.isRelease()) {
        fields.set(BdField::ReleaseId, *id);
        fields.set(BdField::ReleaseValue, *value);
        continue;
      }
      // The hardware would read "at least 0" as "exactly 0".
      bool isAtLeast = use.getAction() == LockAction::AcquireGreaterEqual;
      if (isAtLeast && *value < 0)
        return use.emitOpError() << "acquires at least " << *value
                                 << " of a lock; give the amount without a sign";
      fields.set(BdField::AcquireEnable, use.getAcqEn() && !(isAtLeast && *value == 0));
      fields.set(BdField::AcquireId, *id);
      fields.set(BdField::AcquireValue, isAtLeast ? -*value : *value);
    }
    return success();
  }

  FailureOr<int> lockIdOf(aie::UseLockOp use) {
    FailureOr<std::pair<TileCoord, int>> lock = builder.locateLock(use.getLock());
    if (failed(lock))
      return failure();
    auto [owner, id] = *lock;
    std::optional<Window> window = builder.device.dmaWindow(endpoint.tile, owner);
    if (window && (owner == endpoint.tile || tile.reachesNeighbours(endpoint.channel.index)))
      return window->lockBase + id;
    return use.emitOpError() << llvm::formatv(
               "uses a lock of tile {0}, which {1} of tile {2} cannot reach", owner,
               endpoint.channel, endpoint.tile);
  }

  SequenceBuilder &builder;
  aiex::DmaConfigureTaskOp task;
  Endpoint endpoint;
  const TileSpec &tile;
};

LogicalResult lowerDirectStart(SequenceBuilder &builder, aiex::DmaStartTaskOp start) {
  FailureOr<aiex::DmaConfigureTaskOp> task = taskBehind(builder, start.getTask());
  if (failed(task))
    return failure();
  if (start.getTask().getDefiningOp() != *task)
    return builder.error() << "starts a task that a loop or branch carries; run "
                              "--aie-lower-dynamic-bd-pool first";
  return lowerStart(builder, start, *task, *idOf(builder, firstDescriptorOf(*task)));
}

LogicalResult checkAwaitable(SequenceBuilder &builder, aiex::DmaConfigureTaskOp task) {
  if (task.getIssueToken())
    return success();
  InFlightDiagnostic diagnostic = builder.error()
                                  << "would wait for ever, since its task issues no token";
  diagnostic.attachNote(task.getLoc()) << "add issue_token = true here";
  return diagnostic;
}

LogicalResult lowerAwait(SequenceBuilder &builder, aiex::DmaAwaitTaskOp await) {
  FailureOr<aiex::DmaConfigureTaskOp> task = taskBehind(builder, await.getTask());
  if (failed(task) || failed(checkAwaitable(builder, *task)))
    return failure();
  builder.sync(*endpointOf(builder, *task));
  return success();
}

LogicalResult lowerTasks(SequenceBuilder &builder) {
  SmallVector<aiex::DmaConfigureTaskOp> tasks = builder.opsInSequences<aiex::DmaConfigureTaskOp>();
  for (aiex::DmaConfigureTaskOp task : tasks) {
    builder.replacing(task);
    FailureOr<Endpoint> endpoint = endpointOf(builder, task);
    if (failed(endpoint) || failed(TaskWriter(builder, task, *endpoint).write()))
      return failure();
  }
  if (failed(builder.lowerEach<aiex::DmaStartTaskOp, aiex::DmaAwaitTaskOp, aiex::DmaFreeTaskOp>(
          Overloaded{[&](aiex::DmaStartTaskOp start) { return lowerDirectStart(builder, start); },
                     [&](aiex::DmaAwaitTaskOp await) { return lowerAwait(builder, await); },
                     [](aiex::DmaFreeTaskOp) { return success(); }})))
    return failure();
  for (aiex::DmaConfigureTaskOp task : tasks) {
    // Only loops and branches still carry the handle, and nothing reads it at their other end.
    builder.replacing(task);
    if (!task->use_empty())
      task.getResult().replaceAllUsesWith(builder.constant(builder.getIndexAttr(0)));
    task->erase();
  }
  return success();
}

struct DmaTasksToNpuPass : impl::DmaTasksToNpuBase<DmaTasksToNpuPass> {
  void runOnOperation() override {
    SequenceBuilder builder(getOperation());
    if (failed(lowerTasks(builder)))
      signalPassFailure();
  }
};

} // namespace
} // namespace tessera
