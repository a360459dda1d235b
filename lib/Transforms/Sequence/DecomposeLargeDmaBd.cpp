#include "Tasks.h"
#include "Transfer.h"

#include "tessera/Dialect/Marks.h"
#include "tessera/Dialect/Queries.h"
#include "tessera/Transforms/Sequence/Passes.h"

#include <map>

using namespace mlir;
using namespace tessera::sequence;

namespace tessera {
#define GEN_PASS_DEF_DECOMPOSELARGEDMABD
#include "tessera/Transforms/Sequence/Passes.h.inc"

namespace {

/// The lists of a piece as an op spells them, with the iteration as the outermost of four.
struct Lists {
  SmallVector<int64_t, 4> sizes;
  SmallVector<int64_t, 4> strides;

  Lists(const AccessPattern &piece, bool withIteration) {
    if (withIteration) {
      sizes.push_back(piece.iteration.size);
      strides.push_back(piece.iteration.stride);
    }
    for (const Dimension &dimension : piece.dimensions) {
      sizes.push_back(dimension.size);
      strides.push_back(dimension.stride);
    }
  }
};

int64_t product(ArrayRef<Dimension> dimensions) {
  Scalar total = 1;
  for (const Dimension &dimension : dimensions)
    total = total * dimension.size;
  return *total.constant();
}

bool isLegal(const AccessPattern &pattern, const TileSpec &tile) {
  return !llvm::errorToBool(encodeTransfer(pattern, tile).takeError());
}

/// A `dma_memcpy_nd` starts at the sum of offset times stride. A dimension of size 1 is free to
/// take whatever stride makes that sum come out.
std::optional<SmallVector<int64_t, 4>> offsetsFor(int64_t start, Lists &lists) {
  SmallVector<int64_t, 4> offsets(lists.sizes.size());
  for (int index = std::ssize(offsets) - 1; index >= 0 && start; --index)
    if (int64_t stride = lists.strides[index]; stride && start % stride == 0)
      offsets[index] = std::exchange(start, 0) / stride;
  for (int index = 0; index + 1 < std::ssize(offsets) && start; ++index)
    if (lists.sizes[index] == 1) {
      lists.strides[index] = std::exchange(start, 0);
      offsets[index] = 1;
    }
  for (int index = 0; index < std::ssize(offsets); ++index)
    if (int64_t stride = lists.strides[index]; stride && start)
      offsets[index] = std::exchange(start, start % stride) / stride;
  return start ? std::nullopt : std::optional(offsets);
}

/// Splits the `dma_memcpy_nd` ops of one sequence.
class CopySplitter {
public:
  CopySplitter(SequenceBuilder &builder, const BdsByTile &staticBds,
               aie::RuntimeSequenceOp sequence)
      : builder(builder), taken(namedDescriptorsOf(builder, sequence)) {
    for (auto [tile, bds] : staticBds)
      taken[tile] |= bds;
    LoadedDescriptors().addAll(taken, sequence);
    sequence->walk([&](aiex::DmaConfigureTaskOp task) {
      for (aie::DmaBdOp descriptor : descriptorsOf(task))
        addDescriptor(taken, coordOf(task.getTile()), descriptor.getBdId().value_or(-1));
    });
  }

