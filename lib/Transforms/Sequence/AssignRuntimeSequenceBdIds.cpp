#include "DescriptorUses.h"
#include "RuntimeIds.h"
#include "TaskProgress.h"
#include "Transfer.h"

#include "tessera/Dialect/Queries.h"
#include "tessera/Transforms/Sequence/Passes.h"

#include <deque>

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
  IdAssigner(SequenceBuilder &builder, const BdsByTile &staticBds, aie::RuntimeSequenceOp sequence,
             bool waitsForRoom, bool reclaims)
      : builder(builder), ownBds(staticBds), trustsFrees(!waitsForRoom), reclaims(reclaims),
        uses(builder, waitsForRoom) {
    if (!trustsFrees)
      addPacketDescriptors(ownBds, sequence);
    addConstantDescriptors(ownBds, sequence);
    this->staticBds = ownBds;
    int64_t position = 0;
    sequence->walk([&](Operation *op) {
      if (std::optional<DescriptorId> named = numberedBy(op))
        numbered[*named].push_back(position++);
    });
  }

  LogicalResult visit(Operation *op) {
    if (auto task = dyn_cast<aiex::DmaConfigureTaskOp>(op))
      return configure(task);
    if (isa<aiex::DmaStartTaskOp, aiex::DmaAwaitTaskOp, aiex::DmaFreeTaskOp>(op))
      return use(op);
    builder.replacing(op);
    if (op->walk([&](Operation *inner) { return WalkResult(writeNamed(inner)); }).wasInterrupted())
      return failure();
    uses.follow(op);
    // Loading an image resets every descriptor and queue.
    if (isa<aiex::LoadPdiOp>(op)) {
      holders.clear();
      staticBds = ownBds;
    }
    loaded.addAll(staticBds, op);
    if (isa<aiex::LoadPdiOp, aiex::DmaWaitOp, aiex::SyncOp, aiex::MaskPollOp>(op))
      progress.wait();
    // Tokens are not counted on, once ops other than tasks may bring some.
    countsTokens &= !isa<aiex::DmaMemcpyNdOp, aiex::PushQueueOp>(op) && !op->getNumRegions();
    return success();
  }

  BdsByTile chosen;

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

  std::optional<DescriptorId> numberedBy(Operation *op) {
    auto task = dyn_cast_if_present<aiex::DmaConfigureTaskOp>(op->getParentOp());
    auto descriptor = dyn_cast<aie::DmaBdOp>(op);
    if (task && descriptor && descriptor.getBdId() && coordOf(task.getTile()))
      return DescriptorId(*coordOf(task.getTile()), *descriptor.getBdId());
    return descriptorNamedBy(builder, op);
  }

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
    if (failed(writeNumbered(descriptor, {endpoint.tile, id})))
      return failure();
    holder = task;
    uses.of({endpoint.tile, id}) = {.by = task};
    return success();
  }

  LogicalResult writeNamed(Operation *op) {
    std::optional<DescriptorId> named = descriptorNamedBy(builder, op);
    if (!named)
      return success();
    if (failed(writeNumbered(op, *named)))
      return failure();
    // A `writebd` may mean to edit the task, but a transfer leaves nothing of it.
    Operation *holder =
        isa<aiex::DmaMemcpyNdOp>(op) ? holders[named->first][named->second] : nullptr;
    if (!holder || tasks[holder].startsLeft == 0)
      return success();
    InFlightDiagnostic diagnostic =
        op->emitOpError() << llvm::formatv("writes descriptor {0} of tile {1}, which a task that "
                                           "is started later needs; give one of them another id",
                                           named->second, named->first);
    diagnostic.attachNote(holder->getLoc()) << "this is the task";
    return diagnostic;
  }

  /// Between two uses that the author numbered, the author keeps order.
  LogicalResult writeNumbered(Operation *op, DescriptorId descriptor) {
    const auto [tile, id] = descriptor;
    if (std::deque<int64_t> &ahead = numbered[descriptor]; !ahead.empty())
      ahead.pop_front();
    const DescriptorUse &before = uses.of(descriptor);
    if (!before.isChosen)
      return success();
    const bool isHeld = holders[tile][id] == before.by;
    if (isHeld || (before.end != DescriptorUse::Observable && !trustsFrees))
      return reportClash(op, descriptor, before);
    if (!trustsFrees)
      uses.awaitEnd(before);
    return success();
  }

  static LogicalResult reportClash(Operation *op, DescriptorId descriptor,
                                   const DescriptorUse &before) {
    InFlightDiagnostic diagnostic =
        op->emitOpError() << llvm::formatv(
            "writes descriptor {0} of tile {1}, which a task may still need, since no other was "
            "left for it; await that task first, or use fewer descriptors",
            descriptor.second, descriptor.first);
    diagnostic.attachNote(before.by->getLoc()) << "this is the task";
    return diagnostic;
  }

  /// Whether the id can be had, at worst by a wait that the sequence has given reason to expect
  /// an end of: by a free, or by a wait of its own since the start.
  bool isAvailable(DescriptorId descriptor) {
    const auto [tile, id] = descriptor;
    const DescriptorUse &last = uses.of(descriptor);
    if (holders[tile][id] || staticBds.lookup(tile)[id])
      return false;
    if (isa_and_present<aiex::DmaConfigureTaskOp>(last.by))
      return trustsFrees || last.end == DescriptorUse::Observable;
    return uses.hasEnded(last) ||
           (last.end == DescriptorUse::Observable && uses.wasWaitedAfter(last));
  }

  /// Whether a task holds the id only because nothing has awaited or freed it yet.
  bool isReclaimable(DescriptorId descriptor) {
    Operation *holder = holders[descriptor.first][descriptor.second];
    return holder && tasks[holder].startsLeft == 0 && tasks[holder].lastStart.time &&
           uses.of(descriptor).end == DescriptorUse::Observable;
  }

  bool mayBeLive(DescriptorId descriptor) {
    const DescriptorUse &last = uses.of(descriptor);
    if (trustsFrees && isa_and_present<aiex::DmaConfigureTaskOp>(last.by) &&
        (last.end != DescriptorUse::Observable ||
         !progress.mayStillRun(lastUses[descriptor.first][descriptor.second])))
      return false;
    return !uses.hasEnded(last);
  }

  LogicalResult choose(Operation *task, aie::DmaBdOp descriptor, Endpoint endpoint) {
    auto [first, end] = builder.device.spec(endpoint.tile).bdsOfChannel(endpoint.channel.index);
    int alignment = startsByUpdate(descriptor) ? kUpdateAlignment : 1;
    // An id that a later op names may be wanted while this task is live: the sooner, the likelier.
    auto risk = [&](DescriptorId id) {
      auto named = numbered.find(id);
      const bool isWanted = named != numbered.end() && !named->second.empty();
      return std::tuple(isWanted, isWanted ? -named->second.front() : 0,
                        mayBeLive(id) ? uses.riskOf(uses.of(id)) : TaskLedger::Risk(),
                        named != numbered.end());
    };
    std::optional<DescriptorId> best;
    for (DescriptorId id(endpoint.tile, first); id.second < end; ++id.second)
      if (id.second % alignment == 0 && isAvailable(id) && (!best || risk(id) < risk(*best)))
        best = id;
    const bool mustReclaim = !best && reclaims;
    for (DescriptorId id(endpoint.tile, first); mustReclaim && id.second < end; ++id.second)
      if (id.second % alignment == 0 && isReclaimable(id) &&
          (!best || uses.riskOf(uses.of(id)) < uses.riskOf(uses.of(*best))))
        best = id;
    if (!best)
      return reportExhaustion(endpoint, alignment);
    if (mustReclaim || mayBeLive(*best))
      uses.awaitEnd(uses.of(*best));
    descriptor.setBdId(best->second);
    chosen[endpoint.tile].set(best->second);
    holders[endpoint.tile][best->second] = task;
    uses.of(*best) = {.by = task, .isChosen = true};
    return success();
  }

  LogicalResult reportExhaustion(Endpoint endpoint, int alignment) {
    auto [first, end] = builder.device.spec(endpoint.tile).bdsOfChannel(endpoint.channel.index);
    int byTasks = 0, byPrograms = 0, byOthers = 0;
    Operation *task = nullptr, *other = nullptr;
    for (int id = static_cast<int>(llvm::alignTo(first, alignment)); id < end; id += alignment) {
      if (Operation *holder = holders[endpoint.tile][id]) {
        ++byTasks;
        task = task ? task : holder;
      } else if (staticBds.lookup(endpoint.tile)[id]) {
        ++byPrograms;
      } else {
        ++byOthers;
        other = other ? other : uses.of({endpoint.tile, id}).by;
      }
    }
    InFlightDiagnostic diagnostic =
        builder.error() << llvm::formatv(
            "needs a descriptor of tile {0}, but all {1} that {2} can use are taken: {3} by tasks",
            endpoint.tile, byTasks + byPrograms + byOthers, endpoint.channel, byTasks);
    if (byOthers)
      diagnostic << ", " << byOthers << " by other transfers that may still run,";
    diagnostic << " and " << byPrograms
               << " by static DMA programs; await or free an earlier task first";
    if (task)
      diagnostic.attachNote(task->getLoc()) << "this is one of those tasks";
    if (other)
      diagnostic.attachNote(other->getLoc()) << "this is one of those transfers";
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
      noteStart(*configured, uses.start(task.endpoint, issuesToken(start, *configured)));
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

  void noteStart(aiex::DmaConfigureTaskOp task, TaskLedger::Start start) {
    const auto end = mayLoop(task) ? DescriptorUse::AtReset : DescriptorUse::Observable;
    for (aie::DmaBdOp descriptor : descriptorsOf(task))
      if (descriptor.getBdId()) {
        DescriptorUse &use = uses.of({tasks[task].endpoint.tile, *descriptor.getBdId()});
        use = {task, start, end, use.isChosen};
      }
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
    if (configured.getIssueToken())
      uses.takeToken(task.endpoint);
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
  BdsByTile ownBds;
  BdsByTile staticBds; ///< Those, and the ones of the device that was loaded last.
  LoadedDescriptors loaded;
  /// Reuses ids as MLIR-AIE does, where `progress` finds a wait that may have ended their task.
  bool trustsFrees;
  bool reclaims;
  DescriptorUses uses;
  /// Where in the rest of the sequence the author gives each id.
  std::map<DescriptorId, std::deque<int64_t>> numbered;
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
  using Base::Base;

  void runOnOperation() override {
    SequenceBuilder builder(getOperation());
    BdsByTile staticBds = staticDescriptorsOf(getOperation());
    for (auto sequence : getOperation().getOps<aie::RuntimeSequenceOp>()) {
      BdsByTile reserved = staticBds;
      if (needsPool(sequence)) {
        if (failed(checkPooled(sequence)))
          return signalPassFailure();
      } else {
        IdAssigner assigner(builder, staticBds, sequence, enforceQueueDepth, reclaimBds);
        for (Operation &op : sequence->getRegion(0).getOps())
          if (failed(assigner.visit(&op)))
            return signalPassFailure();
        for (auto [tile, bds] : assigner.chosen)
          reserved[tile] |= bds;
      }
      if (failed(guardRuntimeIds(builder, sequence, std::move(reserved))))
        return signalPassFailure();
    }
    for (aiex::DmaFreeTaskOp op : builder.opsInSequences<aiex::DmaFreeTaskOp>())
      op->erase();
  }
};

} // namespace
} // namespace tessera
