// The rules of SequenceOps.td that need no symbol.
#include "Checks.h"
#include "References.h"
#include "tessera/Dialect/SequenceOps.h"
#include "tessera/Solvers/Pattern/AccessPattern.h"

using namespace mlir;

namespace tessera {
namespace {

Check checkDimensionCount(aie::DmaBdOp bd) {
  int64_t count = std::ssize(bd.getMixedSizes());
  if (bd.getIterationAttr() && count > kTransferDimensions)
    return bd.emitOpError() << "has " << count << " dimensions beside its iteration, but may have "
                            << kTransferDimensions;
  if (count > kTransferDimensions + 1 && (!bd.getConstantSizes() || !bd.getConstantStrides()))
    return bd.emitOpError() << "has " << count << " dimensions; more than "
                            << kTransferDimensions + 1 << " need constant sizes and strides";
  return success();
}

Check checkInBounds(aie::DmaBdOp bd) {
  std::optional<int64_t> offset = bd.getConstantOffset();
  std::optional<int64_t> length = bd.getConstantLen();
  std::optional sizes = bd.getConstantSizes();
  std::optional strides = bd.getConstantStrides();
  if (!bytesOf(bd.getBufferType()) || !offset || !sizes || !strides || (sizes->empty() && !length))
    return success();
  if (sizes->empty()) {
    sizes->push_back(*length);
    strides->push_back(1);
  }
  if (aie::BdIterationAttr iteration = bd.getIterationAttr()) {
    sizes->push_back(iteration.getSize());
    strides->push_back(iteration.getStride());
  }
  int64_t elements = bd.getBufferType().getNumElements();
  int64_t last = saturatingAdd(*offset, lastIndex(*sizes, *strides));
  if (*offset < 0 || last >= elements)
    return bd.emitOpError() << "reaches element " << (*offset < 0 ? *offset : last)
                            << " of a buffer of " << elements;
  return success();
}

Check checkTaskBlocks(Operation *task) {
  if (checkInside<aie::RuntimeSequenceOp>(task))
    return failure();
  for (Block &block : task->getRegion(0)) {
    if (!block.isEntryBlock() && block.hasNoPredecessors() && !block.without_terminator().empty())
      return block.front().emitOpError() << "is in a block of a task that no aie.next_bd leads to";
    for (auto bd : block.getOps<aie::DmaBdOp>())
      if (checkHasPacketId(bd, bd.getPacketAttr()) || checkInBounds(bd))
        return failure();
  }
  return success();
}

template <typename PoolOp>
LogicalResult verifyPool(PoolOp op) {
  TileCoord tile{op.getColumn(), op.getRow()};
  if (op.getBdBegin().has_value() != op.getBdEnd().has_value())
    return op.emitOpError() << "needs both bd_begin and bd_end, or neither";
  if (checkCoord(op, tile))
    return failure();
  int count = deviceOf(op).spec(tile).bds;
  int begin = op.getBdBegin().value_or(0);
  return failure(
      checkRange(op, "the start of the partition", begin, 0, count - 1) ||
      checkRange(op, "the end of the partition", op.getBdEnd().value_or(count), begin + 1, count));
}

} // namespace

LogicalResult verifyTaskOnTile(Operation *task, TileKind kind, bool hasPacket) {
  const BdLayout &layout = deviceOf(task).spec(kind).bdLayout;
  for (auto bd : task->getRegion(0).getOps<aie::DmaBdOp>()) {
    if (bd.getOutOfOrderIdAttr() && !hasPacket && !BdView::of(*bd->getBlock()).packet)
      return bd.emitOpError() << "has an out_of_order_id, which travels in a packet header, but "
                                 "neither it nor its task has a packet";
    if (checkDimensionCount(bd) || checkIteration(bd, kind) ||
        checkBusSettings(bd, kind, bd.getBurstLength(), bd.getAxcache()) ||
        checkRange(bd, "out_of_order_id", bd.getOutOfOrderId().value_or(0), 0,
                   layout.max(BdField::OutOfOrderId)))
      return failure();
  }
  return success();
}

namespace aiex {

LogicalResult DmaConfigureTaskOp::verifyRegions() {
  if (checkTile(*this, getTile(), {TileKind::ShimNoc, TileKind::Mem, TileKind::Core}) ||
      checkChannel(*this, *kindOf(getTile()), getDmaChannel()) ||
      checkHasPacketId(*this, getPacketAttr()) || checkTaskBlocks(*this))
    return failure();
  if (getOutOfOrder() && getDirection() != DmaDirection::S2MM)
    return emitOpError() << "is out of order, which only an S2MM channel can be";
  if (getOutOfOrder() && getIssueToken())
    return emitOpError() << "is out of order, so it never finishes and cannot issue a token";
  return verifyTaskOnTile(*this, *kindOf(getTile()), static_cast<bool>(getPacketAttr()));
}

LogicalResult DmaConfigureTaskForOp::verifyRegions() { return checkTaskBlocks(*this); }

LogicalResult DmaStartTaskOp::verify() {
  bool given[] = {static_cast<bool>(getRepeatCountAttr()), static_cast<bool>(getRepeatCountVal()),
                  static_cast<bool>(getRepeatParameterAttr()),
                  static_cast<bool>(getRepeatStateTableIdxAttr())};
  if (llvm::count(given, true) > 1)
    return emitOpError()
           << "may have only one of repeat_count, a repeat clause, repeat_parameter and "
              "repeat_state_table_idx";
  return success();
}

LogicalResult DmaBdPoolPopOp::verify() { return verifyPool(*this); }
LogicalResult DmaBdPoolPushOp::verify() { return verifyPool(*this); }

LogicalResult SetLockOp::verify() {
  if (static_cast<bool>(getValueAttr()) == static_cast<bool>(getValueVal()))
    return emitOpError() << "needs its count either as a literal or as a value";
  if (!getLock().getDefiningOp<aie::LockOp>())
    return emitOpError() << "takes only the result of an aie.lock";
  std::optional<int64_t> count =
      getValueAttr() ? constantOf(getValueAttr()) : constantOf(getValueVal());
  return failure(
      checkInside<aie::RuntimeSequenceOp>(*this) || checkNotAie1(*this) ||
      checkRange(*this, "the count", count, 0, deviceOf(*this).spec(TileKind::Core).maxLockValue));
}

LogicalResult DmaChannelResetOp::verify() {
  return failure(checkInside<aie::RuntimeSequenceOp>(*this) ||
                 checkPlacedTile(*this, getTile(), {TileKind::Core, TileKind::Mem}) ||
                 checkChannel(*this, *kindOf(getTile()), getDmaChannel()));
}

LogicalResult DmaChannelResetForOp::verify() {
  return failure(checkInside<aie::RuntimeSequenceOp>(*this) || checkNotAie1(*this));
}

LogicalResult CoreResetOp::verify() {
  return failure(checkInside<aie::RuntimeSequenceOp>(*this) || checkNotAie1(*this) ||
                 checkPlacedTile(*this, getTile(), TileKind::Core));
}

static LogicalResult verifyParameterType(Operation *op, Type type) {
  if (type.isBF16() || (type.isInteger() && bitsOf(type) <= 32))
    return success();
  return op->emitOpError() << "has type " << type
                           << ", but a parameter carries 30 bits: use bf16 or an integer up to i32";
}

LogicalResult ScratchpadParameterOp::verify() {
  std::optional<int64_t> low = constantOf(getMinValueAttr());
  std::optional<int64_t> high = constantOf(getMaxValueAttr());
  if (low && high && *low > *high)
    return emitOpError() << "has a min_value of " << *low << " above its max_value of " << *high;
  return verifyParameterType(*this, getType());
}

LogicalResult ReadScratchpadParameterOp::verify() {
  return checkInside<aie::CoreOp>(*this) ? failure() : verifyParameterType(*this, getType());
}

LogicalResult SyncScratchpadParametersFromHostOp::verify() {
  return checkInside<aie::RuntimeSequenceOp>(*this);
}

LogicalResult WaitScratchpadParametersOp::verify() { return checkInside<aie::CoreOp>(*this); }

} // namespace aiex
} // namespace tessera
