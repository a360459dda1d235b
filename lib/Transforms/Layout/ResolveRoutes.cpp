#include "RouteChannels.h"
#include "tessera/Dialect/Marks.h"
#include "tessera/Dialect/Queries.h"
#include "tessera/Dialect/TileUses.h"
#include "tessera/Transforms/Layout/Passes.h"

#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/SetVector.h"

#include <bitset>

using namespace mlir;

namespace tessera {
#define GEN_PASS_DEF_RESOLVEROUTES
#include "tessera/Transforms/Layout/Passes.h.inc"

namespace {

bool carriesPackets(aie::RouteOp route) { return route.getPacket() || route.getPacketId(); }

struct Endpoint {
  aie::RouteEndpointOp op;
  aie::RouteOp route; ///< The first that names it; null if none does.
  PortSide side = PortSide::Slave;
  Port port;
  /// Of the packet routes that start here.
  SmallVector<int, 1> packetIds = {};

  Value tile() { return op.getTile(); }
  void tag(Operation *made) {
    if (const StringAttr name = op.getFifoNameAttr())
      made->setAttr(kFifoTag, name);
  }
  DmaChannel dmaChannel() const { return {directionOf(side), port.channel}; }
  bool isShimDma() { return port.bundle == Bundle::DMA && isShim(*kindOf(tile())); }
};

class RouteResolver {
public:
  explicit RouteResolver(aie::DeviceOp device) : device(device) {
    for (auto op : device.getOps<aie::RouteEndpointOp>())
      endpoints[op.getSymNameAttr()] = {.op = op, .port = {op.getBundle()}};
  }
  LogicalResult run();

private:
  Endpoint *find(FlatSymbolRefAttr name) {
    auto *found = endpoints.find(name.getAttr());
    return found == endpoints.end() ? nullptr : &found->second;
  }
  LogicalResult attach(aie::RouteOp route, FlatSymbolRefAttr name, PortSide side);
  LogicalResult choosePacketIds(ArrayRef<aie::RouteOp> routes);
  LogicalResult addHeaders();
  void lowerRoute(aie::RouteOp route);
  LogicalResult lowerUser(Operation *op);

