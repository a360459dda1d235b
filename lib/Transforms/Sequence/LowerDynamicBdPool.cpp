#include "Tasks.h"

#include "tessera/Dialect/Marks.h"
#include "tessera/Targets/Sequence/ChannelEvents.h"
#include "tessera/Transforms/Sequence/Passes.h"

#include "mlir/Dialect/SCF/IR/SCF.h"

using namespace mlir;
using namespace tessera::sequence;

namespace tessera {
#define GEN_PASS_DEF_LOWERDYNAMICBDPOOL
#include "tessera/Transforms/Sequence/Passes.h.inc"

namespace {

class PoolLowering {
public:
  PoolLowering(SequenceBuilder &builder, const BdsByTile &staticBds,
               aie::RuntimeSequenceOp sequence, bool avoidsLive)
      : builder(builder), sequence(sequence), avoidsLive(avoidsLive),
        reserved(namedDescriptorsOf(builder, sequence)) {
    addPacketDescriptors(reserved, sequence);
    LoadedDescriptors().addAll(reserved, sequence);
    for (auto [tile, bds] : staticBds)
      reserved[tile] |= bds;
  }

  LogicalResult run() {
    if (failed(forEach<aiex::DmaConfigureTaskOp>(&PoolLowering::takeIds)))
      return failure();
    carryIds();
    return success(succeeded(forEach<aiex::DmaStartTaskOp>(&PoolLowering::lowerCarriedStart)) &&
                   succeeded(forEach<aiex::DmaFreeTaskOp>(&PoolLowering::returnIds)));
  }

private:
  template <typename Op>
  LogicalResult forEach(LogicalResult (PoolLowering::*action)(Op)) {
    return failure(sequence
                       ->walk([&](Op op) {
                         builder.replacing(op);
                         return WalkResult((this->*action)(op));
                       })
                       .wasInterrupted());
  }

  /// The longest run of descriptors that the channel can use and nothing else does.
  std::pair<IntegerAttr, IntegerAttr> partitionOf(Endpoint endpoint) {
    auto [first, end] = builder.device.spec(endpoint.tile).bdsOfChannel(endpoint.channel.index);
    BdSet taken = reserved.lookup(endpoint.tile);
    std::pair<int, int> best{first, first};
    for (int begin = first, id = first; id < end; ++id) {
      if (taken[id])
        begin = id + 1;
      else if (id + 1 - begin > best.second - best.first)
        best = {begin, id + 1};
    }
    return {builder.getI32IntegerAttr(best.first), builder.getI32IntegerAttr(best.second)};
  }

  LogicalResult takeIds(aiex::DmaConfigureTaskOp task) {
    FailureOr<Endpoint> endpoint = endpointOf(builder, task);
    if (failed(endpoint))
      return failure();
    auto [begin, end] = partitionOf(*endpoint);
    if (begin == end)
      return builder.error() << "needs a descriptor of tile " << endpoint->tile
                             << ", but static programs and numbered transfers use them all";
    aie::DmaBdOp first = firstDescriptorOf(task);
    SmallVector<Value> &taken = ids[task.getResult()];
    for (aie::DmaBdOp descriptor : descriptorsOf(task)) {
      if (descriptor.getBdId())
        return descriptor.emitOpError() << "has a bd_id, but under run-time control flow ids come "
                                           "from a pool; leave it out";
      Value id =
          descriptor == first && task.getBdIdVal() ? task.getBdIdVal() : descriptor.getBdIdVal();
      if (!id) {
        id = aiex::DmaBdPoolPopOp::create(builder, builder.getI32Type(), endpoint->tile.col,
                                          endpoint->tile.row, begin, end);
        if (avoidsLive)
          id.getDefiningOp()->setAttr(kAvoidsLiveAttr, builder.getUnitAttr());
        descriptor.getBdIdValMutable().assign(id);
      }
      taken.insert(descriptor == first ? taken.begin() : taken.end(), id);
    }
    return success();
  }

  /// How many ids travel beside a value; 0 unless it is one kind of task on every path.
  static size_t idCountOf(Value value) {
    SmallVector<size_t> counts =
        llvm::map_to_vector(tasksBehind(value), [](aiex::DmaConfigureTaskOp task) {
          return descriptorsOf(task).size();
        });
    return !counts.empty() && llvm::all_equal(counts) ? counts.front() : 0;
  }

  /// First every loop and branch gets its new results, and only then the operands that feed them,
  /// since a loop yields what it carries.
  void carryIds() {
    SmallVector<std::pair<Operation *, SmallVector<size_t>>> carriers;
    sequence->walk([&](Operation *op) {
      if (!isa<scf::ForOp, scf::IfOp>(op) || llvm::none_of(op->getResults(), idCountOf))
        return;
      carriers.emplace_back(op, llvm::map_to_vector(op->getResults(), idCountOf));
    });
    for (auto &[op, counts] : carriers)
      op = withIdResults(op, counts);
    for (auto &[op, counts] : carriers) {
      if (auto loop = dyn_cast<scf::ForOp>(op))
        appendIds(loop, loop.getNumControlOperands(), counts);
      for (Region &region : op->getRegions())
        appendIds(region.front().getTerminator(), 0, counts);
    }
  }

