// The flows, shim allocations and DMA programs of the fifos that do not share memory.
#include "FifoPlan.h"

#include "tessera/Dialect/Marks.h"
#include "tessera/Dialect/RoutingOps.h"

using namespace mlir;

namespace tessera {
namespace {

/// What one descriptor moves.
struct Transfer {
  int buffer = 0;
  int segment = 0;
};

SmallVector<Transfer> transfersOf(const FifoEnd &end, const Ring &ring) {
  int copies = end.descriptorCount() == 1 ? 1 : end.repeats();
  SmallVector<Transfer> transfers;
  for (int buffer = 0; buffer < ring.depth; ++buffer)
    for (int segment : end.segments())
      transfers.append(copies, {buffer, segment});
  return transfers;
}

/// How often the chain runs before it stops. Nothing if it goes round for ever.
std::optional<int> passesOf(const FifoEnd &end) {
  std::optional<int> rounds = end.op().getIterCount();
  if (!rounds || end.kind != TileKind::Mem)
    return std::nullopt;
  bool holdsRepeats = end.isProducer() && end.descriptorCount() > 1;
  int64_t passes = int64_t{*rounds} * (holdsRepeats ? 1 : end.op().getRepeatCount().value_or(1));
  // A receiver that cannot count that far loses nothing by waiting for more.
  if (passes > deviceOf(end.op()).spec(end.kind).maxRepeat + 1)
    return std::nullopt;
  return passes;
}

class StreamBuilder {
public:
  explicit StreamBuilder(const FifoPlan &plan)
      : plan(plan), isAie1(deviceOf(plan.device).isAie1()),
        builder(OpBuilder::atBlockTerminator(aie::DeviceOp(plan.device).getBody())) {
    for (Operation &op : *builder.getBlock())
      if (isDmaProgram(&op) && coordOf(op.getOperand(0)))
        programs.try_emplace(*coordOf(op.getOperand(0)), &op);
  }

  void add(Fifo &fifo, std::optional<PacketHeader> header) {
    if (header)
      addPacketFlow(fifo, header->id);
    else
      addFlows(fifo);
    auto packet = header ? builder.getAttr<aie::PacketInfoAttr>(header->type, header->id) : nullptr;
    for (const FifoEnd *end : fifo.ends()) {
      aie::PacketInfoAttr sent = end->isProducer() ? packet : nullptr;
      if (isShim(end->kind))
        addAllocation(*end, sent);
      if (end->usesDma() && plan.ringOf.lookup(end)->depth > 0)
        addChannel(*end, sent);
    }
  }

private:
  static void tag(Operation *op, const FifoEnd &end) {
    op->setAttr(kFifoTag, end.op().getSymNameAttr());
  }

  void addFlows(Fifo &fifo) {
    Port source = plan.portOf.lookup(&fifo.producer);
    for (const FifoEnd &consumer : fifo.consumers) {
      Port dest = plan.portOf.lookup(&consumer);
      tag(aie::FlowOp::create(builder, fifo.op.getLoc(), fifo.producer.tile, source.bundle,
                              source.channel, consumer.tile, dest.bundle, dest.channel),
          consumer);
    }
  }

  void addPacketFlow(Fifo &fifo, int id) {
    Location loc = fifo.op.getLoc();
    auto flow = aie::PacketFlowOp::create(builder, loc, id);
    tag(flow, fifo.producer);
    // A core's port would otherwise hand the kernel each header as if it were data.
    if (fifo.op.consumerIsStream())
      flow.setKeepPktHeader(false);
    auto inside = OpBuilder::atBlockTerminator(flow.getBody());
    for (const FifoEnd *end : fifo.ends()) {
      Port port = plan.portOf.lookup(end);
      if (end->isProducer())
        aie::PacketSourceOp::create(inside, loc, end->tile, port.bundle, port.channel);
      else
        aie::PacketDestOp::create(inside, loc, end->tile, port.bundle, port.channel);
    }
  }

  void addAllocation(const FifoEnd &end, aie::PacketInfoAttr packet) {
    auto allocation = aie::ShimDmaAllocationOp::create(
        builder, end.op().getLoc(), allocationName(end), end.tile,
        DmaChannel{end.direction(), plan.portOf.lookup(&end).channel});
    if (end.op().getPlio())
      allocation.setPlio(true);
    allocation.setPacketAttr(packet);
    tag(allocation, end);
  }

  Region &programFor(const FifoEnd &end) {
    Operation *&program = programs[*coordOf(end.tile)];
    if (!program) {
      Location loc = end.op().getLoc();
      if (end.kind == TileKind::Core)
        program = aie::MemOp::create(builder, loc, builder.getIndexType(), end.tile);
      else if (end.kind == TileKind::Mem)
        program = aie::MemTileDmaOp::create(builder, loc, builder.getIndexType(), end.tile);
      else
        program = aie::ShimDmaOp::create(builder, loc, builder.getIndexType(), end.tile);
      auto inside = OpBuilder::atBlockEnd(&program->getRegion(0).emplaceBlock());
      aie::EndOp::create(inside, loc);
    } else if (!end.externalBuffers.empty()) {
      program->moveBefore(builder.getBlock()->getTerminator());
    }
    return program->getRegion(0);
  }

