#include "RingChannels.h"

#include "tessera/Dialect/Marks.h"

using namespace mlir;

namespace tessera {
namespace {

DmaDirection directionOf(const RingChannel &channel) {
  return channel.user.fills ? DmaDirection::S2MM : DmaDirection::MM2S;
}

template <typename StartOp>
void describeChannel(StartOp start, const RingChannel &channel) {
  if (const int repeats = channel.passes.value_or(1) - 1)
    start.setRepeatCount(repeats);
  if (channel.padValue)
    start.setPadValue(channel.padValue);
  start->setAttr(kFifoTag, channel.fifo);
}

/// Extends a program of `aie.dma` ops, and returns a block for each descriptor.
SmallVector<Block *> startInRegions(const RingChannel &channel, Region &program, size_t count) {
  auto inside = OpBuilder::atBlockTerminator(&program.front());
  auto dma = aie::DmaOp::create(inside, channel.loc, inside.getI1Type(), directionOf(channel),
                                channel.number, !channel.passes, 0, nullptr, 0, false, count);
  describeChannel(dma, channel);
  return llvm::map_to_vector(dma.getBds(), [](Region &bd) { return &bd.emplaceBlock(); });
}

/// A block with no terminator, which control reaches after the program's last start.
Block *openStartBlock(Region &program) {
  aie::DmaStartOp last;
  SmallPtrSet<Block *, 8> seen;
  Block *block = &program.front();
  for (; seen.insert(block).second && isa<aie::DmaStartOp>(block->back()); block = last.getChain())
    last = cast<aie::DmaStartOp>(block->back());
  if (last && !(isa<aie::EndOp>(block->front()) && block->hasOneUse())) {
    // The end block also ends a chain of descriptors.
    block = &program.emplaceBlock();
    last->setSuccessor(block, 1);
  } else {
    block->back().erase();
  }
  return block;
}

/// The same for a program of `aie.dma_start` ops.
SmallVector<Block *> startInBlocks(const RingChannel &channel, Region &program, size_t count) {
  OpBuilder inside(program.getContext());
  SmallVector<Block *> blocks;
  Block *start = openStartBlock(program);
  for (size_t index = 0; index < count; ++index)
    blocks.push_back(&program.emplaceBlock());
  const auto addEndBlock = [&] {
    inside.createBlock(&program, program.end());
    aie::EndOp::create(inside, channel.loc);
    return &program.back();
  };
  blocks.push_back(channel.passes ? addEndBlock() : blocks.front());
  for (size_t index = 0; index < count; ++index) {
    inside.setInsertionPointToEnd(blocks[index]);
    aie::NextBdOp::create(inside, channel.loc, blocks[index + 1]);
  }
  Block *rest = addEndBlock();
  inside.setInsertionPointToEnd(start);
  describeChannel(aie::DmaStartOp::create(inside, channel.loc, inside.getI1Type(),
                                          directionOf(channel), channel.number, 0, 0, false,
                                          channel.endpoint, blocks.front(), rest),
                  channel);
  blocks.pop_back();
  return blocks;
}

/// What one descriptor moves.
struct RingPart {
  int buffer = 0;
  int segment = 0;
};

struct LockPair {
  Value acquired;
  int acquireValue = 0;
  Value released;
  int releaseValue = 0;
};

LockPair locksFor(const RingUser &user, RingPart part, bool isAie1) {
  const RingParts &ring = user.ring;
  if (isAie1)
    return {ring.locks[part.buffer], !user.fills, ring.locks[part.buffer], user.fills};
  if (!user.fills)
    return {ring.fullLock(part.segment), 1, ring.emptyLock(part.segment), 1};
  return {ring.emptyLock(part.segment), ring.weight, ring.fullLock(part.segment), ring.weight};
}

void fillDescriptor(Block *block, const RingChannel &channel, RingPart part, bool isAie1) {
  auto inside = OpBuilder::atBlockBegin(block);
  const RingParts &ring = channel.user.ring;
  const BdLayoutPlan layout = channel.layoutOf(part.buffer, part.segment);
  const LockPair locks = ring.hasLocks ? locksFor(channel.user, part, isAie1) : LockPair{};
  if (ring.hasLocks)
    aie::UseLockOp::create(inside, channel.loc, locks.acquired,
                           isAie1 ? LockAction::Acquire : LockAction::AcquireGreaterEqual,
                           locks.acquireValue);
  auto bd =
      aie::DmaBdOp::create(inside, channel.loc, ring.buffers[part.buffer],
                           ring.segments[part.segment].offset, layout.length, layout.dimensions);
  if (!layout.padding.empty())
    bd.setPadDimensionsAttr(inside.getAttr<aie::BdPadLayoutArrayAttr>(layout.padding));
  bd.setPacketAttr(channel.packet);
  if (ring.hasLocks)
    aie::UseLockOp::create(inside, channel.loc, locks.released, LockAction::Release,
                           locks.releaseValue);
}

/// Whether the program stands before something that the channel would use.
bool precedesParts(Operation *program, const RingParts &ring) {
  return llvm::any_of(llvm::concat<const Value>(ring.buffers, ring.locks),
                      [&](Value part) { return program->isBeforeInBlock(part.getDefiningOp()); });
}

} // namespace

ChannelWriter::ChannelWriter(aie::DeviceOp device) : device(device) {
  for (Operation &op : *device.getBody()) {
    if (!isDmaProgram(&op))
      continue;
    if (const std::optional<TileCoord> tile = coordOf(op.getOperand(0)))
      placedPrograms.try_emplace(*tile, &op);
    else
      unplacedPrograms.try_emplace(op.getOperand(0), &op);
  }
}

Region &ChannelWriter::programFor(const RingChannel &channel) {
  const std::optional<TileCoord> coord = coordOf(channel.tile);
  Operation *&program = coord ? placedPrograms[*coord] : unplacedPrograms[channel.tile];
  // An `aie.dma` cannot name an endpoint, so such a channel needs a program of its own.
  if (program && !(channel.endpoint && !program->getRegion(0).getOps<aie::DmaOp>().empty())) {
    if (precedesParts(program, channel.user.ring))
      program->moveBefore(device.getBody()->getTerminator());
    return program->getRegion(0);
  }
  auto builder = OpBuilder::atBlockTerminator(device.getBody());
  const TileKind kind = *kindOf(channel.tile);
  if (kind == TileKind::Core)
    program = aie::MemOp::create(builder, channel.loc, builder.getIndexType(), channel.tile);
  else if (kind == TileKind::Mem)
    program = aie::MemTileDmaOp::create(builder, channel.loc, builder.getIndexType(), channel.tile);
  else
    program = aie::ShimDmaOp::create(builder, channel.loc, builder.getIndexType(), channel.tile);
  builder.setInsertionPointToEnd(&program->getRegion(0).emplaceBlock());
  aie::EndOp::create(builder, channel.loc);
  return program->getRegion(0);
}

void ChannelWriter::add(const RingChannel &channel) {
  SmallVector<RingPart> parts;
  for (int buffer = 0; buffer < channel.user.ring.depth; ++buffer)
    for (int segment : channel.user.segments)
      parts.append(channel.copies, {buffer, segment});
  Region &program = programFor(channel);
  const SmallVector<Block *> blocks = program.getOps<aie::DmaOp>().empty()
                                          ? startInBlocks(channel, program, parts.size())
                                          : startInRegions(channel, program, parts.size());
  for (auto [block, part] : llvm::zip(blocks, parts))
    fillDescriptor(block, channel, part, device.getTarget().isAie1());
}

} // namespace tessera
