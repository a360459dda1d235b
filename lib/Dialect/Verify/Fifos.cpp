// The rules of FifoOps.td that need no other symbol.
#include "Checks.h"
#include "tessera/Dialect/FifoOps.h"

using namespace mlir;

namespace tessera::aie {
namespace {

bool isOnShim(Value tile) { return isShim(*kindOf(tile)); }

Check checkDepths(ObjectFifoOp fifo) {
  Attribute single = fifo.getElemNumber();
  auto list = dyn_cast<ArrayAttr>(single);
  if (list && list.size() != fifo->getNumOperands())
    return fifo.emitOpError() << "has " << list.size() << " depths, but needs "
                              << fifo->getNumOperands()
                              << ": the producer's, then one for each consumer";
  for (Attribute depth : list ? list.getValue() : ArrayRef(single))
    if (checkRange(fifo, "a depth", constantOf(depth).value_or(-1), 0, INT32_MAX))
      return failure();
  return success();
}

Check checkTypes(ObjectFifoOp fifo) {
  MemRefType produced = fifo.getProducerType();
  MemRefType consumed = fifo.getConsumerType();
  for (MemRefType type : {produced, consumed})
    if (!bytesOf(type))
      return fifo.emitOpError() << "needs objects of a static size that fits 64 bits, but has "
                                << type;
  if (!fifo.getConsumerElemTypeAttr())
    return success();
  if (produced.getElementType() != consumed.getElementType())
    return fifo.emitOpError() << "produces " << produced.getElementType() << " but consumes "
                              << consumed.getElementType();
  if (consumed.getNumElements() == 0 || produced.getNumElements() % consumed.getNumElements() != 0)
    return fifo.emitOpError() << "cannot divide objects of " << produced.getNumElements()
                              << " elements into objects of " << consumed.getNumElements();
  return success();
}

Check checkStartsFull(ObjectFifoOp fifo) {
  ArrayAttr values = fifo.getInitValuesAttr();
  if (!values)
    return success();
  if (std::cmp_not_equal(values.size(), fifo.getProducerDepth()))
    return fifo.emitOpError() << "has " << values.size() << " initial values for "
                              << fifo.getProducerDepth() << " producer buffers";
  return checkInitialValues(fifo, values, fifo.getProducerType());
}

/// The first of the settings that need a DMA and buffers at the producer, or an empty string.
StringRef producerDmaSetting(ObjectFifoOp fifo) {
  if (!fifo.getProducerDimensions().empty())
    return "dimensionsToStream";
  if (fifo.getInitValuesAttr())
    return "initial values";
  return fifo.getRepeatCountAttr() ? "repeat_count" : "";
}

Check checkShimEnds(ObjectFifoOp fifo) {
  if (StringRef setting = producerDmaSetting(fifo);
      !setting.empty() && isOnShim(fifo.getProducerTile()))
    return fifo.emitOpError() << "cannot have " << setting
                              << " with a shim producer; the runtime sequence programs that end";
  for (auto [index, tile] : llvm::enumerate(fifo.getConsumerTiles()))
    if (isOnShim(tile) && !fifo.getConsumerDimensions(static_cast<int>(index)).empty())
      return fifo.emitOpError()
             << "cannot have dimensionsFromStream on a shim consumer; the runtime "
                "sequence programs that end";
  return success();
}

Check checkStreamEnds(ObjectFifoOp fifo) {
  if (fifo.getAieStream().has_value() != fifo.getAieStreamPort().has_value())
    return fifo.emitOpError() << "needs both aie_stream and aie_stream_port, or neither";
  if (!fifo.getAieStream())
    return success();
  if (fifo.getConsumerTiles().size() != 1)
    return fifo.emitOpError() << "has a stream end, which allows one consumer, but has "
                              << fifo.getConsumerTiles().size();
  if (!fifo.getConsumerDimensions(0).empty())
    return fifo.emitOpError() << "cannot have dimensionsFromStream with a stream end";
  StringRef setting = fifo.getIterCountAttr() ? "iter_count" : producerDmaSetting(fifo);
  if (fifo.producerIsStream() && !setting.empty())
    return fifo.emitOpError() << "cannot have " << setting
                              << " with a producer that writes to the stream";
  return failure(
      (fifo.producerIsStream() && checkTile(fifo, fifo.getProducerTile(), TileKind::Core)) ||
      (fifo.consumerIsStream() && checkTile(fifo, fifo.getConsumerTiles()[0], TileKind::Core)));
}

Check checkPerConsumerLists(ObjectFifoOp fifo) {
  size_t consumers = fifo.getConsumerTiles().size();
  if (consumers == 0)
    return fifo.emitOpError() << "needs a consumer";
  BdDimLayoutArrayArrayAttr patterns = fifo.getDimensionsFromStreamPerConsumerAttr();
  if (patterns && !patterns.empty() && patterns.size() != consumers)
    return fifo.emitOpError() << "has " << patterns.size() << " access patterns for " << consumers
                              << " consumers";
  std::optional<ArrayRef<int32_t>> pins = fifo.getConsDmaChannels();
  if (!pins)
    return success();
  if (pins->size() != consumers)
    return fifo.emitOpError() << "has " << pins->size() << " cons_dma_channels for " << consumers
                              << " consumers";
  if (*llvm::min_element(*pins) < -1)
    return fifo.emitOpError() << "pins channel " << *llvm::min_element(*pins)
                              << "; write -1 to leave one open";
  return success();
}

Check checkChannelSettings(ObjectFifoOp fifo) {
  const auto counts = [&](Value tile) {
    return !isOnShim(tile) && deviceOf(fifo).spec(*kindOf(tile)).maxRepeat > 0;
  };
  if (fifo.getIterCountAttr() && llvm::none_of(fifo->getOperands(), counts))
    return fifo.emitOpError()
           << "has an iter_count, which needs an end on a mem tile or on a core tile of AIE2";
  if (fifo.getPadValue() != 0 && !fifo.getPadDimensionsAttr())
    return fifo.emitOpError() << "has a padValue but no padDimensions";
  return checkPadValue(fifo, TileKind::Mem, DmaDirection::MM2S, fifo.getPadValue());
}

Check checkOffsetCount(ObjectFifoLinkOp link, StringRef list, ArrayAttr offsets, size_t expected) {
  if (offsets.size() == expected)
    return success();
  return link.emitOpError() << "has " << offsets.size() << " " << list << " offsets, but this "
                            << (link.isJoin() ? "join" : "distribute") << " needs " << expected;
}

} // namespace

LogicalResult ObjectFifoOp::verify() {
  for (Value tile : getOperands())
    if (checkTile(*this, tile))
      return failure();
  TransportAttr transport = getTransportAttr();
  if (transport && transport.getKind() != FifoTransport::Dma &&
      (getVia_DMA() || transport.getPacket()))
    return emitOpError() << "has the transport " << stringifyFifoTransport(transport.getKind())
                         << ", which excludes via_DMA and packets";
  return failure(checkPerConsumerLists(*this) || checkDepths(*this) || checkTypes(*this) ||
                 checkStartsFull(*this) || checkShimEnds(*this) || checkStreamEnds(*this) ||
                 checkChannelSettings(*this) ||
                 (transport && checkPacket(*this, transport.getPacket())));
}

LogicalResult ObjectFifoLinkOp::verify() {
  if (getFifoIns().empty() || getFifoOuts().empty())
    return emitOpError() << "needs at least one input and one output";
  if (isJoin() && isDistribute())
    return emitOpError() << "cannot join and distribute at once; link through a fifo in between";
  if (isJoin() || isDistribute())
    return failure(
        checkOffsetCount(*this, "source", getSrcOffsets(), isJoin() ? getFifoIns().size() : 0) ||
        checkOffsetCount(*this, "destination", getDstOffsets(),
                         isJoin() ? 0 : getFifoOuts().size()));
  if (!getSrcOffsets().empty() && !getDstOffsets().empty())
    return emitOpError()
           << "forwards whole objects, so at most one list of offsets may have entries";
  return success();
}

LogicalResult ObjectFifoRegisterExternalBuffersOp::verify() {
  return checkTile(*this, getTile(), TileKind::ShimNoc);
}

LogicalResult ObjectFifoAcquireOp::verify() { return checkInside<CoreOp>(*this); }

LogicalResult ObjectFifoReleaseOp::verify() { return checkInside<CoreOp>(*this); }

LogicalResult ObjectFifoSubviewAccessOp::verify() {
  if (checkInside<CoreOp>(*this))
    return failure();
  auto acquire = getSubview().getDefiningOp<ObjectFifoAcquireOp>();
  if (!acquire || !acquire.getSizeAttr())
    return emitOpError() << "needs the result of an aie.objectfifo.acquire itself; pass objects, "
                            "not subviews, through loops and branches";
  MemRefType object = getSubview().getType().getElementType();
  if (getType() != object)
    return emitOpError() << "returns " << getType() << ", but the objects are " << object;
  return checkRange(*this, "the index", getIndex(), 0, acquire.getSize() - 1);
}

LogicalResult ObjectFifoRearmBindingOp::verify() {
  if (getHeadBdIds().has_value() != getRepeatCounts().has_value())
    return emitOpError() << "needs both head_bd_ids and repeat_counts, or neither";
  auto checkLength = [&](StringRef name, std::optional<ArrayRef<int32_t>> list,
                         ValueRange operands) {
    return list ? checkRange(*this, "the length of " + name, std::ssize(*list),
                             std::ssize(operands), std::ssize(operands))
                : Check(success());
  };
  if (checkLength("channel_dirs", getChannelDirs(), getChannelTiles()) ||
      checkLength("channel_indices", getChannelIndices(), getChannelTiles()) ||
      checkLength("head_bd_ids", getHeadBdIds(), getChannelTiles()) ||
      checkLength("repeat_counts", getRepeatCounts(), getChannelTiles()) ||
      checkLength("lock_inits", getLockInits(), getLocks()))
    return failure();
  for (auto [tile, direction] : llvm::zip(getChannelTiles(), getChannelDirs()))
    if (checkPlacedTile(*this, tile, {TileKind::Core, TileKind::Mem}) ||
        checkRange(*this, "a direction", direction, 0, 1))
      return failure();
  if (llvm::any_of(getLocks(), [](Value lock) { return !lock.getDefiningOp<LockOp>(); }))
    return emitOpError() << "takes only results of aie.lock as its locks";
  return success();
}

} // namespace tessera::aie