  LogicalResult split(aiex::DmaMemcpyNdOp op) {
    auto allocation = builder.symbols().lookup<aie::ShimDmaAllocationOp>(op.getMetadata());
    std::optional<TileCoord> tile = allocation ? coordOf(allocation.getTile()) : std::nullopt;
    if (!tile || !constantsOf(op.getMixedOffsets()) || !constantsOf(op.getMixedSizes()) ||
        !constantsOf(op.getMixedStrides()) || op.getLengthParameter() ||
        op.getLengthStateTableIdx())
      return success();
    // aie-dma-to-npu refuses such an id.
    if (static_cast<uint64_t>(op.getId()) >= static_cast<uint64_t>(builder.device.spec(*tile).bds))
      return success();
    builder.replacing(op);
    RuntimePattern pattern = RuntimePattern::of(builder, op);
    AccessPattern shape = *pattern.constantShape();
    shape.offset = *pattern.offset.constant();
    if (shape.elementBits <= 0 || isLegal(shape, builder.device.spec(*tile)))
      return success();
    llvm::Expected<std::vector<AccessPattern>> pieces =
        splitIntoTasks(shape, builder.device.spec(*tile));
    if (!pieces)
      return builder.error() << "cannot be encoded: " << toString(pieces.takeError());
    FailureOr<ArrayRef<int>> ids = idsFor(*tile, static_cast<int>(op.getId()), pieces->size());
    if (failed(ids))
      return failure();
    for (auto [index, piece] : llvm::enumerate(*pieces)) {
      auto copy = cast<aiex::DmaMemcpyNdOp>(builder.clone(*op));
      copy.setId((*ids)[index]);
      if (failed(reshape(copy, piece)))
        return failure();
      if (pieces->size() > 1)
        copy->setAttr(kPieceAttr, builder.getUnitAttr());
      if (index + 1 < pieces->size()) {
        copy.setIssueToken(false);
        copy->setAttr(kContinuedAttr, builder.getUnitAttr());
      }
      if (index >= kTaskQueueDepth)
        copy->setAttr(kWaitsForRoomAttr, builder.getUnitAttr());
    }
    op->erase();
    return success();
  }

private:
  LogicalResult reshape(aiex::DmaMemcpyNdOp op, const AccessPattern &piece) {
    Lists lists(piece, true);
    std::optional<SmallVector<int64_t, 4>> offsets = offsetsFor(piece.offset, lists);
    if (!offsets)
      return builder.error() << "has a piece that starts at element " << piece.offset
                             << ", which its strides cannot spell; use a DMA task instead";
    op.getOffsetsMutable().clear();
    op.getSizesMutable().clear();
    op.getStridesMutable().clear();
    op.setStaticOffsets(*offsets);
    op.setStaticSizes(lists.sizes);
    op.setStaticStrides(lists.strides);
    return success();
  }

  /// The author keeps transfers with one id apart in time, so they can share their further ids too.
  FailureOr<ArrayRef<int>> idsFor(TileCoord tile, int original, size_t count) {
    SmallVector<int> &ids = idsByOriginal.try_emplace({tile, original}, 1, original).first->second;
    int bds = builder.device.spec(tile).bds;
    for (int step = 1; step < bds && ids.size() < count; ++step)
      if (int id = (original + step) % bds; id >= 0 && !taken[tile][id]) {
        taken[tile].set(id);
        ids.push_back(id);
      }
    if (ids.size() >= count)
      return ArrayRef(ids);
    return builder.error() << "splits into " << count << " descriptors, but other transfers leave "
                           << "only " << ids.size() << " of the " << bds << " of tile " << tile
                           << "; use fewer ids, or sizes with small factors";
  }

  SequenceBuilder &builder;
  BdsByTile taken;
  std::map<std::pair<TileCoord, int>, SmallVector<int>> idsByOriginal;
};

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
    if (pieces->size() > 1 && isOutOfOrder())
      return builder.error() << "needs " << pieces->size() << " descriptors, but an out-of-order "
                             << "transfer is one packet, and so one descriptor; use sizes and "
                             << "strides that fit one";
    if (cycles)
      task.setRepeatCount(static_cast<int>(*cycles * pieces->front().iteration.size - 1));
    return chain(*pieces, pattern->offset);
  }

private:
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
  LogicalResult chain(ArrayRef<AccessPattern> pieces, Scalar offset) {
    Block *block = descriptor->getBlock();
    descriptor->moveBefore(&block->back());
    if (aie::UseLockOp release = BdView::of(*block).release)
      release->moveBefore(&block->back());
    aie::DmaBdOp current = descriptor;
    for (auto [index, piece] : llvm::enumerate(pieces)) {
      if (index > 0)
        current = appendAfter(current);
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
  for (auto sequence : builder.deviceOp.getOps<aie::RuntimeSequenceOp>()) {
    CopySplitter copies(builder, staticBds, sequence);
    if (sequence->walk([&](aiex::DmaMemcpyNdOp op) { return WalkResult(copies.split(op)); })
            .wasInterrupted())
      return failure();
  }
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
