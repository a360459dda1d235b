#include "Pieces.h"
#include "SplitCopies.h"
#include "Transfer.h"

#include "tessera/Dialect/Marks.h"
#include "tessera/Dialect/Queries.h"
#include "tessera/Transforms/Sequence/Passes.h"

using namespace mlir;
using namespace tessera::sequence;

namespace tessera {
#define GEN_PASS_DEF_DECOMPOSELARGEDMABD
#include "tessera/Transforms/Sequence/Passes.h.inc"

namespace {

/// Splits one descriptor of a task into a chain.
class DescriptorSplitter {
public:
  DescriptorSplitter(SequenceBuilder &builder, aiex::DmaConfigureTaskOp task,
                     aie::DmaBdOp descriptor)
      : builder(builder), task(task), descriptor(descriptor) {}

  LogicalResult split(const TileSpec &tile) {
    if (!descriptor.getConstantSizes() || !descriptor.getConstantStrides() ||
        descriptor.getLengthParameter() || descriptor.getLengthStateTableIdx())
      return success();
    builder.replacing(task);
    builder.onBehalfOf(descriptor);
    FailureOr<RuntimePattern> pattern = RuntimePattern::of(builder, descriptor);
    if (failed(pattern))
      return failure();
    std::optional<AccessPattern> shape = pattern->constantShape();
    if (!shape || shape->elementBits <= 0 || shape->isPadded() || isLegal(*shape, tile))
      return success();

    // The dimensions outside the innermost three all advance from run to run.
    ArrayRef<Dimension> dimensions = shape->dimensions;
    ArrayRef<Dimension> inner = dimensions.take_back(kTransferDimensions);
    int64_t runsInside =
        shape->length == product(inner) ? product(dimensions.drop_back(inner.size())) : 1;
    const int64_t runLength = shape->length.value_or(product(dimensions));
    if (runsInside > 1)
      shape->length.reset();
    if (failed(checkLength(builder, *shape)))
      return failure();
    if (!shape->iteration.moves())
      shape->iteration = {};
    int64_t runsPerCycle = *(Scalar(runsInside) * shape->iteration.size).constant();
    std::optional<int64_t> cycles = wholeCycles(runsPerCycle);
    if (!cycles && runsInside > 1)
      return builder.error()
             << "has more than four dimensions, so it must be alone in its task, "
             << "in order and without locks, and each start must run it a constant multiple of "
             << runsPerCycle << " times (repeat_count + 1)";

    llvm::Expected<std::vector<AccessPattern>> pieces = splitIntoChain(
        *shape, tile, cycles ? std::optional((tile.maxRepeat + 1) / *cycles) : std::nullopt);
    if (!pieces)
      return builder.error() << "cannot be encoded: " << toString(pieces.takeError());
    if (hasHeader() && !allMove(*pieces, runLength) && !eachMoves(*pieces, runLength) &&
        showsPacketBounds(builder.deviceOp, coordOf(task.getTile()), task.getDmaChannel())) {
      cycles.reset();
      std::optional<std::vector<AccessPattern>> ungrouped =
          llvm::expectedToOptional(splitIntoChain(*shape, tile, std::nullopt));
      if (!ungrouped || runsInside > 1)
        return refuseNewPacketBounds(builder, runLength);
      *pieces = std::move(*ungrouped);
    }
    if (pieces->size() > 1 && isOutOfOrder())
      return builder.error() << "needs " << pieces->size() << " descriptors, but an out-of-order "
                             << "transfer is one packet, and so one descriptor; use sizes and "
                             << "strides that fit one";
    if (cycles)
      task.setRepeatCount(static_cast<int>(*cycles * pieces->front().iteration.size - 1));
    return chain(*pieces, pattern->offset, hasHeader() && allMove(*pieces, runLength));
  }

private:
  bool hasHeader() { return descriptor.getPacketAttr() || task.getPacketAttr(); }
  bool isOutOfOrder() { return descriptor.getOutOfOrderIdAttr() || task.getOutOfOrder(); }

