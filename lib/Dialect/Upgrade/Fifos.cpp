// Older and newer spellings of object fifos.
#include "tessera/Dialect/FifoOps.h"

#include "Upgrader.h"
#include "tessera/Dialect/Queries.h"

using namespace mlir;

namespace tessera {
namespace {

bool reaches(const Device &device, TileCoord user, TileCoord owner) {
  if (device.kindOf(user) == TileKind::Core)
    return device.coreWindow(user, owner).has_value();
  return device.kindOf(user) == TileKind::Mem && device.dmaWindow(user, owner);
}

/// `via_shared_mem` had no effect on a fifo that went through DMAs.
bool canShareMemory(aie::ObjectFifoOp fifo) {
  if (fifo->getNumOperands() != 2 || fifo.getVia_DMA() || fifo.getRepeatCountAttr() ||
      !fifo.getProducerDimensions().empty() || !fifo.getConsumerDimensions(0).empty())
    return false;
  std::optional<TileCoord> producer = coordOf(fifo->getOperand(0));
  std::optional<TileCoord> consumer = coordOf(fifo->getOperand(1));
  const Device &device = deviceOf(fifo);
  return !producer || !consumer || reaches(device, *producer, *consumer) ||
         reaches(device, *consumer, *producer);
}

LogicalResult upgradeStorage(aie::ObjectFifoOp fifo) {
  if (int64_t extra = takeInteger(fifo, "memtile_repeat").value_or(0); extra != 0)
    fifo.setRepeatCount(static_cast<int32_t>(extra + 1));
  std::optional<int64_t> end = takeInteger(fifo, "via_shared_mem");
  if (!end)
    return success();
  if (*end != 0 && *end != 1)
    return fifo.emitOpError() << "has via_shared_mem = " << *end
                              << "; it is 0 for the producer's tile or 1 for the consumer's";
  if (canShareMemory(fifo) && fifo.getSymNameAttr()) {
    OpBuilder builder(fifo.getContext());
    builder.setInsertionPointAfter(fifo);
    aie::ObjectFifoAllocateOp::create(builder, fifo.getLoc(), fifo.getSymName(),
                                      fifo->getOperand(static_cast<unsigned>(*end)));
  }
  return success();
}

/// Turns `prod_port` and `cons_ports` into channel pins and stream ends.
LogicalResult upgradePorts(aie::ObjectFifoOp fifo) {
  Attribute producer = fifo->removeDiscardableAttr("prod_port");
  Attribute consumers = fifo->removeDiscardableAttr("cons_ports");
  SmallVector<Attribute> ends{producer};
  if (auto list = dyn_cast_or_null<ArrayAttr>(consumers))
    llvm::append_range(ends, list);
  if (consumers && ends.size() != fifo->getNumOperands())
    return fifo.emitOpError() << "needs one entry in cons_ports for each consumer";

  SmallVector<int32_t> pins(ends.size(), -1);
  for (auto [index, end] : llvm::enumerate(ends)) {
    if (!end)
      continue;
    auto port = dyn_cast<aie::EndPortAttr>(end);
    if (!port || (port.getBundle() != Bundle::DMA && port.getBundle() != Bundle::Core))
      return fifo.emitOpError() << "has the port " << end
                                << "; write #aie.end_port<DMA : N> or #aie.end_port<Core : N>";
    if (port.getBundle() == Bundle::DMA) {
      pins[index] = port.getChannel();
      continue;
    }
    if (fifo.getAieStreamPort().value_or(port.getChannel()) != port.getChannel())
      return fifo.emitOpError() << "needs the same Core port at both ends";
    fifo.setAieStream(index == 0 ? 0 : fifo.producerIsStream() ? 2 : 1);
    fifo.setAieStreamPort(port.getChannel());
  }
  if (pins.front() != -1)
    fifo.setProdDmaChannel(pins.front());
  if (llvm::any_of(llvm::drop_begin(pins), [](int32_t pin) { return pin != -1; }))
    fifo.setConsDmaChannels(ArrayRef(pins).drop_front());
  return success();
}

void upgradeTransport(aie::ObjectFifoOp fifo) {
  aie::TransportAttr transport = fifo.getTransportAttr();
  if (!transport || transport.getKind() != FifoTransport::Dma)
    return;
  fifo.setVia_DMA(true);
  if (!transport.getPacket())
    fifo.removeTransportAttr();
}

/// Without offsets, the segments of a join or distribute follow each other, one object each.
ArrayAttr consecutiveOffsets(aie::ObjectFifoLinkOp link, ArrayAttr names, Upgrader &upgrader) {
  SmallVector<int64_t> offsets;
  int64_t next = 0;
  for (Attribute name : names &&names.size() > 1 ? names.getValue() : ArrayRef<Attribute>()) {
    offsets.push_back(next);
    auto fifo = dyn_cast_or_null<aie::ObjectFifoOp>(upgrader.lookup(link, name));
    if (fifo && fifo.getElemTypeAttr() && bytesOf(fifo.getProducerType()))
      next += fifo.getProducerType().getNumElements();
  }
  return Builder(link).getI64ArrayAttr(offsets);
}

void upgradeLink(aie::ObjectFifoLinkOp link, Upgrader &upgrader) {
  const ArrayAttr inputs = link.getFifoInsAttr(), outputs = link.getFifoOutsAttr();
  if (!link.getSrcOffsetsAttr() && !link.getDstOffsetsAttr()) {
    link.setSrcOffsetsAttr(consecutiveOffsets(link, inputs, upgrader));
    link.setDstOffsetsAttr(consecutiveOffsets(link, outputs, upgrader));
  }
  if (!inputs || !outputs || inputs.size() != 1 || outputs.size() != 1)
    return;
  // Programs that distribute to a varying number of fifos gave a single one the offsets of all.
  const auto firstOf = [&](ArrayAttr offsets) {
    return offsets ? ArrayAttr::get(link.getContext(), offsets.getValue().take_front()) : offsets;
  };
  link.setSrcOffsetsAttr(firstOf(link.getSrcOffsetsAttr()));
  link.setDstOffsetsAttr(firstOf(link.getDstOffsetsAttr()));
}

/// An access to a pool leaves its port to the endpoint that it names.
LogicalResult addPort(Operation *access, Upgrader &upgrader) {
  const Attribute name = access->getAttr("objFifo_name");
  if (!name || access->getAttr("port"))
    return success();
  auto endpoint = dyn_cast_or_null<aie::ObjectFifoCoreEndpointOp>(upgrader.lookup(access, name));
  if (!endpoint || !endpoint.getRoleAttr())
    return access->emitOpError() << "needs a port, Produce or Consume, since " << name
                                 << " is no aie.objectfifo.core_endpoint";
  access->setAttr("port", endpoint.getRoleAttr());
  return success();
}

/// Late 2026 returns the objects themselves.
LogicalResult upgradeAcquire(aie::ObjectFifoAcquireOp acquire) {
  if (!acquire.getSizeAttr() || !acquire.getPortAttr() || !acquire.getObjFifoNameAttr() ||
      acquire->getNumResults() == 0)
    return success();
  auto object = dyn_cast<MemRefType>(acquire->getResult(0).getType());
  if (!object) {
    // Early 2025 allowed an acquire of nothing.
    if (acquire.getSize() == 0 && acquire->use_empty())
      acquire.erase();
    return success();
  }
  if (std::cmp_not_equal(acquire->getNumResults(), acquire.getSize()) ||
      !llvm::all_equal(acquire->getResultTypes()))
    return acquire.emitOpError() << "acquires " << acquire.getSize()
                                 << " objects, so it needs that many results of one type";
  OpBuilder builder(acquire);
  auto view = aie::ObjectFifoAcquireOp::create(
      builder, acquire.getLoc(), aie::ObjectFifoSubviewType::get(object), acquire.getPortAttr(),
      acquire.getObjFifoNameAttr(), acquire.getSizeAttr());
  view->setDiscardableAttrs(acquire->getDiscardableAttrDictionary());
  for (OpResult result : acquire->getResults())
    result.replaceAllUsesWith(aie::ObjectFifoSubviewAccessOp::create(
        builder, acquire.getLoc(), object, view, static_cast<int32_t>(result.getResultNumber())));
  acquire.erase();
  return success();
}

} // namespace

LogicalResult Upgrader::upgradeFifo(Operation *op) {
  if (auto fifo = dyn_cast<aie::ObjectFifoOp>(op)) {
    upgradeTransport(fifo);
    return success(succeeded(upgradePorts(fifo)) && succeeded(upgradeStorage(fifo)));
  }
  if (isa<aie::ObjectFifoAcquireOp, aie::ObjectFifoReleaseOp>(op) && failed(addPort(op, *this)))
    return failure();
  if (auto acquire = dyn_cast<aie::ObjectFifoAcquireOp>(op))
    return upgradeAcquire(acquire);
  if (auto link = dyn_cast<aie::ObjectFifoLinkOp>(op))
    upgradeLink(link, *this);
  return success();
}

} // namespace tessera
