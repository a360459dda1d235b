#include "Capture.h"
#include "tessera/Dialect/LegacyOps.h"
#include "tessera/Dialect/Queries.h"
#include "tessera/Dialect/TileUses.h"

#include "mlir/Dialect/Arith/IR/Arith.h"

#include <bitset>
#include <map>
#include <set>

using namespace mlir;

namespace tessera {
#define GEN_PASS_DEF_INSERTTRACEFLOWS
#include "tessera/Transforms/Trace/Passes.h.inc"

namespace {

struct Probe {
  aie::TraceOp op;
  TraceUnit unit;
  aie::TraceStartOp start;
  aie::TraceStopOp stop;
  std::optional<int> packetId;
};

LogicalResult refuseSecond(Operation *second, Operation *first, const Twine &problem) {
  InFlightDiagnostic error = second->emitOpError(problem);
  error.attachNote(first->getLoc()) << "the other one is here";
  return error;
}

FailureOr<SmallVector<Probe>> findProbes(aie::DeviceOp device) {
  SmallVector<Probe> probes;
  std::map<std::pair<TileCoord, TileModule>, Operation *> byUnit;
  for (auto trace : device.getOps<aie::TraceOp>()) {
    FailureOr<TraceUnit> unit = TraceUnit::of(trace);
    if (failed(unit))
      return failure();
    auto packet = settingOf<aie::TracePacketOp>(trace);
    Probe probe{trace, *unit, settingOf<aie::TraceStartOp>(trace),
                settingOf<aie::TraceStopOp>(trace), packet ? packet.getId() : std::nullopt};
    if (!probe.start)
      return trace.emitOpError("never starts; add 'aie.trace.start broadcast = 15'");
    if (!probe.stop)
      return trace.emitOpError("never stops; add 'aie.trace.stop broadcast = 14'");
    if (auto [first, isNew] = byUnit.try_emplace({unit->tile, unit->module}, trace); !isNew)
      return refuseSecond(trace, first->second,
                          "is the second trace of " + unit->describe() + "; merge the two");
    probes.push_back(probe);
  }
  return probes;
}

/// Whether every probe has a flow already, as after an earlier run of this pass.
bool areConnected(aie::DeviceOp device, ArrayRef<Probe> probes) {
  std::set<std::pair<TileCoord, int>> sources;
  for (const PortUse &use : portUsesOf(device))
    if (std::optional<TileCoord> tile = coordOf(use.tile); tile && use.bundle == Bundle::Trace)
      sources.emplace(*tile, use.channel.value_or(0));
  return llvm::all_of(probes, [&](const Probe &probe) {
    return sources.contains({probe.unit.tile, probe.unit.streamPort().channel});
  });
}

/// The flows are static, so the sequences must agree on the column. One that names it comes first.
FailureOr<SmallVector<aie::TraceHostConfigOp>> findHostConfigs(aie::DeviceOp device) {
  SmallVector<aie::TraceHostConfigOp> hosts;
  for (auto sequence : device.getOps<aie::RuntimeSequenceOp>()) {
    for (auto host : sequence.getOps<aie::TraceHostConfigOp>()) {
      for (aie::TraceHostConfigOp other : hosts) {
        if (other.getParentOp() == sequence)
          return refuseSecond(host, other, "is the second in its sequence; keep one");
        if (host.getEgressShimCol() && other.getEgressShimCol() &&
            host.getEgressShimCol() != other.getEgressShimCol())
          return refuseSecond(host, other,
                              "names another column than a second sequence does, but the device "
                              "has one set of routes; make them agree");
      }
      hosts.insert(host.getEgressShimCol() ? hosts.begin() : hosts.end(), host);
    }
  }
  return hosts;
}

std::bitset<kPacketIdCount> packetIdsOfData(aie::DeviceOp device) {
  std::bitset<kPacketIdCount> used;
  auto take = [&](std::optional<int> id) {
    if (id && *id >= 0 && *id < kPacketIdCount)
      used.set(*id);
  };
  device.walk([&](Operation *op) {
    if (auto flow = dyn_cast<aie::PacketFlowOp>(op))
      llvm::for_each(flow.getIds(), take);
    else if (auto branch = dyn_cast<aiex::BpIdOp>(op))
      take(branch.getID());
    else if (auto header = dyn_cast<aie::DmaBdPacketOp>(op))
      take(header.getPacketId());
    else if (auto fifo = dyn_cast<aie::ObjectFifoOp>(op); fifo && fifo.getTransport())
      take(fifo.getTransport()->getPacket() ? fifo.getTransport()->getPacket().getPktId()
                                            : std::nullopt);
    else if (auto packet = op->getAttrOfType<aie::PacketInfoAttr>("packet"))
      take(packet.getPktId());
  });
  return used;
}

LogicalResult assignPacketIds(aie::DeviceOp device, MutableArrayRef<Probe> probes, int first) {
  std::bitset<kPacketIdCount> used = packetIdsOfData(device);
  std::map<int, Operation *> given;
  std::multimap<TileCoord, Probe *> open;
  for (Probe &probe : probes) {
    if (!probe.packetId) {
      open.emplace(probe.unit.tile, &probe);
      continue;
    }
    if (auto [other, isNew] = given.try_emplace(*probe.packetId, probe.op); !isNew)
      return refuseSecond(probe.op, other->second,
                          "has packet id " + Twine(*probe.packetId) +
                              ", like another trace; change one, or leave it out");
    used.set(*probe.packetId);
  }
  int next = first;
  for (auto [tile, probe] : open) {
    while (next < kPacketIdCount && used[next])
      ++next;
    if (next >= kPacketIdCount)
      return probe->op.emitOpError()
             << "gets no packet id: data and other traces take all from " << first << " to "
             << kPacketIdCount - 1 << "; trace fewer units";
    probe->packetId = next++;
  }
  return success();
}

/// Notes who listens to which broadcast line. The egress shim cannot hear its own broadcasts.
LogicalResult planBroadcasts(ArrayRef<Probe> probes, Capture &capture) {
  for (Probe probe : probes) {
    bool isEgress = probe.unit.tile == capture.egress.shim;
    auto listen = [&](auto bound, std::optional<int> &line, StringRef ownEvent) -> LogicalResult {
      if (!bound.getBroadcast())
        return success();
      FailureOr<std::string> event = probe.unit.broadcastEvent(bound, *bound.getBroadcast());
      if (failed(event))
        return failure();
      line = line.value_or(*bound.getBroadcast());
      if (isEgress) {
        bound.setBroadcast(std::nullopt);
        bound.setEventAttr(aie::TraceEventAttr::get(bound.getContext(), ownEvent));
      } else if (bound == probe.start) {
        capture.timerResets.emplace_back(probe.unit, *probe.unit.event(bound, *event));
      }
      return success();
    };
    if (failed(listen(probe.start, capture.startLine, kStartEvent)) ||
        failed(listen(probe.stop, capture.stopLine, kStopEvent)))
      return failure();
  }
  return success();
}

void connect(Probe &probe, aie::TileOp shim, DmaChannel channel) {
  Location loc = probe.op.getLoc();
  auto builder = OpBuilder::atBlockBegin(probe.op.getBody());
  auto packet = settingOf<aie::TracePacketOp>(probe.op);
  if (!packet)
    packet = aie::TracePacketOp::create(builder, loc, IntegerAttr(), IntegerAttr());
  packet.setId(probe.packetId);
  packet.setType(packet.getType().value_or(probe.unit.module));

  builder.setInsertionPoint(probe.op->getBlock()->getTerminator());
  auto flow = aie::PacketFlowOp::create(builder, loc, *probe.packetId);
  flow.setKeepPktHeader(true);
  builder.setInsertionPointToStart(flow.getBody());
  Port source = probe.unit.streamPort();
  aie::PacketSourceOp::create(builder, loc, probe.op.getTile(), source.bundle, source.channel);
  aie::PacketDestOp::create(builder, loc, shim, Bundle::DMA, channel.index);
}

LogicalResult checkOptions(aie::DeviceOp device, const InsertTraceFlowsOptions &options) {
  const TileSpec &shim = device.getTarget().spec(TileKind::ShimNoc);
  for (auto [name, value, low, end] :
       {std::tuple("shim-channel", options.shimChannel, 0, shim.channels),
        std::tuple("default-bd-id", options.defaultBdId, 0, shim.bds),
        std::tuple("packet-id-start", options.packetIdStart, 1, kPacketIdCount)})
    if (value < low || value >= end)
      return emitError(device.getLoc())
             << name << " is " << value << ", but must be from " << low << " to " << end - 1;
  if (!device.getTarget().burstCode(options.burstLength))
    return emitError(device.getLoc()) << "burst-length is " << options.burstLength
                                      << ", but must be a power of two from 64 to "
                                      << device.getTarget().archSpec().maxBurstBytes;
  if (options.lateralTargetCol >= 0 && !options.lateralRouting)
    return emitError(device.getLoc(), "lateral-target-col needs lateral-routing=true");
  return success();
}

int controllerIdOf(aie::TileOp shim) {
  if (!shim.getControllerId() || !shim.getControllerId()->getPktId())
    shim.setControllerIdAttr(aie::PacketInfoAttr::get(
        shim.getContext(), 0, deviceOf(shim).controllerId(shim.getCoord())));
  return *shim.getControllerId()->getPktId();
}

LogicalResult insertTraceFlows(aie::DeviceOp device, const InsertTraceFlowsOptions &options) {
  if (device.getOps<aie::TraceOp>().empty())
    return success();
  if (auto logical = device.getOps<aie::LogicalTileOp>(); !logical.empty())
    return (*logical.begin()).emitOpError("is not placed; run --aie-place-tiles first");
  FailureOr<SmallVector<Probe>> probes = findProbes(device);
  FailureOr<SmallVector<aie::TraceHostConfigOp>> hosts = findHostConfigs(device);
  if (failed(probes) || failed(hosts) || failed(checkOptions(device, options)))
    return failure();
  if (hosts->empty() && areConnected(device, *probes))
    return success();
  if (hosts->empty())
    return probes->front().op.emitOpError(
        "has nowhere to send its packets; add 'aie.trace.host_config {buffer_size = 8192 : i32}' "
        "to a runtime sequence");

  FailureOr<Egress> egress = chooseEgress(hosts->front(), probes->size(), options);
  if (failed(egress) || failed(assignPacketIds(device, *probes, options.packetIdStart)))
    return failure();
  aie::TileOp shim = TileIndex(device).getOrCreate(egress->shim, hosts->front().getLoc());
  Capture capture{*egress, controllerIdOf(shim), options.burstLength};
  if (failed(planBroadcasts(*probes, capture)))
    return failure();
  for (auto [index, probe] : llvm::enumerate(*probes))
    connect(probe, shim, egress->lanes[index % egress->lanes.size()].channel);
  for (aie::TraceHostConfigOp host : *hosts)
    if (failed(insertCapture(host, capture)))
      return failure();
  return success();
}

struct InsertTraceFlowsPass : impl::InsertTraceFlowsBase<InsertTraceFlowsPass> {
  using Base::Base;
  void runOnOperation() override {
    if (failed(insertTraceFlows(getOperation(),
                                {shimChannel, defaultBdId, packetIdStart, burstLength,
                                 distributeChannels, lateralRouting, lateralTargetCol})))
      signalPassFailure();
  }
};

} // namespace
} // namespace tessera
