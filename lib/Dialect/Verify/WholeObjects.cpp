// A sequence that stops in the middle of a fifo's object leaves a descriptor waiting, and the next
// launch continues it. This finds that wherever the amount is known.
#include "Checks.h"
#include "References.h"
#include "tessera/Dialect/SequenceOps.h"

#include "llvm/ADT/MapVector.h"

using namespace mlir;

namespace tessera {
namespace {

/// The descriptors that one end of a fifo cycles through.
struct Cycle {
  SmallVector<int64_t> segmentBits;
  int64_t repeats = 1; ///< Of each segment, before the next.

  bool endsAt(int64_t bits) const {
    int64_t period = 0;
    for (int64_t segment : segmentBits) {
      if (segment <= 0)
        return true;
      period = saturatingAdd(period, saturatingMultiply(segment, repeats));
    }
    bits %= period;
    for (int64_t segment : segmentBits) {
      if (bits < saturatingMultiply(segment, repeats))
        return bits % segment == 0;
      bits -= segment * repeats;
    }
    return true;
  }
};

int64_t objectBits(MemRefType type) { return type.getNumElements() * elementBits(type); }

/// The bits that a task moves in all its starts, or nothing if that is not static.
std::optional<int64_t> bitsMovedBy(aiex::DmaConfigureTaskForOp task) {
  if (!isa<aie::RuntimeSequenceOp>(task->getParentOp()) || task.getRepeatCountVal() ||
      task.getBody().empty())
    return std::nullopt;
  int64_t starts = 0;
  for (Operation *user : task->getUsers()) {
    if (isa<aiex::DmaAwaitTaskOp, aiex::DmaFreeTaskOp>(user))
      continue;
    auto start = dyn_cast<aiex::DmaStartTaskOp>(user);
    if (!start || start->getBlock() != task->getBlock() || start.getRepeatCountVal() ||
        start.getRepeatCountAttr() || start.getRepeatParameterAttr() ||
        start.getRepeatStateTableIdxAttr())
      return std::nullopt;
    ++starts;
  }
  SmallVector<BdView> chain = chainFrom(task.getBody().front());
  if (!chain.empty() && chain.back().next)
    return std::nullopt;
  int64_t bits = 0;
  for (BdView &view : chain) {
    std::optional<int64_t> length = view.bd.getConstantLen();
    if (!length || *length < 0 || view.bd.getLengthUnitAttr() || view.bd.getNextBdIdAttr() ||
        view.bd.getIterationAttr())
      return std::nullopt;
    bits = saturatingAdd(bits, saturatingMultiply(*length, elementBits(view.bd.getBufferType())));
  }
  return saturatingMultiply(bits,
                            starts * std::max(int64_t{task.getRepeatCount()} + 1, int64_t{1}));
}

/// With compression on, the two sides of a stream count different numbers of bytes. A core can turn
/// it on too, once a write has given it the processor bus.
template <typename WriteOp>
bool mayCompress(WriteOp write) {
  std::optional<int64_t> address = constantOf(write.getAddress());
  auto value = static_cast<uint32_t>(constantOf(write.getValue()).value_or(-1));
  if (!address || write.getBufferAttr())
    return false;
  const Device &device = deviceOf(write);
  TileOffset place = device.splitAddress(static_cast<uint32_t>(*address));
  if (write.getColumn() && write.getRow())
    place.tile = {*write.getColumn(), *write.getRow()};
  if (!device.contains(place.tile))
    return false;
  const TileSpec &spec = device.spec(place.tile);
  if (spec.processorBus != 0 && place.offset == spec.processorBus)
    return value != 0;
  return fields::channel_control::kCompression.get(value) != 0 &&
         llvm::any_of(llvm::seq(spec.channels), [&](int index) {
           return place.offset == spec.controlOffset({DmaDirection::S2MM, index}) ||
                  place.offset == spec.controlOffset({DmaDirection::MM2S, index});
         });
}

/// The fifo that `op` moves an unknown amount through, or null.
Attribute fifoOfOtherTransfer(Operation *op) {
  if (auto copy = dyn_cast<aiex::DmaMemcpyNdOp>(op))
    return copy.getMetadataAttr();
  if (auto chain = dyn_cast<aiex::DmaStartBdChainForOp>(op))
    return chain.getAllocAttr();
  auto reset = dyn_cast<aiex::DmaChannelResetForOp>(op);
  return reset ? reset.getObjfifoAttr() : nullptr;
}

class WholeObjectChecker {
public:
  WholeObjectChecker(aie::DeviceOp device, Symbols &symbols) : symbols(symbols) {
    for (auto link : device.getOps<aie::ObjectFifoLinkOp>())
      for (ArrayAttr names : {link.getFifoIns(), link.getFifoOuts()})
        for (Attribute name : names)
          linksOf[name].push_back(link);
  }

