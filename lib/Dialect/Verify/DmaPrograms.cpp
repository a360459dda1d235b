// The rules of DmaOps.td for whole programs: their blocks, channels and locks.
#include "Checks.h"

using namespace mlir;

namespace tessera::aie {
namespace {

Check checkOnlyOne(Operation *op, Operation *&first, StringRef what) {
  if (!first) {
    first = op;
    return success();
  }
  InFlightDiagnostic error = op->emitOpError()
                             << "is a second " << what << " in one descriptor's block";
  error.attachNote(first->getLoc()) << "the first is here";
  return error;
}

Check checkDescriptorBlock(Block &block, bool isAie1) {
  Operation *descriptor = nullptr;
  Operation *acquire = nullptr;
  Operation *release = nullptr;
  Value lock;
  for (Operation &op : block) {
    if (isa<DmaBdOp>(op) && checkOnlyOne(&op, descriptor, "aie.dma_bd"))
      return failure();
    auto use = dyn_cast<UseLockOp>(op);
    if (!use)
      continue;
    if (isAie1 && lock && lock != use.getLock())
      return use.emitOpError() << "uses a second lock, but an AIE1 descriptor has one";
    lock = use.getLock();
    if (use.isRelease() ? checkOnlyOne(use, release, "release")
                        : checkOnlyOne(use, acquire, "acquire"))
      return failure();
  }
  if (lock && !descriptor && isa<NextBdOp>(block.back()))
    return (acquire ? acquire : release)->emitOpError()
           << "is in a block without an aie.dma_bd, but a DMA uses locks only through a descriptor";
  return success();
}

Check checkBlocks(Operation *program) {
  Region &body = program->getRegion(0);
  bool isAie1 = deviceOf(program).isAie1();
  for (Block &block : body) {
    Operation *last = block.getTerminator();
    if (!isa<DmaStartOp, NextBdOp, EndOp>(last))
      return last->emitOpError() << "cannot end a block of a DMA program; use aie.dma_start, "
                                    "aie.next_bd or aie.end";
    if (checkDescriptorBlock(block, isAie1))
      return failure();
  }
  if (!body.getOps<DmaOp>().empty() && (!body.hasOneBlock() || !body.getOps<DmaStartOp>().empty()))
    return program->emitOpError()
           << "holds an aie.dma, so it must be one block without aie.dma_start";
  return success();
}

/// Channels 4 and 5 of a mem tile see only their own tile.
Check checkStaysOnTile(const ChannelView &channel, TileCoord tile) {
  for (BdView view : channel.bds)
    for (Operation *op :
         {view.bd.getOperation(), view.acquire.getOperation(), view.release.getOperation()}) {
      std::optional<TileCoord> owner = op ? coordOf(ownerOf(op->getOperand(0))) : std::nullopt;
      if (owner && owner != tile)
        return op->emitOpError() << "uses tile " << *owner << ", but channel " << channel.channel
                                 << " of tile " << tile << " reaches only its own tile";
    }
  return success();
}

Check checkOutOfOrder(const ChannelView &channel) {
  if (channel.channel.direction != DmaDirection::S2MM)
    return channel.op->emitOpError() << "is out of order, which only an S2MM channel can be";
  if (deviceOf(channel.op).isAie1())
    return channel.op->emitOpError() << "is out of order, which AIE1 has no mode for";
  if (channel.bds.empty())
    return channel.op->emitOpError() << "is out of order, but has no aie.dma_bd to choose from";
  for (BdView view : channel.bds) {
    if (!view.packet)
      return view.bd.emitOpError() << "is on an out-of-order channel, so it needs a packet header";
    if (view.bd.getOutOfOrderIdAttr())
      return view.bd.emitOpError() << "receives out of order, so it is chosen by its bd_id; put "
                                      "the out_of_order_id on the descriptor that sends";
    for (BdView other : channel.bds)
      if (other.block != view.block && view.acquire && other.release &&
          view.acquire.getLock() == other.release.getLock())
        return view.acquire.emitOpError()
               << "waits for a lock that another descriptor of its out-of-order channel releases, "
                  "which never runs if this one's packet comes first; use another lock";
  }
  return success();
}

Check checkOnlySenderPads(const ChannelView &channel) {
  if (channel.channel.direction == DmaDirection::MM2S)
    return success();
  const auto adds = [](BdPadLayoutAttr pad) {
    return pad.getConstPadBefore() != 0 || pad.getConstPadAfter() != 0;
  };
  for (BdView view : channel.bds)
    if (view.bd &&
        llvm::any_of(view.bd.getPadDimensions().value_or(ArrayRef<BdPadLayoutAttr>()), adds))
      return view.bd.emitOpError() << "pads on " << channel.channel
                                   << ", but only an MM2S channel can; pad where the data leaves";
  return success();
}

Check checkChannels(Operation *program, TileKind kind) {
  const TileSpec &spec = deviceOf(program).spec(kind);
  std::optional<TileCoord> tile = coordOf(program->getOperand(0));
  for (const ChannelView &view : channelsOf(program))
    if (checkChannel(view.op, kind, view.channel) ||
        checkRange(view.op, "repeat_count", view.repeatCount, 0, spec.maxRepeat) ||
        checkPadValue(view.op, kind, view.channel.direction, view.padValue) ||
        checkOnlySenderPads(view) || (view.isOutOfOrder && checkOutOfOrder(view)) ||
        (tile && !spec.reachesNeighbours(view.channel.index) && checkStaysOnTile(view, *tile)))
      return failure();
  return success();
}

LogicalResult verifyProgram(Operation *program, TileKind kind) {
  if (checkTile(program, program->getOperand(0), kind))
    return failure();
  int64_t descriptors = 0;
  program->walk([&](DmaBdOp) { ++descriptors; });
  return failure(checkBlocks(program) ||
                 checkRange(program, "the number of descriptors", descriptors, 0,
                            deviceOf(program).spec(kind).bds) ||
                 checkChannels(program, kind));
}

} // namespace

LogicalResult MemOp::verifyRegions() { return verifyProgram(*this, TileKind::Core); }
LogicalResult MemTileDmaOp::verifyRegions() { return verifyProgram(*this, TileKind::Mem); }
LogicalResult ShimDmaOp::verifyRegions() { return verifyProgram(*this, TileKind::ShimNoc); }

LogicalResult DmaOp::verifyRegions() {
  for (Region &region : getBds()) {
    size_t descriptors = llvm::range_size(region.getOps<DmaBdOp>());
    size_t locks = llvm::range_size(region.getOps<UseLockOp>());
    if (descriptors != 1 || locks != 2)
      return emitOpError()
             << "needs one aie.dma_bd and two aie.use_lock in each region, but region "
             << region.getRegionNumber() << " has " << descriptors << " and " << locks;
    if (region.front().mightHaveTerminator())
      return region.front().back().emitOpError() << "cannot be inside an aie.dma";
    if (checkDescriptorBlock(region.front(), deviceOf(*this).isAie1()))
      return failure();
  }
  return success();
}

LogicalResult NextBdOp::verify() {
  if (isa<CoreOp>((*this)->getParentOp()))
    return emitOpError() << "joins descriptors, and cannot be inside a core";
  return success();
}

LogicalResult DmaBdPacketOp::verify() {
  return checkPacket(*this, PacketInfoAttr::get(getContext(), getPacketType(), getPacketId()));
}

LogicalResult ShimDmaAllocationOp::verify() {
  return failure(checkTile(*this, getTile(), {TileKind::ShimNoc, TileKind::ShimPl}) ||
                 checkRange(*this, "the channel", getChannelIndex(), 0, INT32_MAX) ||
                 checkPacket(*this, getPacketAttr()));
}

} // namespace tessera::aie