  Operation *withIdResults(Operation *op, ArrayRef<size_t> counts) {
    OperationState state(op->getLoc(), op->getName(), op->getOperands(), op->getResultTypes(),
                         op->getAttrs());
    for (size_t count : counts)
      state.types.append(count, builder.getI32Type());
    for (Region &region : op->getRegions())
      state.addRegion()->takeBody(region);
    Operation *wider = OpBuilder(op).create(state);
    op->replaceAllUsesWith(wider->getResults().take_front(counts.size()));
    op->erase();

    unsigned next = counts.size();
    Block *body = isa<scf::ForOp>(wider) ? &wider->getRegion(0).front() : nullptr;
    for (auto [index, count] : llvm::enumerate(counts))
      for (size_t each = 0; each < count; ++each) {
        ids[wider->getResult(index)].push_back(wider->getResult(next++));
        if (body)
          ids[body->getArgument(1 + index)].push_back(
              body->addArgument(builder.getI32Type(), wider->getLoc()));
      }
    return wider;
  }

  void appendIds(Operation *op, unsigned firstOperand, ArrayRef<size_t> counts) {
    for (auto [index, count] : llvm::enumerate(counts))
      if (count)
        op->insertOperands(op->getNumOperands(), ids[op->getOperand(firstOperand + index)]);
  }

  FailureOr<aiex::DmaConfigureTaskOp> taskWithIds(Value handle) {
    FailureOr<aiex::DmaConfigureTaskOp> task = taskBehind(builder, handle);
    if (succeeded(task) && ids[handle].empty())
      return builder.error() << "uses a task that has no aie.dma_bd";
    return task;
  }

  LogicalResult lowerCarriedStart(aiex::DmaStartTaskOp start) {
    if (start.getTask().getDefiningOp<aiex::DmaConfigureTaskOp>())
      return success();
    FailureOr<aiex::DmaConfigureTaskOp> task = taskWithIds(start.getTask());
    if (failed(task) ||
        failed(lowerStart(builder, start, *task, builder.scalar(ids[start.getTask()].front()))))
      return failure();
    start->erase();
    return success();
  }

  bool mayResetChannels() {
    const auto find = [&](Operation *op) {
      std::optional<ChannelEvent> event = channelEventOf(builder.device, op);
      return isa<aiex::LoadPdiOp, aiex::DmaChannelResetOp, aiex::DmaChannelResetForOp>(op) ||
                     (event && event->kind == ChannelEvent::Reset)
                 ? WalkResult::interrupt()
                 : WalkResult::advance();
    };
    return sequence->walk(find).wasInterrupted();
  }

  LogicalResult returnIds(aiex::DmaFreeTaskOp op) {
    FailureOr<aiex::DmaConfigureTaskOp> task = taskWithIds(op.getTask());
    if (failed(task))
      return failure();
    Endpoint endpoint = *endpointOf(builder, *task);
    auto [begin, end] = partitionOf(endpoint);
    // The pool would wait for an end that never comes.
    const bool runsOn =
        avoidsLive && llvm::all_of(tasksBehind(op.getTask()), mayLoop) && !mayResetChannels();
    for (auto [index, id] :
         llvm::enumerate(runsOn ? ArrayRef<Value>() : ArrayRef<Value>(ids[op.getTask()]))) {
      Operation *push = aiex::DmaBdPoolPushOp::create(builder, endpoint.tile.col, endpoint.tile.row,
                                                      begin, end, id);
      if (index > 0)
        push->setAttr(kChainedAttr, builder.getUnitAttr());
    }
    op->erase();
    return success();
  }

  SequenceBuilder &builder;
  aie::RuntimeSequenceOp sequence;
  bool avoidsLive;
  BdsByTile reserved;
  /// By task handle, starting with the id of its first descriptor.
  DenseMap<Value, SmallVector<Value>> ids;
};

/// A tile has one pool, of which each pop sees a part. So a push cannot move an id to another part.
LogicalResult checkWrittenPush(aiex::DmaBdPoolPushOp push) {
  const auto poolOf = [](auto op) {
    return std::tuple(op.getColumn(), op.getRow(), op.getBdBegin(), op.getBdEnd());
  };
  if (auto pop = push.getBdId().getDefiningOp<aiex::DmaBdPoolPopOp>();
      pop && poolOf(pop) != poolOf(push))
    return push.emitOpError() << "returns an id to another pool than it came from; give it the "
                                 "tile and the partition of the pop";
  return success();
}

struct LowerDynamicBdPoolPass : impl::LowerDynamicBdPoolBase<LowerDynamicBdPoolPass> {
  using Base::Base;

  void runOnOperation() override {
    SequenceBuilder builder(getOperation());
    BdsByTile staticBds = staticDescriptorsOf(getOperation());
    for (auto sequence : getOperation().getOps<aie::RuntimeSequenceOp>()) {
      const auto check = [](aiex::DmaBdPoolPushOp push) {
        return WalkResult(checkWrittenPush(push));
      };
      if (sequence.walk(check).wasInterrupted() ||
          (needsPool(sequence) &&
           failed(PoolLowering(builder, staticBds, sequence, enforceQueueDepth).run())))
        return signalPassFailure();
    }
  }
};

} // namespace
} // namespace tessera