  LogicalResult check(aie::RuntimeSequenceOp sequence) {
    llvm::MapVector<Attribute, Traffic> traffic;
    bool compresses = false;
    sequence.walk([&](Operation *op) {
      if (auto task = dyn_cast<aiex::DmaConfigureTaskForOp>(op))
        traffic[task.getAllocAttr()].add(task);
      else if (Attribute fifo = fifoOfOtherTransfer(op))
        traffic[fifo].isKnown = false;
      else if (auto write = dyn_cast<aiex::Write32Op>(op))
        compresses |= mayCompress(write);
      else if (auto masked = dyn_cast<aiex::MaskWrite32Op>(op))
        compresses |= mayCompress(masked);
    });
    for (auto &[name, moved] : traffic)
      if (!compresses && moved.isKnown && moved.first && failed(checkFifo(name, moved)))
        return failure();
    return success();
  }

private:
  struct Traffic {
    int64_t bits = 0;
    bool isKnown = true;
    Operation *first = nullptr; ///< The first task that moves data.

    void add(aiex::DmaConfigureTaskForOp task) {
      std::optional<int64_t> more = bitsMovedBy(task);
      bits = saturatingAdd(bits, more.value_or(0));
      isKnown &= more && bits != INT64_MAX;
      if (!first && bits != 0)
        first = task;
    }
  };

  Cycle cycleAt(aie::ObjectFifoLinkOp link, Attribute name, bool isOutput) {
    aie::ObjectFifoOp input = symbols.fifo(link.getFifoIns()[0]);
    aie::ObjectFifoOp output = symbols.fifo(link.getFifoOuts()[0]);
    Cycle cycle{.repeats = isOutput ? output.getRepeatCount().value_or(1) : 1};
    if (!link.isJoin() && !link.isDistribute()) {
      bool isLarger =
          output.getProducerType().getNumElements() > input.getProducerType().getNumElements();
      bool outputOwns = output.getInitValuesAttr() || (isLarger && !output.getPadDimensionsAttr());
      cycle.segmentBits = {objectBits((outputOwns ? output : input).getProducerType())};
      return cycle;
    }
    bool isOwner = isOutput == link.isJoin();
    int64_t bits = elementBits((link.isJoin() ? output : input).getProducerType());
    for (auto [small, length] : llvm::zip(link.isJoin() ? link.getFifoIns() : link.getFifoOuts(),
                                          segmentLengths(link, symbols)))
      if (isOwner || small == name)
        cycle.segmentBits.push_back(saturatingMultiply(length, bits));
    return cycle;
  }

  SmallVector<Cycle> cyclesOfEnd(Attribute name, aie::ObjectFifoOp fifo, OpOperand &end) {
    bool isProducer = end.getOperandNumber() == 0;
    SmallVector<Cycle> cycles;
    for (aie::ObjectFifoLinkOp link : linksOf.lookup(name))
      if (llvm::is_contained(isProducer ? link.getFifoOuts() : link.getFifoIns(), name) &&
          isSameTile(symbols.fifo(link.getFifoOuts()[0]).getProducerTile(), end.get()))
        cycles.push_back(cycleAt(link, name, isProducer));
    if (cycles.empty())
      cycles.push_back(
          {{objectBits(isProducer ? fifo.getProducerType() : fifo.getConsumerType())}});
    return cycles;
  }

  LogicalResult checkFifo(Attribute name, const Traffic &moved) {
    aie::ObjectFifoOp fifo = symbols.fifo(name);
    if (!fifo || fifo.getPadDimensionsAttr() || fifo.getAieStreamAttr())
      return success();
    for (OpOperand &end : fifo->getOpOperands()) {
      if (isShim(*kindOf(end.get())))
        continue;
      for (const Cycle &cycle : cyclesOfEnd(name, fifo, end))
        if (!cycle.endsAt(moved.bits))
          return moved.first->emitOpError()
                 << "and the other tasks of its sequence move " << moved.bits / 8
                 << " bytes through " << name << ", which is not a whole number of transfers on "
                 << describeTile(end.get())
                 << ", so the last would wait for the rest; that end moves "
                 << llvm::map_to_vector(cycle.segmentBits, [](int64_t bits) { return bits / 8; })
                 << " bytes at a time";
    }
    return success();
  }

  Symbols &symbols;
  llvm::DenseMap<Attribute, SmallVector<aie::ObjectFifoLinkOp, 2>> linksOf;
};

} // namespace

LogicalResult verifyWholeObjects(aie::DeviceOp device, Symbols &symbols) {
  WholeObjectChecker checker(device, symbols);
  for (auto sequence : device.getOps<aie::RuntimeSequenceOp>())
    if (failed(checker.check(sequence)))
      return failure();
  return success();
}

} // namespace tessera
