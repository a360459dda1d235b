// Which fifos share memory, and the buffers and locks of each ring.
#include "FifoPlan.h"
#include "tessera/Dialect/Origin.h"

#include "llvm/ADT/StringSet.h"
#include "llvm/Support/FormatVariadic.h"

using namespace mlir;

namespace tessera {
namespace {

/// What no tile's descriptors, locks or stack of counters could serve.
constexpr int kMaxDepth = 1024;

InFlightDiagnostic errorAt(const FifoEnd &end) {
  return end.op().emitOpError() << "@" << end.op().getSymName() << " ";
}

class RingPlanner {
public:
  explicit RingPlanner(FifoPlan &plan) : plan(plan), device(deviceOf(plan.device)) {}

  LogicalResult run() {
    for (Fifo &fifo : plan.graph->fifos)
      if (failed(chooseTransport(fifo)))
        return failure();
    for (Fifo &fifo : plan.graph->fifos)
      for (FifoEnd *end : fifo.ends())
        if (!end->isStream() && !plan.ringOf.contains(end) && failed(planRing(*end)))
          return failure();
    return success();
  }

private:
  LogicalResult chooseTransport(Fifo &fifo) {
    for (FifoEnd *end : fifo.ends())
      if (!coordOf(end->tile))
        return errorAt(*end) << "has an end on " << describeTile(end->tile)
                             << "; run aie-place-tiles first";
    std::optional<TileCoord> delegate;
    if (fifo.delegateTile && !(delegate = coordOf(fifo.delegateTile)))
      return errorAt(fifo.producer)
             << "is allocated on an unplaced tile; run aie-place-tiles first";

    std::optional<TileCoord> home;
    if (fifo.mayShareMemory())
      home = sharedMemoryTile(device, *coordOf(fifo.producer.tile),
                              *coordOf(fifo.consumers[0].tile), delegate);
    if (home) {
      sharedHomes[&fifo] = *home;
      return success();
    }
    aie::TransportAttr transport = fifo.op.getTransportAttr();
    if (transport && transport.getKind() == FifoTransport::Cascade)
      return errorAt(fifo.producer) << "asks for the cascade transport, whose lowering no source "
                                       "confirms; use aie.cascade_flow, or the dma transport";
    bool wantsSharing = transport && transport.getKind() == FifoTransport::SharedMemory;
    bool isStranded =
        delegate && llvm::none_of(fifo.ends(), [&](FifoEnd *end) { return delegateOf(*end); });
    if ((wantsSharing || isStranded) && !fifo.streamSetting().empty())
      return errorAt(fifo.producer)
             << (wantsSharing ? "asks for shared memory" : "is allocated in shared memory")
             << ", but its " << fifo.streamSetting() << " needs a stream; remove one or the other";
    if (wantsSharing)
      return errorAt(fifo.producer) << "asks for shared memory, which needs one consumer on a "
                                       "neighbouring tile, and no link";
    if (isStranded)
      return errorAt(fifo.producer)
             << "is allocated on " << describeTile(fifo.delegateTile)
             << ", whose memory its ends cannot both reach; pick a tile next to both";
    plan.streamed.insert({&fifo, std::nullopt});
    return success();
  }

  /// A mem tile's DMA can work on buffers that the user has put next door.
  std::optional<TileCoord> delegateOf(const FifoEnd &end) const {
    Value tile = end.fifo->delegateTile;
    if (!tile || end.kind != TileKind::Mem || !device.dmaWindow(*coordOf(end.tile), *coordOf(tile)))
      return std::nullopt;
    return coordOf(tile);
  }

  /// The ends that use the same buffers as `first`, through links and shared memory.
  SmallVector<const FifoEnd *, 2> sharersOf(const FifoEnd &first) const {
    SetVector<const FifoEnd *> ends;
    ends.insert(&first);
    for (size_t index = 0; index < ends.size(); ++index) {
      const FifoEnd *end = ends[index];
      if (end->link) {
        ends.insert_range(end->link->inputs);
        ends.insert_range(end->link->outputs);
      }
      if (sharedHomes.contains(end->fifo))
        ends.insert_range(end->fifo->ends());
    }
    return {ends.begin(), ends.end()};
  }

  LogicalResult planRing(const FifoEnd &first) {
    Ring &ring = plan.rings.emplace_back();
    ring.users = sharersOf(first);
    const auto *shared = llvm::find_if(
        ring.users, [&](const FifoEnd *end) { return sharedHomes.contains(end->fifo); });
    if (shared != ring.users.end()) {
      ring.owner = &(*shared)->fifo->producer;
      ring.home = sharedHomes[ring.owner->fifo];
      ring.depth = ring.owner->op().getProducerDepth();
      ring.hasLocks = ring.depth > 0;
    } else {
      ring.owner = &first.owner();
      ring.home = *coordOf(first.tile);
      ring.depth = ring.owner->depth();
      ring.hasLocks = ring.owner->lockCount() > 0;
    }
    if (ring.depth > kMaxDepth)
      return errorAt(*ring.owner) << "needs " << ring.depth << " buffers, and the limit is "
                                  << kMaxDepth << "; use fewer, larger objects";

    const FifoEnd *allocated = nullptr;
    TileCoord storage = ring.home;
    for (const FifoEnd *end : ring.users) {
      plan.ringOf[end] = &ring;
      ring.weight = std::max(ring.weight, end->repeats());
      ring.hasLocks &= !end->op().getDisableSynchronization();
      std::optional<TileCoord> wanted = sharedHomes.contains(end->fifo) && end->fifo->delegateTile
                                            ? coordOf(end->fifo->delegateTile)
                                            : delegateOf(*end);
      if (wanted && allocated && wanted != storage)
        return errorAt(*end) << "is allocated on " << describeTile(end->fifo->delegateTile)
                             << ", but shares its buffers with @" << allocated->op().getSymName()
                             << ", which is allocated on "
                             << describeTile(allocated->fifo->delegateTile) << "; pick one tile";
      allocated = wanted ? end : allocated;
      storage = wanted.value_or(storage);
    }
    if (!isShim(ring.owner->kind))
      ring.bufferTiles.assign(ring.depth, storage);
    if (ring.owner->link)
      ring.segments = ring.owner->link->segments;
    else
      ring.segments = {{0, ring.owner->type().getNumElements()}};
    if (ring.owner->isProducer() && ring.owner->op().getInitValues())
      ring.initialValues = ring.owner->op().getInitValuesAttr().getValue();
    return checkLimits(ring);
  }