  /// How often each start goes through the whole pattern, if runs can be regrouped unseen.
  std::optional<int64_t> wholeCycles(int64_t runsPerCycle) {
    Block *block = descriptor->getBlock();
    auto keepsRepeat = [](Operation *user) {
      auto start = dyn_cast<aiex::DmaStartTaskOp>(user);
      return start ? !start.getRepeatCount() && !start.getRepeatCountVal() &&
                         !start.getRepeatParameter() && !start.getRepeatStateTableIdx()
                   : isa<aiex::DmaAwaitTaskOp, aiex::DmaFreeTaskOp>(user);
    };
    int64_t runs = task.getRepeatCount() + 1;
    bool isAlone = descriptorsOf(task).size() == 1 && !descriptorAfter(descriptor) &&
                   !descriptor.getNextBdId() && block->getOps<aie::UseLockOp>().empty();
    // Each run is a packet of its own.
    if (!isAlone || isOutOfOrder() || descriptor.getIteration() || task.getRepeatCountVal() ||
        runs < 1 || runsPerCycle < 1 || runs % runsPerCycle ||
        !llvm::all_of(task->getUsers(), keepsRepeat))
      return std::nullopt;
    return runs / runsPerCycle;
  }

  /// The first piece acquires the descriptor's lock, and the last releases it.
  LogicalResult chain(ArrayRef<AccessPattern> pieces, Scalar offset, bool isOnePacket) {
    Block *block = descriptor->getBlock();
    descriptor->moveBefore(&block->back());
    if (aie::UseLockOp release = BdView::of(*block).release)
      release->moveBefore(&block->back());
    aie::DmaBdOp current = descriptor;
    for (auto [index, piece] : llvm::enumerate(pieces)) {
      if (index > 0) {
        aie::DmaBdOp previous = std::exchange(current, appendAfter(current));
        if (isOnePacket) {
          previous->setAttr(kNextPieceAttr, builder.getUnitAttr());
          current->setAttr(kLaterPieceAttr, builder.getUnitAttr());
        }
      }
      if (failed(reshape(current, piece, offset + piece.offset)))
        return failure();
    }
    return success();
  }

  static aie::DmaBdOp appendAfter(aie::DmaBdOp previous) {
    Block *rest = previous->getBlock()->splitBlock(previous->getNextNode());
    OpBuilder inside = OpBuilder::atBlockEnd(previous->getBlock());
    aie::NextBdOp::create(inside, previous.getLoc(), rest);
    auto next = cast<aie::DmaBdOp>(OpBuilder::atBlockBegin(rest).clone(*previous));
    previous.removeNextBdIdAttr();
    next.removeBdIdAttr();
    next.getBdIdValMutable().clear();
    return next;
  }

  LogicalResult reshape(aie::DmaBdOp op, const AccessPattern &piece, Scalar offset) {
    int64_t length = product(piece.dimensions);
    if (failed(builder.require(atMost(offset, INT32_MAX) & atMost(length, INT32_MAX),
                               "each piece's offset and length must be below 2^31 elements")))
      return failure();
    Lists lists(piece, !op.getIteration());
    op.getOffsetMutable().clear();
    op.getLenMutable().clear();
    op.getSizesMutable().clear();
    op.getStridesMutable().clear();
    op.setStaticOffset(offset.constant());
    if (!offset.constant())
      op.getOffsetMutable().assign(builder.word(offset));
    op.setStaticLen(length);
    op.setStaticSizes(lists.sizes);
    op.setStaticStrides(lists.strides);
    return success();
  }

  SequenceBuilder &builder;
  aiex::DmaConfigureTaskOp task;
  aie::DmaBdOp descriptor;
};

LogicalResult decompose(SequenceBuilder &builder) {
  BdsByTile staticBds = staticDescriptorsOf(builder.deviceOp);
  for (auto sequence : builder.deviceOp.getOps<aie::RuntimeSequenceOp>())
    if (failed(splitCopies(builder, staticBds, sequence)))
      return failure();
  for (aiex::DmaConfigureTaskOp task : builder.opsInSequences<aiex::DmaConfigureTaskOp>())
    if (std::optional<TileKind> kind = kindOf(task.getTile()))
      for (aie::DmaBdOp descriptor : descriptorsOf(task))
        if (failed(DescriptorSplitter(builder, task, descriptor).split(builder.device.spec(*kind))))
          return failure();
  return success();
}

struct DecomposeLargeDmaBdPass : impl::DecomposeLargeDmaBdBase<DecomposeLargeDmaBdPass> {
  void runOnOperation() override {
    SequenceBuilder builder(getOperation());
    if (!builder.device.isAie1() && failed(decompose(builder)))
      signalPassFailure();
  }
};

} // namespace
} // namespace tessera
