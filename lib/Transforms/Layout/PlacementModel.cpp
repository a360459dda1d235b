#include "PlacementModel.h"

#include "tessera/Analysis/CoreFootprint.h"
#include "tessera/Dialect/NpuOps.h"
#include "tessera/Dialect/SequenceOps.h"
#include "tessera/Dialect/TileUses.h"
#include "tessera/Transforms/Fifo/FifoRules.h"

#include "llvm/ADT/TypeSwitch.h"

#include <map>
#include <set>

using namespace mlir;

namespace tessera {
namespace {

using TieKind = PlacementProblem::TieKind;

/// Things that a tile has once. A port's side, bundle and channel, or an id, completes the name.
enum class Unique : uint8_t {
  Port,
  Lock,
  Descriptor,
  Page,
  Switchbox,
  ShimMux,
  Trace,
  FifoConsumer,
  LogicalTile
};
/// Logical tiles whose buffers have given addresses in the same page stay apart.
constexpr int kPageBytes = 4096;

class ModelBuilder {
public:
  explicit ModelBuilder(aie::DeviceOp device)
      : device(device), target(device.getTarget()), meter(device) {
    model.problem.device = &target;
  }

  void addTiles(const DenseSet<TileCoord> &pinned, bool mayMerge);
  void addPorts();
  void addOp(Operation *op);
  void addFifo(Fifo &fifo);
  void addTransferIds(const FifoGraph &graph);

  PlacementModel model;

private:
  /// Nothing for a value that is not a tile.
  std::optional<int> nodeOf(Value tile) const {
    auto found = nodes.find(tile);
    return found == nodes.end() ? std::nullopt : std::optional(found->second);
  }
  bool isFree(Value tile) const { return tile.getDefiningOp<aie::LogicalTileOp>(); }
  int holderOf(Operation *op);
  void claim(Operation *holder, Value tile, const Demand &demand);
  /// Returns whether the tile did not have it yet.
  bool reserve(Value tile, Unique what, int a = 0, int b = 0, int c = 0);
  bool reservePort(Value tile, PortSide side, Port port) {
    return reserve(tile, Unique::Port, static_cast<int>(side), static_cast<int>(port.bundle),
                   port.channel);
  }
  void tie(Operation *holder, TieKind kind, Value from, Value to);
  void addNet(ValueRange tiles);

  void addBuffer(aie::BufferOp buffer);
  void addUsers(Operation *bufferOrLock);
  void addDmaProgram(Operation *program);
  void addRoute(aie::RouteOp route);
  void addTraceEgress(aie::TraceHostConfigOp host);
  Demand ringDemand(const FifoEnd &end, int64_t depth, int locks) const;
  Demand streamedDemand(const FifoEnd &end);

