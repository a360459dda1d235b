// Where a runtime sequence names a fifo, it comes to name a shim allocation or a re-arm binding.
#include "FifoPlan.h"

#include "tessera/Dialect/NpuOps.h"
#include "tessera/Dialect/SequenceOps.h"

#include "llvm/ADT/TypeSwitch.h"

using namespace mlir;

namespace tessera {
namespace {

struct Reference {
  Operation *op = nullptr;
  StringAttr attribute;
  Fifo *fifo = nullptr;

  bool isReset() const { return isa<aiex::DmaChannelResetForOp>(op); }
};

SmallVector<Reference> referencesIn(const FifoPlan &plan) {
  SmallVector<Reference> references;
  aie::DeviceOp(plan.device).walk<WalkOrder::PreOrder>([&](Operation *op) {
    auto add = [&](StringAttr attribute, FlatSymbolRefAttr name) {
      if (Fifo *fifo = plan.graph->find(name.getAttr()))
        references.push_back({op, attribute, fifo});
    };
    TypeSwitch<Operation *>(op)
        .Case(
            [&](aiex::DmaMemcpyNdOp use) { add(use.getMetadataAttrName(), use.getMetadataAttr()); })
        .Case([&](aiex::DmaWaitOp use) { add(use.getSymbolAttrName(), use.getSymbolAttr()); })
        .Case<aiex::DmaConfigureTaskForOp, aiex::DmaStartBdChainForOp>(
            [&](auto use) { add(use.getAllocAttrName(), use.getAllocAttr()); })
        .Case([&](aiex::DmaChannelResetForOp use) {
          add(use.getObjfifoAttrName(), use.getObjfifoAttr());
        });
    return isa<aie::CoreOp>(op) ? WalkResult::skip() : WalkResult::advance();
  });
  return references;
}

const FifoEnd *firstShimEnd(Fifo &fifo) {
  for (const FifoEnd *end : fifo.ends())
    if (isShim(end->kind))
      return end;
  return nullptr;
}

/// The channels and the rings of a fifo that a reset starts afresh.
struct Resettable {
  SmallVector<const FifoEnd *> channels;
  SetVector<const Ring *> rings;

  Resettable(Fifo &fifo, const FifoPlan &plan) {
    for (const FifoEnd *end : fifo.ends()) {
      const Ring *ring = plan.ringOf.lookup(end);
      if (!ring || isShim(end->kind) || ring->depth == 0)
        continue;
      if (plan.streamed.contains(&fifo))
        channels.push_back(end);
      if (ring->hasLocks)
        rings.insert(ring);
    }
  }
};

StringAttr createRearmBinding(Fifo &fifo, const FifoPlan &plan, SymbolTable &symbols) {
  Resettable parts(fifo, plan);
  SmallVector<Value> tiles;
  SmallVector<Value> locks;
  SmallVector<int32_t> directions;
  SmallVector<int32_t> channels;
  SmallVector<int32_t> initialValues;
  for (const FifoEnd *end : parts.channels) {
    tiles.push_back(end->tile);
    directions.push_back(static_cast<int32_t>(end->direction()));
    channels.push_back(plan.portOf.lookup(end).channel);
  }
  for (const Ring *ring : parts.rings)
    for (Value lock : ring->locks) {
      locks.push_back(lock);
      initialValues.push_back(lock.getDefiningOp<aie::LockOp>().getInit().value_or(0));
    }
  OpBuilder builder(fifo.op.getContext());
  return symbols.insert(aie::ObjectFifoRearmBindingOp::create(
      builder, fifo.op.getLoc(), (fifo.op.getSymName() + "_rearm").str(), tiles, locks, directions,
      channels, initialValues, nullptr, nullptr));
}

/// A task takes its header from the allocation, but `dma_memcpy_nd` sends only its own, and the
/// author cannot know the id that the fifo got.
void addHeader(aiex::DmaMemcpyNdOp transfer, Fifo &fifo, const FifoPlan &plan) {
  std::optional<PacketHeader> header = plan.streamed.lookup(&fifo);
  if (header && isShim(fifo.producer.kind) && !transfer.getPacketAttr())
    transfer.setPacketAttr(
        aie::PacketInfoAttr::get(transfer.getContext(), header->type, header->id));
}

/// A packet with any other id than the fifo's would find no rule at its first switch.
LogicalResult checkHeaders(const Reference &reference, const FifoPlan &plan) {
  std::optional<PacketHeader> header = plan.streamed.lookup(reference.fifo);
  if (!header || !isShim(reference.fifo->producer.kind))
    return success();
  WalkResult result = reference.op->walk([&](Operation *op) -> WalkResult {
    std::optional<int> id;
    if (auto transfer = dyn_cast<aiex::DmaMemcpyNdOp>(op); transfer && transfer.getPacketAttr())
      id = transfer.getPacketAttr().getPktId();
    else if (isa<aie::DmaBdOp>(op))
      id = BdView::of(*op->getBlock()).packet.value_or(*header).id;
    if (id.value_or(header->id) == header->id)
      return WalkResult::advance();
    return op->emitOpError() << "sends packets with id " << *id << " into @"
                             << reference.fifo->op.getSymName() << ", which carries id "
                             << header->id << "; leave the header out, or set the fifo's packet_id";
  });
  return failure(result.wasInterrupted());
}

} // namespace

std::string allocationName(const FifoEnd &end) {
  return (&end == firstShimEnd(*end.fifo) ? end.op().getSymName().str() : end.name()) +
         "_shim_alloc";
}

LogicalResult checkSequenceReferences(const FifoPlan &plan) {
  for (const Reference &reference : referencesIn(plan)) {
    StringRef name = reference.fifo->op.getSymName();
    if (!reference.isReset() && !firstShimEnd(*reference.fifo))
      return reference.op->emitOpError()
             << "names @" << name << ", which has no end on a shim tile; a runtime sequence "
             << "can fill or drain only a fifo that has one";
    if (failed(checkHeaders(reference, plan)))
      return failure();
    if (!reference.isReset())
      continue;
    if (Resettable parts(*reference.fifo, plan); parts.channels.empty() && parts.rings.empty())
      return reference.op->emitOpError()
             << "names @" << name << ", which has no lock or channel off the shim to reset";
  }
  return success();
}

void redirectSequenceReferences(const FifoPlan &plan) {
  std::optional<SymbolTable> symbols;
  DenseMap<std::pair<Fifo *, int>, StringAttr> targets;
  for (const Reference &reference : referencesIn(plan)) {
    StringAttr &target = targets[{reference.fifo, reference.isReset()}];
    if (!target && reference.isReset())
      target = createRearmBinding(*reference.fifo, plan,
                                  symbols ? *symbols : symbols.emplace(plan.device));
    if (!target)
      target = StringAttr::get(reference.op->getContext(),
                               allocationName(*firstShimEnd(*reference.fifo)));
    reference.op->setAttr(reference.attribute, FlatSymbolRefAttr::get(target));
    if (auto transfer = dyn_cast<aiex::DmaMemcpyNdOp>(reference.op))
      addHeader(transfer, *reference.fifo, plan);
  }
}

} // namespace tessera
