// Gives each end of a streamed fifo its channel or stream port, and each fifo its packet id.
#include "FifoPlan.h"

#include "tessera/Dialect/TileUses.h"

#include "llvm/Support/FormatVariadic.h"

#include <bitset>
#include <map>

using namespace mlir;

namespace tessera {
namespace {

class PortPlanner {
public:
  explicit PortPlanner(FifoPlan &plan) : plan(plan), device(deviceOf(plan.device)) {
    for (const PortUse &use : portUsesOf(plan.device))
      if (std::optional<TileCoord> tile = coordOf(use.tile); tile && use.channel)
        holders.try_emplace({*tile, use.bundle, directionOf(use.side), *use.channel}, use.op);
    for (auto flow : plan.device.getOps<aie::PacketFlowOp>())
      for (int id : flow.getIds())
        usedIds.set(static_cast<uint8_t>(id) % kPacketIdCount);
    for (auto route : plan.device.getOps<aie::RouteOp>())
      if (std::optional<int> id = route.getPacketId())
        usedIds.set(*id);
    for (Operation &op : *plan.device.getBody())
      if (isDmaProgram(&op) && coordOf(op.getOperand(0)))
        for (const ChannelView &view : channelsOf(&op))
          freeBds(*coordOf(op.getOperand(0)), view.channel.index) -= std::ssize(view.bds);
  }

  /// The choosiest ends go first: pinned ones, then those that need a channel with a long reach.
  LogicalResult assignPorts() {
    SmallVector<const FifoEnd *> ends;
    for (auto &[fifo, header] : plan.streamed)
      llvm::append_range(ends, fifo->ends());
    llvm::stable_sort(ends, [&](const FifoEnd *a, const FifoEnd *b) {
      return std::pair(!a->pinnedChannel(), !isSpilled(*a)) <
             std::pair(!b->pinnedChannel(), !isSpilled(*b));
    });
    return success(llvm::all_of(ends, [&](const FifoEnd *end) { return succeeded(assign(*end)); }));
  }

  LogicalResult assignPacketIds(bool packetSwitched) {
    for (auto &[fifo, header] : plan.streamed) {
      aie::PacketInfoAttr given = headerOf(*fifo);
      std::optional<int> inTransport = given ? given.getPktId() : std::nullopt;
      std::optional<int> id = fifo->op.getPacketId();
      if (!id && !(id = inTransport))
        continue;
      if (inTransport.value_or(*id) != *id)
        return errorAt(*fifo) << " has the packet_id " << *id << ", but the id " << *inTransport
                              << " in its transport; keep one of them";
      header = PacketHeader{given ? given.getPktType() : 0, *id};
      usedIds.set(*id);
    }
    for (auto &[fifo, header] : plan.streamed) {
      aie::PacketInfoAttr given = headerOf(*fifo);
      bool asks = given || fifo->op.getPacket();
      if (header || !(asks || (packetSwitched && sendsHeader(fifo->producer))))
        continue;
      if (!sendsHeader(fifo->producer))
        return errorAt(*fifo) << " asks for packets, but has no descriptors on "
                              << describeTile(fifo->producer.tile)
                              << " to send their headers; give "
                              << "it a packet_id, and send that header with each packet";
      if (usedIds.all())
        return errorAt(*fifo) << " needs a packet id, but all " << kPacketIdCount
                              << " are taken; carry some fifos in circuits";
      header = PacketHeader{given ? given.getPktType() : 0,
                            takeIdFrom(fifo->op.getPacket() ? 0 : firstIdAboveAll())};
    }
    return success();
  }

private:
  /// A port of a tile, and whether data leaves the tile through it.
  using Slot = std::tuple<TileCoord, Bundle, DmaDirection, int>;

  static aie::PacketInfoAttr headerOf(Fifo &fifo) {
    aie::TransportAttr transport = fifo.op.getTransportAttr();
    return transport ? transport.getPacket() : nullptr;
  }

  static InFlightDiagnostic errorAt(Fifo &fifo) {
    return fifo.op.emitOpError() << "@" << fifo.op.getSymName();
  }

  /// Whether the compiler writes the descriptors of this end, or of the tasks that name it.
  bool sendsHeader(const FifoEnd &end) const {
    return end.usesDma() && (isShim(end.kind) || plan.ringOf.lookup(&end)->depth > 0);
  }

