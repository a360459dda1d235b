// The rules of the ops that name a fifo.
#include "Checks.h"
#include "References.h"

#include "llvm/ADT/TypeSwitch.h"

using namespace mlir;

namespace tessera {
namespace {

/// Null after an error.
aie::ObjectFifoOp requireFifo(Operation *op, Attribute name, Symbols &symbols) {
  aie::ObjectFifoOp fifo = symbols.fifo(name);
  if (!fifo)
    std::ignore = reportWrongSymbol(op, name, symbols.local(name), "a fifo");
  return fifo;
}

std::optional<int> consumerOn(aie::ObjectFifoOp fifo, Value tile) {
  for (auto [index, consumer] : llvm::enumerate(fifo.getConsumerTiles()))
    if (isSameTile(consumer, tile))
      return static_cast<int>(index);
  return std::nullopt;
}

template <typename AccessOp>
LogicalResult verifyAccess(AccessOp op, Symbols &symbols) {
  if (auto endpoint =
          dyn_cast_or_null<aie::ObjectFifoCoreEndpointOp>(symbols.local(op.getObjFifoNameAttr())))
    return verifyPoolAccess(op, op.getPort(), endpoint, symbols);
  aie::ObjectFifoOp fifo = requireFifo(op, op.getObjFifoNameAttr(), symbols);
  if (!fifo)
    return failure();
  Value tile = op->template getParentOfType<aie::CoreOp>().getTile();
  bool produces = op.getPort() == FifoPort::Produce;
  if (produces ? !isSameTile(fifo.getProducerTile(), tile) : !consumerOn(fifo, tile))
    return op.emitOpError() << "runs on " << describeTile(tile) << ", which is not "
                            << (produces ? "the producer" : "a consumer") << " of "
                            << op.getObjFifoNameAttr();
  if constexpr (std::is_same_v<AccessOp, aie::ObjectFifoAcquireOp>) {
    MemRefType object = produces ? fifo.getProducerType() : fifo.getConsumerType();
    if (op.getType().getElementType() != object)
      return op.emitOpError() << "returns " << op.getType().getElementType()
                              << ", but the objects of " << op.getObjFifoNameAttr() << " are "
                              << object;
  }
  return success();
}

LogicalResult verifyAllocate(aie::ObjectFifoAllocateOp op, Symbols &symbols) {
  aie::ObjectFifoOp fifo = requireFifo(op, op.getObjFifoNameAttr(), symbols);
  if (!fifo || checkTile(op, op.getDelegateTile()))
    return failure();
  const std::pair<bool, StringRef> obstacles[] = {
      {fifo.getConsumerTiles().size() != 1, "several consumers"},
      {fifo.getVia_DMA(), "via_DMA"},
      {fifo.getRepeatCount().has_value(), "repeat_count"},
      {!fifo.getProducerDimensions().empty(), "dimensionsToStream"},
      {fifo.getAieStream().has_value(), "aie_stream"}};
  for (auto [isPresent, obstacle] : obstacles)
    if (isPresent)
      return op.emitOpError() << "needs a fifo that can share memory, but "
                              << op.getObjFifoNameAttr() << " has " << obstacle;
  return success();
}

Check checkLinkTile(aie::ObjectFifoLinkOp link, Value tile, Symbols &symbols) {
  bool isForward = !link.isJoin() && !link.isDistribute();
  for (Attribute name : link.getFifoIns()) {
    std::optional<int> consumer = consumerOn(symbols.fifo(name), tile);
    if (!consumer || (!isForward && *consumer != 0))
      return link.emitOpError() << "needs its inputs to end where its outputs start, but "
                                << describeTile(tile) << " is not "
                                << (isForward ? "a" : "the first") << " consumer of " << name;
  }
  for (Attribute name : link.getFifoOuts())
    if (Value producer = symbols.fifo(name).getProducerTile(); !isSameTile(producer, tile))
      return link.emitOpError() << "needs all its outputs to start on " << describeTile(tile)
                                << ", but " << name << " starts on " << describeTile(producer);
  if (isForward)
    return success();
  const ArrayAttr parts = link.isJoin() ? link.getFifoIns() : link.getFifoOuts();
  if (const int channels = deviceOf(link).spec(*kindOf(tile)).channels;
      std::cmp_greater(parts.size(), channels))
    return link.emitOpError() << "has " << parts.size() << " parts, but " << describeTile(tile)
                              << " has " << channels << " channels each way, and none for "
                              << parts[channels] << "; link in two steps";
  // Each segment needs a pair of counting locks.
  return failure(checkNotAie1(link) || checkTile(link, tile, {TileKind::Mem, TileKind::Core}));
}

/// The owner's pattern applies to each segment, from that segment's start.
Check checkPatternFitsSegments(aie::ObjectFifoLinkOp link, Symbols &symbols) {
  ArrayRef<aie::BdDimLayoutAttr> pattern =
      link.isJoin() ? symbols.fifo(link.getFifoOuts()[0]).getProducerDimensions()
                    : symbols.fifo(link.getFifoIns()[0]).getConsumerDimensions(0);
  int64_t last = 0;
  for (aie::BdDimLayoutAttr dimension : pattern)
    last = saturatingAdd(last,
                         lastIndex(int64_t{dimension.getSize()}, int64_t{dimension.getStride()}));
  int64_t shortest = *llvm::min_element(segmentLengths(link, symbols));
  if (!pattern.empty() && last >= shortest)
    return link.emitOpError() << "has a segment of " << shortest << " elements, but the "
                              << (link.isJoin() ? "output's dimensionsToStream"
                                                : "input's dimensionsFromStream")
                              << " reach element " << last << " of each segment";
  return success();
}

LogicalResult verifyLink(aie::ObjectFifoLinkOp link, Symbols &symbols) {
  for (ArrayAttr names : {link.getFifoIns(), link.getFifoOuts()})
    for (Attribute name : names)
      if (!requireFifo(link, name, symbols))
        return failure();
  aie::ObjectFifoOp first = symbols.fifo(link.getFifoOuts()[0]);
  if (checkLinkTile(link, first.getProducerTile(), symbols))
    return failure();
  for (Attribute name : link.getFifoOuts())
    if (int count = symbols.fifo(name).getRepeatCount().value_or(1);
        count != first.getRepeatCount().value_or(1))
      return link.emitOpError() << "needs one repeat_count on all its outputs, but has "
                                << first.getRepeatCount().value_or(1) << " and " << count;
  return failure((link.isJoin() || link.isDistribute()) && checkPatternFitsSegments(link, symbols));
}

} // namespace

SmallVector<int64_t> segmentLengths(aie::ObjectFifoLinkOp link, Symbols &symbols) {
  aie::ObjectFifoOp owner =
      symbols.fifo((link.isJoin() ? link.getFifoOuts() : link.getFifoIns())[0]);
  SmallVector<int64_t> lengths;
  int64_t end = owner.getProducerType().getNumElements();
  for (Attribute offset :
       llvm::reverse(link.isJoin() ? link.getSrcOffsets() : link.getDstOffsets())) {
    int64_t start = std::max<int64_t>(*constantOf(offset), 0);
    lengths.push_back(end - start);
    end = start;
  }
  std::ranges::reverse(lengths);
  return lengths;
}

LogicalResult verifyFifoUse(Operation *op, Symbols &symbols) {
  return llvm::TypeSwitch<Operation *, LogicalResult>(op)
      .Case<aie::ObjectFifoAcquireOp, aie::ObjectFifoReleaseOp>(
          [&](auto access) { return verifyAccess(access, symbols); })
      .Case([&](aie::ObjectFifoLinkOp link) { return verifyLink(link, symbols); })
      .Case([&](aie::ObjectFifoAllocateOp allocate) { return verifyAllocate(allocate, symbols); })
      .Case([&](aie::ObjectFifoRegisterExternalBuffersOp buffers) {
        return success(requireFifo(op, buffers.getObjFifoNameAttr(), symbols) != nullptr);
      })
      .Default([&](Operation *) { return verifyPoolUse(op, symbols); });
}

} // namespace tessera
