#include "SplitCopies.h"

#include "Pieces.h"

#include "tessera/Dialect/Marks.h"
#include "tessera/Dialect/Queries.h"

#include <map>

using namespace mlir;

namespace tessera::sequence {
namespace {

struct SplitPlan {
  std::vector<AccessPattern> pieces;
  bool isChain = false; ///< Otherwise each piece is a task.
};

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
    sequence->walk([&](aiex::DmaMemcpyNdOp copy) {
      transfers[copy.getMetadata()] += copy->getParentOp() == sequence ? 1 : kTaskQueueDepth;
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
    FailureOr<SplitPlan> plan = planFor(op, allocation, shape);
    if (failed(plan))
      return failure();
    FailureOr<ArrayRef<int>> ids = idsFor(*tile, static_cast<int>(op.getId()), plan->pieces.size());
    if (failed(ids) || failed(addPieces(op, *plan, *ids)))
      return failure();
    op->erase();
    return success();
  }

private:
  /// Tasks are what MLIR-AIE makes. But each is a packet, and takes a place in the queue: a wait
  /// for room would hang where the other side of the transfer is started later.
  FailureOr<SplitPlan> planFor(aiex::DmaMemcpyNdOp op, aie::ShimDmaAllocationOp allocation,
                               const AccessPattern &shape) {
    const TileCoord tile = *coordOf(allocation.getTile());
    const TileSpec &spec = builder.device.spec(tile);
    llvm::Expected<std::vector<AccessPattern>> tasks = splitIntoTasks(shape, spec);
    if (!tasks)
      return builder.error() << "cannot be encoded: " << toString(tasks.takeError());
    const bool keepsRuns = (op.getPacketAttr() || allocation.getPacketAttr()) &&
                           showsPacketBounds(builder.deviceOp, tile, allocation.getDmaChannel());
    const int64_t length = product(shape.dimensions);
    const bool needsChain = keepsRuns && !eachMoves(*tasks, length);
    const int64_t count = std::ssize(*tasks);
    if (!needsChain && (count == 1 || count * transfers[op.getMetadata()] <= kTaskQueueDepth))
      return SplitPlan{*tasks};
    std::optional<std::vector<AccessPattern>> chain = llvm::expectedToOptional(splitIntoChain(
        shape, spec, keepsRuns ? std::nullopt : std::optional<int64_t>(spec.maxRepeat + 1)));
    if (chain && (needsChain || std::ssize(*chain) <= count))
      return SplitPlan{*chain, true};
    if (needsChain)
      return refuseNewPacketBounds(builder, length);
    return SplitPlan{*tasks};
  }

  LogicalResult addPieces(aiex::DmaMemcpyNdOp op, const SplitPlan &plan, ArrayRef<int> ids) {
    const size_t count = plan.pieces.size();
    for (size_t step = 0; step < count; ++step) {
      // A chain's first piece starts it, so the others are written before.
      const size_t index = plan.isChain ? (step + 1) % count : step;
      auto copy = cast<aiex::DmaMemcpyNdOp>(builder.clone(*op));
      copy.setId(ids[index]);
      if (failed(reshape(copy, plan.pieces[index])))
        return failure();
      if (count > 1)
        copy->setAttr(kPieceAttr, builder.getUnitAttr());
      if (step + 1 < count) {
        copy.setIssueToken(false);
        copy->setAttr(plan.isChain ? kLaterPieceAttr : kContinuedAttr, builder.getUnitAttr());
      }
      if (plan.isChain && index + 1 < count)
        copy->setAttr(kNextPieceAttr, builder.getI32IntegerAttr(ids[index + 1]));
      if (!plan.isChain && index >= kTaskQueueDepth)
        copy->setAttr(kWaitsForRoomAttr, builder.getUnitAttr());
    }
    return success();
  }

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
  /// By allocation, how many transfers could share its queue. One in a loop may fill it alone.
  llvm::StringMap<int64_t> transfers;
  std::map<std::pair<TileCoord, int>, SmallVector<int>> idsByOriginal;
};

} // namespace

LogicalResult splitCopies(SequenceBuilder &builder, const BdsByTile &staticBds,
                          aie::RuntimeSequenceOp sequence) {
  CopySplitter copies(builder, staticBds, sequence);
  return failure(
      sequence->walk([&](aiex::DmaMemcpyNdOp op) { return WalkResult(copies.split(op)); })
          .wasInterrupted());
}

} // namespace tessera::sequence