  aie::DeviceOp device;
  llvm::MapVector<StringAttr, Endpoint> endpoints;
};

LogicalResult RouteResolver::attach(aie::RouteOp route, FlatSymbolRefAttr name, PortSide side) {
  Endpoint *endpoint = find(name);
  if (!endpoint)
    return route.emitOpError() << "names " << name << ", which is not an aie.route_endpoint";
  bool merges = endpoint->route && endpoint->side == side && carriesPackets(endpoint->route) &&
                carriesPackets(route);
  if (endpoint->route && !merges &&
      (side == PortSide::Master || endpoint->side == PortSide::Master)) {
    InFlightDiagnostic error =
        route.emitOpError()
        << "uses " << name << " again, but an endpoint that receives "
        << "belongs to one route, or to packet routes only, and cannot send; declare another";
    error.attachNote(endpoint->route.getLoc()) << "first used here";
    return error;
  }
  endpoint->route = route;
  endpoint->side = side;
  return success();
}

/// A route with no id takes the lowest that no flow has.
LogicalResult RouteResolver::choosePacketIds(ArrayRef<aie::RouteOp> routes) {
  std::bitset<kPacketIdCount> used;
  for (auto flow : device.getOps<aie::PacketFlowOp>())
    for (int id : flow.getIds())
      used.set(static_cast<uint8_t>(id) % kPacketIdCount);
  for (aie::RouteOp route : routes)
    if (std::optional<int> id = route.getPacketId())
      used.set(*id);
  for (aie::RouteOp route : llvm::make_filter_range(routes, carriesPackets)) {
    Endpoint &source = *find(route.getSourceAttr());
    if (!route.getPacketId()) {
      if (source.port.bundle != Bundle::DMA)
        return route.emitOpError()
               << "asks for packets, but " << route.getSourceAttr() << " has no descriptors to "
               << "send their headers; give it a packet_id, and send that header with each packet";
      if (used.all())
        return route.emitOpError() << "needs a packet id, but all " << kPacketIdCount
                                   << " are taken; give it a packet_id, or carry it in a circuit";
      int id = std::countr_one(used.to_ulong());
      used.set(id);
      route.setPacketId(id);
    }
    if (!llvm::is_contained(source.packetIds, *route.getPacketId()))
      source.packetIds.push_back(*route.getPacketId());
  }
  return success();
}

/// Gives a transfer from `source` its route's header, unless it has one that a route carries.
template <typename TransferOp>
LogicalResult addHeader(TransferOp transfer, std::optional<int> ownId, Endpoint &source) {
  if (ownId && llvm::is_contained(source.packetIds, *ownId))
    return success();
  if (ownId)
    return transfer.emitOpError() << "sends packets with id " << *ownId << " from @"
                                  << source.op.getSymName() << ", but no route from there has "
                                  << "that packet_id; set it on the route";
  if (source.packetIds.size() > 1)
    return transfer.emitOpError() << "sends from @" << source.op.getSymName()
                                  << ", where several packet routes start; give it a packet with "
                                     "the packet_id of one";
  transfer.setPacketAttr(
      aie::PacketInfoAttr::get(transfer.getContext(), 0, source.packetIds.front()));
  return success();
}

/// Covers static programs, tasks and `dma_memcpy_nd`. A chain takes its allocation's header.
LogicalResult RouteResolver::addHeaders() {
  auto addToChain = [](ArrayRef<BdView> chain, Endpoint &source) {
    return success(llvm::all_of(chain, [&](const BdView &view) {
      std::optional<int> id = view.packet ? std::optional(view.packet->id) : std::nullopt;
      return !view.bd || succeeded(addHeader(view.bd, id, source));
    }));
  };
  for (auto &[name, source] : endpoints) {
    if (source.packetIds.empty() || source.port.bundle != Bundle::DMA)
      continue;
    WalkResult result = device.walk([&](Operation *op) -> WalkResult {
      if (auto task = dyn_cast<aiex::DmaConfigureTaskForOp>(op);
          task && find(task.getAllocAttr()) == &source && !task.getBody().empty())
        return addToChain(chainFrom(task.getBody().front()), source);
      if (auto copy = dyn_cast<aiex::DmaMemcpyNdOp>(op);
          copy && find(copy.getMetadataAttr()) == &source)
        return addHeader(
            copy, copy.getPacketAttr() ? copy.getPacketAttr().getPktId() : std::nullopt, source);
      if (isDmaProgram(op) && coordOf(op->getOperand(0)) == coordOf(source.tile()))
        for (const ChannelView &view : channelsOf(op))
          if (view.channel == source.dmaChannel())
            return addToChain(view.bds, source);
      return WalkResult::advance();
    });
    if (result.wasInterrupted())
      return failure();
  }
  return success();
}

void RouteResolver::lowerRoute(aie::RouteOp route) {
  auto builder = OpBuilder::atBlockTerminator(device.getBody());
  Endpoint &source = *find(route.getSourceAttr());
  if (std::optional<int> id = route.getPacketId()) {
    auto flow = aie::PacketFlowOp::create(builder, route.getLoc(), *id);
    source.tag(flow);
    auto inside = OpBuilder::atBlockTerminator(flow.getBody());
    aie::PacketSourceOp::create(inside, route.getLoc(), source.tile(), source.port.bundle,
                                source.port.channel);
    for (auto name : route.getDests().getAsRange<FlatSymbolRefAttr>()) {
      Endpoint &dest = *find(name);
      aie::PacketDestOp::create(inside, route.getLoc(), dest.tile(), dest.port.bundle,
                                dest.port.channel);
      // As for a fifo: a core's port would otherwise hand on each header as if it were data.
      if (dest.port.bundle == Bundle::Core)
        flow.setKeepPktHeader(false);
    }
    return;
  }
  for (auto name : route.getDests().getAsRange<FlatSymbolRefAttr>()) {
    Endpoint &dest = *find(name);
    source.tag(aie::FlowOp::create(builder, route.getLoc(), source.tile(), source.port.bundle,
                                   source.port.channel, dest.tile(), dest.port.bundle,
                                   dest.port.channel));
  }
}

/// Sets the channel's locks to their initial values, and queues its chain again.
LogicalResult restart(OpBuilder &builder, Location loc, TileCoord tile, ChannelView &view) {
  std::optional<int> head = view.bds.front().bd.getBdId();
  if (!head)
    return emitError(loc, "the channel's descriptors have no ids; run --aie-assign-bd-ids first");
  llvm::SmallSetVector<Value, 4> locks;
  for (BdView &bd : view.bds)
    for (aie::UseLockOp use : {bd.acquire, bd.release})
      if (use)
        locks.insert(use.getLock());
  for (Value lock : locks)
    if (auto declared = lock.getDefiningOp<aie::LockOp>())
      aiex::SetLockOp::create(builder, loc, lock, declared.getInit().value_or(0));
  Value repeat = createI32(builder, loc, view.repeatCount);
  aiex::PushQueueOp::create(builder, loc, tile.col, tile.row, view.channel.direction,
                            view.channel.index, /*issue_token=*/false, repeat,
                            createI32(builder, loc, *head), IntegerAttr());
  return success();
}

/// A channel that a static program runs is restarted like the end of a fifo. Any other is only
/// reset.
LogicalResult lowerReset(aiex::DmaChannelResetForOp reset, Endpoint &endpoint) {
  DmaChannel channel = endpoint.dmaChannel();
  OpBuilder builder(reset);
  aiex::DmaChannelResetOp::create(builder, reset.getLoc(), endpoint.tile(), channel.direction,
                                  channel.index);
  for (Operation *program : llvm::make_filter_range(endpoint.tile().getUsers(), isDmaProgram))
    for (ChannelView &view : channelsOf(program))
      if (view.channel == channel && !view.bds.empty() &&
          failed(restart(builder, reset.getLoc(), *coordOf(endpoint.tile()), view)))
        return failure();
  reset.erase();
  return success();
}

void lowerTask(aiex::DmaConfigureTaskForOp task, Endpoint &endpoint) {
  OpBuilder builder(task);
  auto placed = aiex::DmaConfigureTaskOp::create(builder, task.getLoc(), endpoint.tile(),
                                                 endpoint.dmaChannel());
  placed.getBody().takeBody(task.getBody());
  placed.setIssueToken(task.getIssueToken());
  placed.setRepeatCount(task.getRepeatCount());
  if (Value repeat = task.getRepeatCountVal())
    placed.getRepeatCountValMutable().assign(repeat);
  task->replaceAllUsesWith(placed);
  task.erase();
}

LogicalResult RouteResolver::lowerUser(Operation *op) {
  auto task = dyn_cast<aiex::DmaConfigureTaskForOp>(op);
  auto reset = dyn_cast<aiex::DmaChannelResetForOp>(op);
  if (!task && !reset)
    return success();
  FlatSymbolRefAttr name = task ? task.getAllocAttr() : reset.getObjfifoAttr();
  Endpoint *endpoint = find(name);
  if (!endpoint)
    return success();
  if (!endpoint->route)
    return op->emitOpError() << "uses " << name << ", whose direction is unknown because no "
                             << "aie.route names it; add one";
  if (reset && (endpoint->port.bundle != Bundle::DMA || endpoint->isShimDma()))
    return op->emitOpError() << "resets " << name
                             << ", which is not a DMA channel of a core tile or a mem tile";
  if (reset)
    return lowerReset(reset, *endpoint);
  if (!endpoint->isShimDma())
    lowerTask(task, *endpoint);
  return success();
}

LogicalResult RouteResolver::run() {
  auto routes = llvm::to_vector(device.getOps<aie::RouteOp>());
  if (routes.empty() && endpoints.empty())
    return success();
  for (aie::RouteOp route : routes) {
    if (failed(attach(route, route.getSourceAttr(), PortSide::Slave)))
      return failure();
    for (auto dest : route.getDests().getAsRange<FlatSymbolRefAttr>())
      if (failed(attach(route, dest, PortSide::Master)))
        return failure();
  }
  if (failed(assignRouteChannels(device)))
    return failure();
  for (auto &[name, endpoint] : endpoints)
    endpoint.port.channel = endpoint.op.getChannelIndex().value_or(0);
  if (failed(choosePacketIds(routes)) || failed(addHeaders()))
    return failure();
  if (device.walk([&](Operation *op) { return WalkResult(lowerUser(op)); }).wasInterrupted())
    return failure();

  for (aie::RouteOp route : routes) {
    lowerRoute(route);
    route.erase();
  }
  for (auto &[name, endpoint] : endpoints) {
    OpBuilder builder(endpoint.op);
    if (endpoint.route && endpoint.isShimDma()) {
      auto allocation = aie::ShimDmaAllocationOp::create(
          builder, endpoint.op.getLoc(), name.getValue(), endpoint.tile(), endpoint.dmaChannel());
      endpoint.tag(allocation);
      if (endpoint.packetIds.size() == 1)
        allocation.setPacketAttr(builder.getAttr<aie::PacketInfoAttr>(0, endpoint.packetIds[0]));
    }
    endpoint.op.erase();
  }
  return success();
}

struct ResolveRoutesPass : impl::ResolveRoutesBase<ResolveRoutesPass> {
  void runOnOperation() override {
    if (failed(RouteResolver(getOperation()).run()))
      signalPassFailure();
  }
};

} // namespace
} // namespace tessera