  /// Above those in use while there is room, and else 0.
  int firstIdAboveAll() const {
    int id = kPacketIdCount;
    while (id > 0 && !usedIds[id - 1])
      --id;
    return id % kPacketIdCount;
  }

  int takeIdFrom(int id) {
    while (usedIds[id])
      ++id;
    usedIds.set(id);
    return id;
  }

  /// How many of the descriptors that a channel can use are left.
  int64_t &freeBds(TileCoord tile, int channel) {
    auto [begin, end] = device.spec(tile).bdsOfChannel(channel);
    return bdsLeft.try_emplace({tile, begin}, end - begin).first->second;
  }

  bool isSpilled(const FifoEnd &end) const {
    const Ring *ring = plan.ringOf.lookup(&end);
    return ring && ring->isSpilled();
  }

  /// The channels of `bundle` that could serve the end, were they free.
  SmallVector<int> candidates(const FifoEnd &end, Bundle bundle) const {
    const TileSpec &spec = device.spec(end.kind);
    PortSide side = end.isProducer() ? PortSide::Slave : PortSide::Master;
    int count = bundle == Bundle::DMA
                    ? spec.channels
                    : spec.streamSwitch.count(side, end.isStream() ? Bundle::Core : Bundle::South);
    std::optional<int> pin = end.isStream() ? end.op().getAieStreamPort() : end.pinnedChannel();
    SmallVector<int> channels;
    for (int channel = 0; channel < count; ++channel)
      if (channel == pin.value_or(channel) && (!isSpilled(end) || spec.reachesNeighbours(channel)))
        channels.push_back(channel);
    return channels;
  }

  LogicalResult assign(const FifoEnd &end) {
    Bundle bundle = end.usesDma() ? Bundle::DMA : end.isStream() ? Bundle::Core : Bundle::PLIO;
    auto errorAtEnd = [&] { return errorAt(*end.fifo); };
    if (end.isStream() && end.pinnedChannel())
      return errorAtEnd() << " pins a DMA channel on " << describeTile(end.tile)
                          << ", where it uses the core's stream port; remove the pin";

    SmallVector<int> channels = candidates(end, bundle);
    auto slotOf = [&](int channel) {
      return Slot{*coordOf(end.tile), bundle, end.direction(), channel};
    };
    // Even and odd channels of a mem tile each have half of its descriptors.
    int bds = end.usesDma() ? end.descriptorCount() : 0;
    std::ranges::sort(channels, {}, [&](int channel) {
      return std::pair(freeBds(*coordOf(end.tile), channel) < bds, channel);
    });
    for (int channel : channels)
      if (holders.try_emplace(slotOf(channel), end.op()).second) {
        plan.portOf[&end] = {bundle, channel};
        freeBds(*coordOf(end.tile), channel) -= bds;
        return success();
      }

    if (end.kind == TileKind::ShimPl && bundle == Bundle::DMA)
      return errorAtEnd() << " has an end on " << describeTile(end.tile)
                          << ", which has no DMA; move it to a shim NoC tile, or set plio = true";
    std::string what = bundle == Bundle::DMA ? (nameOf(end.direction()) + " channel").str()
                                             : llvm::formatv("{0} {1} port", nameOf(bundle),
                                                             end.isProducer() ? "output" : "input");
    InFlightDiagnostic error = errorAtEnd();
    error << (bundle == Bundle::DMA ? " needs an " : " needs a ") << what << " of "
          << describeTile(end.tile);
    if (isSpilled(end))
      error << " that reaches its buffers in the next mem tile";
    if (channels.empty())
      error << ", but the tile has none that suits; check the tile and any pinned channel";
    else
      error << ", but every one that suits is taken; join fifos on a mem tile, or share memory "
               "between neighbours";
    for (int channel : channels)
      error.attachNote(holders[slotOf(channel)]->getLoc())
          << what << " " << channel << " is taken here";
    return error;
  }

  FifoPlan &plan;
  const Device &device;
  std::map<Slot, Operation *> holders;
  std::map<std::pair<TileCoord, int>, int64_t> bdsLeft;
  std::bitset<kPacketIdCount> usedIds;
};

} // namespace

LogicalResult planPorts(FifoPlan &plan, bool packetSwitched) {
  PortPlanner planner(plan);
  return success(succeeded(planner.assignPorts()) &&
                 succeeded(planner.assignPacketIds(packetSwitched)));
}

} // namespace tessera
