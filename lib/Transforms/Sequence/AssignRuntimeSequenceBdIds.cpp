#include "TaskProgress.h"
#include "Tasks.h"

#include "tessera/Dialect/Queries.h"
#include "tessera/Dialect/Warnings.h"
#include "tessera/Support/WarningNames.h"
#include "tessera/Transforms/Sequence/Passes.h"

using namespace mlir;
using namespace tessera::sequence;

namespace tessera {
#define GEN_PASS_DEF_ASSIGNRUNTIMESEQUENCEBDIDS
#include "tessera/Transforms/Sequence/Passes.h.inc"

namespace {

/// Whether a scratchpad update, which clears low bits, writes this descriptor's id to the queue.
bool startsByUpdate(aie::DmaBdOp descriptor) {
  auto task = cast<aiex::DmaConfigureTaskOp>(descriptor->getParentOp());
  return descriptor == firstDescriptorOf(task) &&
         llvm::any_of(task->getUsers(), [](Operation *user) {
           auto start = dyn_cast<aiex::DmaStartTaskOp>(user);
           return start && (start.getRepeatParameter() || start.getRepeatStateTableIdx());
         });
}

/// Follows one straight-line sequence, keeping track of who holds each descriptor.
class IdAssigner {
public:
  IdAssigner(SequenceBuilder &builder, const BdsByTile &staticBds, aie::RuntimeSequenceOp sequence)
      : builder(builder), staticBds(staticBds), namedBds(namedDescriptorsOf(builder, sequence)) {
    for (auto task : sequence.getOps<aiex::DmaConfigureTaskOp>())
      for (aie::DmaBdOp descriptor : descriptorsOf(task))
        addDescriptor(givenBds, coordOf(task.getTile()), descriptor.getBdId().value_or(-1));
  }

  LogicalResult visit(Operation *op) {
    if (auto task = dyn_cast<aiex::DmaConfigureTaskOp>(op))
      return configure(task);
    if (isa<aiex::DmaStartTaskOp, aiex::DmaAwaitTaskOp, aiex::DmaFreeTaskOp>(op))
      return use(op);
    // Loading an image resets every descriptor and queue.
    if (isa<aiex::LoadPdiOp>(op))
      holders.clear();
    if (isa<aiex::LoadPdiOp, aiex::DmaWaitOp, aiex::SyncOp, aiex::MaskPollOp>(op))
      progress.wait();
    // Tokens are not counted on, once ops other than tasks may bring some.
    countsTokens &= !isa<aiex::DmaMemcpyNdOp, aiex::PushQueueOp>(op) && !op->getNumRegions();
    return success();
  }

private:
  struct Task {
    Endpoint endpoint;
    int startsLeft = 0;
    bool isAwaited = false;
    Operation *freedBy = nullptr;
    TaskProgress::Start lastStart;
  };
  using Holders = std::array<Operation *, BdSet().size()>;
  using LastUses = std::array<TaskProgress::Start, BdSet().size()>;

  LogicalResult configure(aiex::DmaConfigureTaskOp task) {
    builder.replacing(task);
    FailureOr<Endpoint> endpoint = endpointOf(builder, task);
    if (failed(endpoint))
      return failure();
    tasks[task] = {*endpoint, static_cast<int>(llvm::count_if(
                                  task->getUsers(), llvm::IsaPred<aiex::DmaStartTaskOp>))};
    SmallVector<aie::DmaBdOp> descriptors = descriptorsOf(task);
    for (aie::DmaBdOp descriptor : descriptors)
      if (descriptor.getBdId() && failed(takeGiven(task, descriptor, *endpoint)))
        return failure();
    for (aie::DmaBdOp descriptor : descriptors)
      if (!idOf(builder, descriptor) && failed(choose(task, descriptor, *endpoint)))
        return failure();
    return success();
  }

  LogicalResult takeGiven(Operation *task, aie::DmaBdOp descriptor, Endpoint endpoint) {
    auto id = static_cast<int>(*descriptor.getBdId());
    auto [first, end] = builder.device.spec(endpoint.tile).bdsOfChannel(endpoint.channel.index);
    if (id < first || id >= end)
      return descriptor.emitOpError()
             << llvm::formatv("has bd_id {0}, but {1} of tile {2} can use only {3} to {4}", id,
                              endpoint.channel, endpoint.tile, first, end - 1);
    Operation *&holder = holders[endpoint.tile][id];
    if (holder) {
      InFlightDiagnostic diagnostic =
          descriptor.emitOpError() << llvm::formatv("has bd_id {0}, which is still in use on tile "
                                                    "{1}; await or free its task first, or leave "
                                                    "the id out",
                                                    id, endpoint.tile);
      diagnostic.attachNote(holder->getLoc()) << "this task holds it";
      return diagnostic;
    }
    holder = task;
    return success();
  }

  LogicalResult choose(Operation *task, aie::DmaBdOp descriptor, Endpoint endpoint) {
    auto [first, end] = builder.device.spec(endpoint.tile).bdsOfChannel(endpoint.channel.index);
    Holders &held = holders[endpoint.tile];
    BdSet isStatic = staticBds.lookup(endpoint.tile);
    BdSet isNamed = namedBds.lookup(endpoint.tile);
    int alignment = startsByUpdate(descriptor) ? kUpdateAlignment : 1;
    // An id that another task is given may be wanted while this one is live.
    BdSet isGiven = givenBds.lookup(endpoint.tile);
    // An id may have been returned too early. Of such ids, the one used longest ago is the safest.
    const LastUses &uses = lastUses[endpoint.tile];
    auto risk = [&](int id) {
      return std::tuple<bool, int64_t, bool>(
          isNamed[id], progress.mayStillRun(uses[id]) ? uses[id].time : 0, isGiven[id]);
    };
    std::optional<int> best;
    for (int id = first; id < end; ++id)
      if (!held[id] && !isStatic[id] && id % alignment == 0 && (!best || risk(id) < risk(*best)))
        best = id;
    if (!best)
      return reportExhaustion(endpoint, ArrayRef(held).slice(first, end - first));
    if (isNamed[*best])
      warnAt(descriptor.getLoc(), Warning::SharedDescriptor) << llvm::formatv(
          "only descriptor {0} of tile {1} is left, which the sequence also writes by number; that "
          "transfer must not be under way while this one is",
          *best, endpoint.tile);
    descriptor.setBdId(best);
    held[*best] = task;
    return success();
  }