  LogicalResult checkLimits(const Ring &ring) const {
    for (const FifoEnd *end : ring.users) {
      if (end->isProducer() && end != ring.owner && end->op().getInitValues())
        return errorAt(*end) << "has initial values but no buffers of its own, since its link uses "
                             << "those of @" << ring.owner->op().getSymName();
      if (!plan.streamed.contains(end->fifo))
        continue;
      if (!device.dmaWindow(*coordOf(end->tile), ring.home))
        return errorAt(*end) << "is linked to a fifo whose buffers lie on another tile, out of the "
                             << "reach of the DMA of " << describeTile(end->tile);
      if (int bds = device.spec(end->kind).bds; end->usesDma() && end->descriptorCount() > bds)
        return errorAt(*end) << "needs " << end->descriptorCount() << " descriptors on "
                             << describeTile(end->tile) << ", which has " << bds
                             << "; lower its depth or its repeat_count";
    }
    if (device.isAie1() && ring.weight > 1)
      return errorAt(*ring.owner) << "has a repeat_count, which needs the counting locks of AIE2";
    int64_t peak = static_cast<int64_t>(ring.depth) * ring.weight;
    int limit = device.spec(ring.home).maxLockValue;
    if (!device.isAie1() && ring.hasLocks && peak > limit)
      return errorAt(*ring.owner) << "needs a lock that counts to " << peak << " (" << ring.depth
                                  << " buffers, each sent " << ring.weight << " times), but a lock "
                                  << "counts to " << limit << "; lower its depth or repeat_count";
    return success();
  }

  FifoPlan &plan;
  const Device &device;
  DenseMap<const Fifo *, TileCoord> sharedHomes;
};

void createRing(Ring &ring, StringRef prefix, bool isAie1, TileIndex &tiles, OpBuilder &builder) {
  Location loc = ring.owner->op().getLoc();
  StringRef fifo = ring.owner->op().getSymName();
  ring.buffers.assign(ring.owner->externalBuffers);
  for (auto [index, tile] : llvm::enumerate(ring.bufferTiles)) {
    auto buffer = aie::BufferOp::create(builder, loc, ring.owner->type(), tiles.find(tile),
                                        llvm::formatv("{0}_buff_{1}", prefix, index).str());
    setFifoOrigin(buffer, fifo, FifoPart::Object);
    if (index < ring.initialValues.size())
      buffer.setInitialValueAttr(cast<ElementsAttr>(ring.initialValues[index]));
    ring.buffers.push_back(buffer);
  }
  if (!ring.hasLocks)
    return;

  auto addLock = [&](FifoPart part, StringRef role, int index, int initial) {
    ring.locks.push_back(
        aie::LockOp::create(builder, loc, tiles.find(ring.home), initial,
                            llvm::formatv("{0}_{1}_{2}", prefix, role, index).str()));
    setFifoOrigin(ring.locks.back().getDefiningOp(), fifo, part);
  };
  int full = static_cast<int>(ring.initialValues.size());
  if (isAie1) {
    for (int index = 0; index < ring.depth; ++index)
      addLock(FifoPart::ObjectState, "lock", index, index < full);
    return;
  }
  for (int segment = 0; segment < static_cast<int>(ring.segments.size()); ++segment) {
    addLock(FifoPart::FreeCount, "prod_lock", segment, (ring.depth - full) * ring.weight);
    addLock(FifoPart::FilledCount, "cons_lock", segment, full * ring.weight);
  }
}

} // namespace

LogicalResult planRings(FifoPlan &plan) { return RingPlanner(plan).run(); }

void createRings(FifoPlan &plan) {
  TileIndex tiles(plan.device);
  for (const Ring &ring : plan.rings)
    for (TileCoord tile : llvm::concat<const TileCoord>(ArrayRef(ring.home), ring.bufferTiles))
      tiles.getOrCreate(tile, ring.owner->op().getLoc());
  auto builder = OpBuilder::atBlockBegin(plan.device.getBody());
  while (isa<aie::TileOp>(*builder.getInsertionPoint()))
    builder.setInsertionPointAfter(&*builder.getInsertionPoint());
  // Last fifo first, which gives the lock ids and addresses that MLIR-AIE's users are used to.
  llvm::StringSet<> prefixes;
  for (Ring &ring : llvm::reverse(plan.rings)) {
    // The second consumer of @a and the only one of @a_1 are both called a_1_cons.
    std::string prefix = ring.owner->name();
    while (!prefixes.insert(prefix).second)
      prefix += '_';
    createRing(ring, prefix, deviceOf(plan.device).isAie1(), tiles, builder);
  }
}

} // namespace tessera
