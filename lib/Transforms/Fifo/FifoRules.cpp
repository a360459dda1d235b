#include "tessera/Transforms/Fifo/FifoRules.h"

#include "llvm/Support/FormatVariadic.h"

using namespace mlir;

namespace tessera {

aie::ObjectFifoOp FifoEnd::op() const { return fifo->op; }

std::string FifoEnd::name() const {
  if (isProducer())
    return op().getSymName().str();
  if (fifo->consumers.size() == 1)
    return (op().getSymName() + "_cons").str();
  return llvm::formatv("{0}_{1}_cons", op().getSymName(), *consumer);
}

MemRefType FifoEnd::type() const {
  return isProducer() ? op().getProducerType() : op().getConsumerType();
}

ArrayRef<aie::BdDimLayoutAttr> FifoEnd::dimensions() const {
  return isProducer() ? op().getProducerDimensions() : op().getConsumerDimensions(*consumer);
}

bool FifoEnd::isPadded() const {
  return isProducer() && kind == TileKind::Mem && !dimensions().empty() &&
         op().getPadDimensionsAttr() && !op().getPadDimensionsAttr().empty();
}

int FifoEnd::repeats() const { return isProducer() ? op().getRepeatCount().value_or(1) : 1; }

/// One end that stops bounds the whole fifo, and its receivers lose nothing by waiting for more.
bool FifoEnd::countsPasses() const {
  if (!op().getIterCount() || kind != TileKind::Core)
    return op().getIterCount() && kind == TileKind::Mem;
  return (isProducer() || isShim(fifo->producer.kind)) &&
         llvm::none_of(fifo->ends(), [](FifoEnd *end) { return end->kind == TileKind::Mem; });
}

bool FifoEnd::isStream() const {
  return isProducer() ? op().producerIsStream() : op().consumerIsStream();
}

bool FifoEnd::usesDma() const { return !isStream() && !(isShim(kind) && op().getPlio()); }

std::optional<int> FifoEnd::pinnedChannel() const {
  if (isProducer())
    return op().getProdDmaChannel();
  ArrayRef<int32_t> pins = op().getConsDmaChannels().value_or(ArrayRef<int32_t>());
  if (static_cast<size_t>(*consumer) >= pins.size() || pins[*consumer] < 0)
    return std::nullopt;
  return pins[*consumer];
}

const FifoEnd &FifoEnd::owner() const { return link ? *link->owner : *this; }

int FifoEnd::depth() const {
  if (isStream())
    return 0;
  if (isShim(kind))
    return static_cast<int>(externalBuffers.size());
  int declared = isProducer() ? op().getProducerDepth() : op().getConsumerDepth(*consumer);
  bool isExact = op().hasDepthPerEnd() || countsPasses() || (isProducer() && op().getInitValues());
  if (isExact || declared == 0 || largestAcquire == 0 || (declared == 1 && largestAcquire == 1))
    return declared;
  // One more than the core holds is all that the DMA can use, and designs count on that to fit.
  return std::min(largestAcquire, INT32_MAX - 1) + 1;
}

int FifoEnd::lockCount() const {
  bool isAie1 = deviceOf(op()).isAie1();
  // Initial values that are sent round after round are never refilled.
  bool isReplayed = isProducer() && !link && largestAcquire == 0 && op().getInitValues() &&
                    op().getIterCount() > 1;
  if (op().getDisableSynchronization() || isReplayed || !usesDma())
    return 0;
  if (isAie1)
    return depth();
  if (depth() == 0 && kind != TileKind::ShimNoc)
    return 0;
  return 2 * (link ? static_cast<int>(link->segments.size()) : 1);
}

int FifoEnd::descriptorCount() const {
  int64_t perPass = owner().depth() * std::ssize(segments());
  // A lone descriptor repeats by running again.
  int64_t runs = static_cast<int64_t>(repeats()) * op().getIterCount().value_or(1);
  if (perPass == 1 && (!op().getIterCount() || runs <= deviceOf(op()).spec(kind).maxRepeat + 1))
    return 1;
  return static_cast<int>(std::min<int64_t>(perPass * repeats(), INT32_MAX));
}

SmallVector<int> FifoEnd::segments() const {
  return link ? link->segmentsOf(*this) : SmallVector<int>{0};
}

SmallVector<FifoEnd *> Fifo::ends() {
  SmallVector<FifoEnd *> all{&producer};
  llvm::append_range(all, llvm::make_pointer_range(consumers));
  return all;
}

static bool permitsSharing(const FifoLink *link) {
  return !link || (link->segments.size() == 1 &&
                   link->inputs.front()->type() == link->outputs.front()->type());
}

StringRef Fifo::streamSetting() const {
  aie::ObjectFifoOp fifo = op;
  aie::TransportAttr transport = fifo.getTransportAttr();
  const std::pair<bool, StringRef> settings[] = {
      {fifo.getVia_DMA(), "via_DMA"},
      {transport && transport.getKind() != FifoTransport::SharedMemory, "transport"},
      {fifo.getPacket() || fifo.getPacketId(), "packet"},
      {fifo.getRepeatCount().has_value(), "repeat_count"},
      {fifo.getIterCount().has_value(), "iter_count"},
      {fifo.getAieStream().has_value(), "aie_stream"},
      {fifo.getConsumerElemType().has_value(), "consumer type"},
      {!producer.dimensions().empty(), "dimensionsToStream"},
      {!consumers.front().dimensions().empty(), "dimensionsFromStream"},
      {producer.pinnedChannel().has_value(), "prod_dma_channel"},
      {consumers.front().pinnedChannel().has_value(), "cons_dma_channels"}};
  for (auto [isPresent, name] : settings)
    if (isPresent)
      return name;
  return "";
}

bool Fifo::mayShareMemory() const {
  if (consumers.size() != 1 || isShim(producer.kind) || producer.kind != consumers[0].kind)
    return false;
  const FifoEnd &consumer = consumers[0];
  if (!streamSetting().empty())
    return false;
  if (!producer.link && !consumer.link)
    return true;
  return delegateTile && permitsSharing(producer.link) && permitsSharing(consumer.link);
}

SmallVector<int> FifoLink::segmentsOf(const FifoEnd &end) const {
  if (&end == owner || segments.size() == 1)
    return llvm::to_vector(llvm::seq<int>(static_cast<int>(segments.size())));
  ArrayRef<FifoEnd *> side = end.isProducer() ? outputs : inputs;
  return {static_cast<int>(llvm::find(side, &end) - side.begin())};
}

bool reachesMemory(const Device &device, TileCoord user, TileCoord owner) {
  return device.kindOf(user) == TileKind::Core ? device.coreWindow(user, owner).has_value()
                                               : device.dmaWindow(user, owner).has_value();
}

std::optional<TileCoord> sharedMemoryTile(const Device &device, TileCoord producer,
                                          TileCoord consumer, std::optional<TileCoord> delegate) {
  for (TileCoord home : {delegate.value_or(producer), delegate.value_or(consumer)})
    if (reachesMemory(device, producer, home) && reachesMemory(device, consumer, home))
      return home;
  return std::nullopt;
}

} // namespace tessera