  void addChannel(const FifoEnd &end, aie::PacketInfoAttr packet) {
    Region &program = programFor(end);
    SmallVector<Transfer> transfers = transfersOf(end, *plan.ringOf.lookup(&end));
    bool usesRegions = !program.getOps<aie::DmaOp>().empty();
    SmallVector<Block *> blocks = usesRegions ? startInRegions(end, program, transfers.size())
                                              : startInBlocks(end, program, transfers.size());
    for (auto [block, transfer] : llvm::zip(blocks, transfers)) {
      auto inside = OpBuilder::atBlockBegin(block);
      fillDescriptor(inside, end, transfer, packet);
    }
  }

  template <typename StartOp>
  void describeChannel(StartOp start, const FifoEnd &end) {
    if (int repeats = passesOf(end).value_or(1) - 1)
      start.setRepeatCount(repeats);
    if (end.isPadded() && end.op().getPadValue())
      start.setPadValue(end.op().getPadValue());
    tag(start, end);
  }

  /// Extends a program of `aie.dma` ops, and returns a block for each descriptor.
  SmallVector<Block *> startInRegions(const FifoEnd &end, Region &program, size_t count) {
    auto inside = OpBuilder::atBlockTerminator(&program.front());
    auto dma = aie::DmaOp::create(inside, end.op().getLoc(), inside.getI1Type(), end.direction(),
                                  plan.portOf.lookup(&end).channel, !passesOf(end), 0, nullptr, 0,
                                  false, count);
    describeChannel(dma, end);
    return llvm::map_to_vector(dma.getBds(), [](Region &bd) { return &bd.emplaceBlock(); });
  }

  /// The same for a program of `aie.dma_start` ops.
  SmallVector<Block *> startInBlocks(const FifoEnd &end, Region &program, size_t count) {
    Location loc = end.op().getLoc();
    OpBuilder inside(builder.getContext());
    SmallVector<Block *> blocks;
    Block *start = openStartBlock(program);
    for (size_t index = 0; index < count; ++index)
      blocks.push_back(&program.emplaceBlock());
    auto addEndBlock = [&] {
      inside.createBlock(&program, program.end());
      aie::EndOp::create(inside, loc);
      return &program.back();
    };
    blocks.push_back(passesOf(end) ? addEndBlock() : blocks.front());
    for (size_t index = 0; index < count; ++index) {
      inside.setInsertionPointToEnd(blocks[index]);
      aie::NextBdOp::create(inside, loc, blocks[index + 1]);
    }
    Block *rest = addEndBlock();
    inside.setInsertionPointToEnd(start);
    describeChannel(aie::DmaStartOp::create(inside, loc, inside.getI1Type(), end.direction(),
                                            plan.portOf.lookup(&end).channel, 0, 0, false,
                                            blocks.front(), rest),
                    end);
    blocks.pop_back();
    return blocks;
  }

  /// A block with no terminator, which control reaches after the program's last start.
  static Block *openStartBlock(Region &program) {
    aie::DmaStartOp last;
    SmallPtrSet<Block *, 8> seen;
    Block *block = &program.front();
    for (; seen.insert(block).second && isa<aie::DmaStartOp>(block->back());
         block = last.getChain())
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

  void fillDescriptor(OpBuilder &inside, const FifoEnd &end, Transfer transfer,
                      aie::PacketInfoAttr packet) const {
    const Ring &ring = *plan.ringOf.lookup(&end);
    Location loc = end.op().getLoc();
    Value buffer = ring.buffers[transfer.buffer];
    BdLayoutPlan layout = plan.layoutOf.lookup({&end, transfer.segment});
    if (isShim(end.kind))
      layout.length = cast<MemRefType>(buffer.getType()).getNumElements();

    LockPair locks = ring.hasLocks ? locksFor(ring, end, transfer) : LockPair{};
    if (ring.hasLocks)
      aie::UseLockOp::create(inside, loc, locks.acquired,
                             isAie1 ? LockAction::Acquire : LockAction::AcquireGreaterEqual,
                             locks.acquireValue);
    auto bd = aie::DmaBdOp::create(inside, loc, buffer, ring.segments[transfer.segment].offset,
                                   layout.length, layout.dimensions);
    if (!layout.padding.empty())
      bd.setPadDimensionsAttr(inside.getAttr<aie::BdPadLayoutArrayAttr>(layout.padding));
    bd.setPacketAttr(packet);
    if (ring.hasLocks)
      aie::UseLockOp::create(inside, loc, locks.released, LockAction::Release, locks.releaseValue);
  }

  struct LockPair {
    Value acquired;
    int acquireValue = 0;
    Value released;
    int releaseValue = 0;
  };

  LockPair locksFor(const Ring &ring, const FifoEnd &end, Transfer transfer) const {
    bool drains = end.isProducer();
    if (isAie1)
      return {ring.locks[transfer.buffer], drains, ring.locks[transfer.buffer], !drains};
    if (drains)
      return {ring.fullLock(transfer.segment), 1, ring.emptyLock(transfer.segment), 1};
    return {ring.emptyLock(transfer.segment), ring.weight, ring.fullLock(transfer.segment),
            ring.weight};
  }

  const FifoPlan &plan;
  bool isAie1;
  OpBuilder builder;
  DenseMap<TileCoord, Operation *> programs;
};

} // namespace

void createStreams(const FifoPlan &plan) {
  StreamBuilder builder(plan);
  for (const auto &[fifo, header] : plan.streamed)
    builder.add(*fifo, header);
}

} // namespace tessera