  aie::DeviceOp device;
  const Device &target;
  FootprintMeter meter;
  SymbolTableCollection symbols;
  DenseMap<Value, int> nodes;
  DenseMap<Operation *, int> holders;
  std::map<std::tuple<Unique, int, int, int>, int> uniqueBits;
  std::set<std::tuple<TieKind, int, int>> ties;
  bool hasTraceEgress = false;
};

} // namespace

void ModelBuilder::addTiles(const DenseSet<TileCoord> &pinned, bool mayMerge) {
  DenseMap<TileCoord, int> nodeAt;
  auto add = [&](Operation *op, const PlacementProblem::Node &node) {
    model.problem.nodes.push_back(node);
    model.tiles.push_back(op);
    return static_cast<int>(model.tiles.size()) - 1;
  };
  device.walk([&](Operation *op) {
    bool isLogical = true;
    if (auto logical = dyn_cast<aie::LogicalTileOp>(op)) {
      nodes[logical] = add(op, {logical.getTileType(), logical.getCol(), logical.getRow()});
    } else if (auto tile = dyn_cast<aie::TileOp>(op)) {
      TileCoord at = tile.getCoord();
      isLogical = pinned.contains(at);
      if (!isLogical && op->use_empty())
        return;
      if (!nodeAt.contains(at))
        nodeAt[at] = add(op, {target.kindOf(at), at.col, at.row, {}, isLogical});
      nodes[tile] = nodeAt[at];
    } else {
      return;
    }
    if (isLogical && !mayMerge)
      reserve(op->getResult(0), Unique::LogicalTile);
  });
}

int ModelBuilder::holderOf(Operation *op) {
  auto [at, isNew] = holders.try_emplace(op, model.holders.size());
  if (isNew)
    model.holders.push_back(op);
  return at->second;
}

void ModelBuilder::claim(Operation *holder, Value tile, const Demand &demand) {
  if (std::optional<int> node = nodeOf(tile))
    model.problem.claims.push_back({*node, demand, holderOf(holder)});
}

bool ModelBuilder::reserve(Value tile, Unique what, int a, int b, int c) {
  std::optional<int> node = nodeOf(tile);
  if (!node)
    return false;
  int bit = uniqueBits.try_emplace({what, a, b, c}, uniqueBits.size()).first->second;
  llvm::BitVector &bits = model.problem.nodes[*node].exclusive;
  bits.resize(uniqueBits.size());
  bool isNew = !bits.test(bit);
  bits.set(bit);
  return isNew;
}

void ModelBuilder::tie(Operation *holder, TieKind kind, Value from, Value to) {
  std::optional<int> a = nodeOf(from);
  std::optional<int> b = nodeOf(to);
  if (!a || !b || (a == b && kind != TieKind::Cascade) || !ties.emplace(kind, *a, *b).second)
    return;
  model.problem.ties.push_back({kind, *a, *b, holderOf(holder)});
  model.problem.nets.push_back({*a, *b});
}

void ModelBuilder::addNet(ValueRange tiles) {
  PlacementProblem::Net net;
  for (Value tile : tiles)
    if (std::optional<int> node = nodeOf(tile))
      net.push_back(*node);
  if (net.size() > 1)
    model.problem.nets.push_back(net);
}

void ModelBuilder::addPorts() {
  for (const PortUse &use : portUsesOf(device)) {
    bool isNew = !use.channel || reservePort(use.tile, use.side, {use.bundle, *use.channel});
    if (isNew && use.bundle == Bundle::DMA)
      claim(use.op, use.tile, Demand::of(channelsOf(directionOf(use.side)), 1));
  }
}

void ModelBuilder::addUsers(Operation *bufferOrLock) {
  for (Operation *user : bufferOrLock->getUsers()) {
    Operation *program = device.getBody()->findAncestorOpInBlock(*user);
    if (isa<aie::CoreOp>(program) || isDmaProgram(program))
      tie(bufferOrLock, TieKind::Reach, program->getOperand(0), bufferOrLock->getOperand(0));
  }
}

void ModelBuilder::addBuffer(aie::BufferOp buffer) {
  std::optional<TileKind> kind = kindOf(buffer.getTile());
  if (!kind)
    return;
  const TileSpec &spec = target.spec(*kind);
  int64_t bytes = std::min<int64_t>(bytesOf(buffer.getType()).value_or(0), INT32_MAX);
  if (std::optional<int> address = buffer.getAddress()) {
    int64_t end = std::min<int64_t>(*address + bytes, spec.memoryBytes);
    for (int page = std::max(0, *address) / kPageBytes; page * kPageBytes < end; ++page)
      reserve(buffer.getTile(), Unique::Page, page);
  } else {
    bytes = llvm::alignTo(bytes, alignmentOf(buffer, spec));
  }
  claim(buffer, buffer.getTile(), Demand::of(Resource::Memory, bytes));
  addUsers(buffer);
}

void ModelBuilder::addDmaProgram(Operation *program) {
  Value tile = program->getOperand(0);
  int count = 0;
  program->walk([&](aie::DmaBdOp bd) {
    ++count;
    if (std::optional<int> id = bd.getBdId())
      reserve(tile, Unique::Descriptor, *id);
  });
  claim(program, tile, Demand::of(Resource::Descriptors, count));
}

void ModelBuilder::addRoute(aie::RouteOp route) {
  SmallVector<Value> tiles;
  SmallVector<Attribute> names(route.getDests().getValue());
  names.push_back(route.getSourceAttr());
  for (Attribute name : names)
    if (auto end = symbols.lookupSymbolIn<aie::RouteEndpointOp>(device, cast<SymbolRefAttr>(name)))
      tiles.push_back(end.getTile());
  addNet(tiles);
}

/// Keeps a channel of the shim that the user named for trace from the shims that are still free.
void ModelBuilder::addTraceEgress(aie::TraceHostConfigOp host) {
  std::optional<int> col = host.getEgressShimCol();
  if (!col || !target.contains({*col, 0}) || target.kindOf({*col, 0}) != TileKind::ShimNoc ||
      llvm::none_of(
          model.problem.nodes,
          [](auto &node) { return node.kind == TileKind::ShimNoc && !node.isPinned(); }) ||
      std::exchange(hasTraceEgress, true))
    return;
  int node = model.tiles.size();
  model.problem.nodes.push_back({TileKind::ShimNoc, col, 0});
  model.tiles.push_back(host);
  model.problem.claims.push_back({node, Demand::of(Resource::S2MM, 1), holderOf(host)});
}

void ModelBuilder::addOp(Operation *op) {
  if (isDmaProgram(op))
    return addDmaProgram(op);
  TypeSwitch<Operation *>(op)
      .Case([&](aie::BufferOp buffer) { addBuffer(buffer); })
      .Case([&](aie::LockOp lock) {
        if (std::optional<int> id = lock.getLockID())
          reserve(lock.getTile(), Unique::Lock, *id);
        claim(op, lock.getTile(), Demand::of(Resource::Locks, 1));
        addUsers(op);
      })
      .Case([&](aie::CoreOp core) {
        CoreFootprint footprint = meter.measure(core);
        claim(op, core.getTile(),
              Demand::of(Resource::Memory, footprint.stackBytes + footprint.staticBytes));
        if (std::optional<int> node = nodeOf(core.getTile()))
          model.problem.nodes[*node].countsTowardColumnLimit = true;
      })
      .Case([&](aie::CascadeFlowOp flow) {
        tie(op, TieKind::Cascade, flow.getSourceTile(), flow.getDestTile());
      })
      .Case([&](aie::FlowOp) { addNet(op->getOperands()); })
      .Case([&](aie::PacketFlowOp flow) {
        SmallVector<Value> tiles;
        for (Operation &end : flow.getOps())
          llvm::append_range(tiles, end.getOperands());
        addNet(tiles);
      })
      .Case([&](aie::RouteOp route) { addRoute(route); })
      .Case([&](aie::SwitchboxOp box) { reserve(box.getTile(), Unique::Switchbox); })
      .Case([&](aie::ShimMuxOp mux) { reserve(mux.getTile(), Unique::ShimMux); })
      .Case([&](aie::TraceOp trace) { reserve(trace.getTile(), Unique::Trace); })
      .Case([&](aie::TraceHostConfigOp host) { addTraceEgress(host); });
}

Demand ModelBuilder::ringDemand(const FifoEnd &end, int64_t depth, int locks) const {
  Demand demand = Demand::of(Resource::Locks, locks);
  if (!isShim(end.kind)) {
    int64_t bytes = std::min<int64_t>(bytesOf(end.type()).value_or(0), INT32_MAX);
    demand[Resource::Memory] = std::min<int64_t>(
        depth * llvm::alignTo(bytes, target.spec(end.kind).preferredAlignment), int64_t{1} << 40);
  }
  return demand;
}

/// Whether an `aie.objectfifo.allocate` may take the ring of this end to another tile.
static bool isDelegated(const FifoEnd &end) {
  auto hasDelegate = [](const FifoEnd *end) { return end->fifo->delegateTile != nullptr; };
  return hasDelegate(&end) || (end.link && (llvm::any_of(end.link->inputs, hasDelegate) ||
                                            llvm::any_of(end.link->outputs, hasDelegate)));
}

Demand ModelBuilder::streamedDemand(const FifoEnd &end) {
  Demand demand;
  if (&end.owner() == &end && !isDelegated(end))
    demand = ringDemand(end, end.depth(), end.lockCount());
  if (end.kind == TileKind::Mem)
    demand.spillableBytes = demand[Resource::Memory];
  if (!end.usesDma())
    return demand;
  demand[channelsOf(end.direction())] = 1;
  demand[Resource::Descriptors] = end.descriptorCount();
  if (std::optional<int> channel = end.pinnedChannel())
    reservePort(end.tile, sideOf(end.direction()), {Bundle::DMA, *channel});
  return demand;
}

void ModelBuilder::addFifo(Fifo &fifo) {
  SmallVector<FifoEnd *> ends = fifo.ends();
  addNet(fifo.op->getOperands());
  if (fifo.consumers.size() > 1)
    for (const FifoEnd &consumer : fifo.consumers)
      reserve(consumer.tile, Unique::FifoConsumer, holderOf(fifo.op));
  Value delegate = fifo.delegateTile;
  // Between placed tiles, the fifo lowering knows best what is in reach.
  for (FifoEnd *end : ends)
    if (delegate && end->kind == kindOf(delegate) && (isFree(end->tile) || isFree(delegate)))
      tie(fifo.op, TieKind::Reach, end->tile, delegate);
  if (!fifo.mayShareMemory()) {
    for (FifoEnd *end : ends)
      claim(fifo.op, end->tile, streamedDemand(*end));
    return;
  }

  FifoEnd &producer = fifo.producer;
  FifoEnd &consumer = fifo.consumers.front();
  int depth = fifo.op.getProducerDepth();
  int locks = target.isAie1() && producer.lockCount() ? depth : producer.lockCount();
  Demand shared = ringDemand(producer, depth, locks);
  if (delegate) {
    if (!producer.link && !consumer.link)
      claim(fifo.op, delegate, shared);
    return;
  }
  if (fifo.op.getTransportAttr())
    tie(fifo.op, TieKind::SharedMemory, producer.tile, consumer.tile);
  model.problem.pairings.push_back({*nodeOf(producer.tile), *nodeOf(consumer.tile), shared,
                                    streamedDemand(producer), streamedDemand(consumer),
                                    holderOf(fifo.op)});
}

/// Transfers that name one id may be in flight together, which is safe only on different shims.
void ModelBuilder::addTransferIds(const FifoGraph &graph) {
  const auto reserveFor = [&](StringAttr name, int id) {
    if (Fifo *fifo = graph.find(name)) {
      for (const FifoEnd *end : fifo->ends())
        if (isShim(end->kind))
          reserve(end->tile, Unique::Descriptor, id);
    } else if (auto allocation = symbols.lookupSymbolIn<aie::ShimDmaAllocationOp>(device, name)) {
      reserve(allocation.getTile(), Unique::Descriptor, id);
    }
  };
  for (auto sequence : device.getOps<aie::RuntimeSequenceOp>())
    sequence.walk([&](Operation *op) {
      auto bd = dyn_cast<aie::DmaBdOp>(op);
      if (auto copy = dyn_cast<aiex::DmaMemcpyNdOp>(op))
        reserveFor(copy.getMetadataAttr().getAttr(), static_cast<int>(copy.getId()));
      else if (!bd || !bd.getBdId())
        return;
      else if (auto named = dyn_cast<aiex::DmaConfigureTaskForOp>(op->getParentOp()))
        reserveFor(named.getAllocAttr().getAttr(), *bd.getBdId());
      else if (auto task = dyn_cast<aiex::DmaConfigureTaskOp>(op->getParentOp()))
        reserve(task.getTile(), Unique::Descriptor, *bd.getBdId());
    });
}

FailureOr<PlacementModel> modelPlacement(aie::DeviceOp device, const DenseSet<TileCoord> &pinned,
                                         bool mayMerge) {
  std::unique_ptr<FifoGraph> graph = FifoGraph::of(device);
  if (!graph)
    return failure();
  ModelBuilder builder(device);
  builder.addTiles(pinned, mayMerge);
  for (Fifo &fifo : graph->fifos)
    builder.addFifo(fifo);
  builder.addPorts();
  device.walk([&](Operation *op) { builder.addOp(op); });
  PlacementProblem required = builder.model.problem;
  builder.addTransferIds(*graph);
  builder.model.preferred = std::exchange(builder.model.problem, std::move(required));
  return std::move(builder.model);
}

} // namespace tessera