  LogicalResult reportExhaustion(Endpoint endpoint, ArrayRef<Operation *> held) {
    size_t unheld = llvm::count(held, nullptr);
    InFlightDiagnostic diagnostic =
        builder.error() << llvm::formatv(
            "needs a descriptor of tile {0}, but all {1} that {2} can use are taken: {3} by tasks "
            "and {4} "
            "by static DMA programs; await or free an earlier task first",
            endpoint.tile, held.size(), endpoint.channel, held.size() - unheld, unheld);
    if (const auto *holder = llvm::find_if(held, std::identity()); holder != held.end())
      diagnostic.attachNote((*holder)->getLoc()) << "this is one of those tasks";
    return diagnostic;
  }

  LogicalResult use(Operation *op) {
    builder.replacing(op);
    FailureOr<aiex::DmaConfigureTaskOp> configured = taskBehind(builder, op->getOperand(0));
    if (failed(configured))
      return failure();
    Task &task = tasks[*configured];
    if (auto start = dyn_cast<aiex::DmaStartTaskOp>(op)) {
      task.lastStart = progress.start(task.endpoint, issuesToken(start, *configured));
      --task.startsLeft;
      task.freedBy = nullptr;
      return success();
    }
    if (failed(isa<aiex::DmaAwaitTaskOp>(op) ? await(*configured, task) : free(op, task)))
      return failure();
    // A task that will be started again still needs its descriptors.
    if (task.startsLeft == 0)
      returnIds(*configured, task);
    return success();
  }

  void returnIds(Operation *configured, const Task &task) {
    const TileCoord tile = task.endpoint.tile;
    for (auto [holder, lastUse] : llvm::zip(holders[tile], lastUses[tile]))
      if (holder == configured) {
        holder = nullptr;
        if (task.lastStart.time)
          lastUse = task.lastStart;
      }
  }

  LogicalResult await(aiex::DmaConfigureTaskOp configured, Task &task) {
    task.isAwaited = true;
    // aie-dma-tasks-to-npu refuses an await of a task without a token.
    if (!configured.getIssueToken() || progress.await(task.endpoint) || !countsTokens)
      return success();
    return builder.error() << llvm::formatv(
               "would wait for ever: no token is outstanding on {0} of tile {1}; start a task with "
               "issue_token = true before each await",
               task.endpoint.channel, task.endpoint.tile);
  }

  LogicalResult free(Operation *op, Task &task) {
    if (task.freedBy && !task.isAwaited) {
      InFlightDiagnostic diagnostic = builder.error() << "frees a task for the second time";
      diagnostic.attachNote(task.freedBy->getLoc()) << "it was freed here";
      return diagnostic;
    }
    task.freedBy = op;
    task.lastStart.wasFreedEarly = progress.mayStillRun(task.lastStart);
    return success();
  }

  SequenceBuilder &builder;
  const BdsByTile &staticBds;
  BdsByTile namedBds;
  BdsByTile givenBds;
  DenseMap<Operation *, Task> tasks;
  DenseMap<TileCoord, Holders> holders;
  DenseMap<TileCoord, LastUses> lastUses;
  TaskProgress progress;
  bool countsTokens = true;
};

/// Under run-time control flow, the pool has given every descriptor its id and taken every free.
LogicalResult checkPooled(aie::RuntimeSequenceOp sequence) {
  WalkResult result = sequence->walk([](Operation *op) -> WalkResult {
    auto descriptor = dyn_cast<aie::DmaBdOp>(op);
    auto task = descriptor ? dyn_cast<aiex::DmaConfigureTaskOp>(op->getParentOp()) : nullptr;
    if (!isa<aiex::DmaFreeTaskOp>(op) && (!task || task.getBdIdVal() || descriptor.getBdIdVal()))
      return WalkResult::advance();
    return op->emitOpError() << "is in a sequence with control flow; run "
                                "--aie-unroll-runtime-sequence-loops and "
                                "--aie-lower-dynamic-bd-pool first";
  });
  return failure(result.wasInterrupted());
}

struct AssignRuntimeSequenceBdIdsPass
    : impl::AssignRuntimeSequenceBdIdsBase<AssignRuntimeSequenceBdIdsPass> {
  void runOnOperation() override {
    SequenceBuilder builder(getOperation());
    BdsByTile staticBds = staticDescriptorsOf(getOperation());
    for (auto sequence : getOperation().getOps<aie::RuntimeSequenceOp>()) {
      if (needsPool(sequence)) {
        if (failed(checkPooled(sequence)))
          return signalPassFailure();
        continue;
      }
      IdAssigner assigner(builder, staticBds, sequence);
      for (Operation &op : sequence->getRegion(0).getOps())
        if (failed(assigner.visit(&op)))
          return signalPassFailure();
    }
    for (aiex::DmaFreeTaskOp op : builder.opsInSequences<aiex::DmaFreeTaskOp>())
      op->erase();
  }
};

} // namespace
} // namespace tessera
