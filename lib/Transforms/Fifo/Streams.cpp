// The flows, shim allocations and DMA programs of the fifos that do not share memory.
#include "FifoPlan.h"

#include "tessera/Dialect/Marks.h"
#include "tessera/Dialect/RoutingOps.h"

using namespace mlir;

namespace tessera {
namespace {

/// How often the chain runs before it stops. Nothing if it goes round for ever.
std::optional<int> passesOf(const FifoEnd &end) {
  std::optional<int> rounds = end.op().getIterCount();
  if (!end.countsPasses())
    return std::nullopt;
  bool holdsRepeats = end.isProducer() && end.descriptorCount() > 1;
  int64_t passes = int64_t{*rounds} * (holdsRepeats ? 1 : end.op().getRepeatCount().value_or(1));
  // A receiver that cannot count that far loses nothing by waiting for more.
  if (passes > deviceOf(end.op()).spec(end.kind).maxRepeat + 1)
    return std::nullopt;
  return passes;
}

class StreamBuilder {
public:
  explicit StreamBuilder(const FifoPlan &plan)
      : plan(plan), channels(plan.device),
        builder(OpBuilder::atBlockTerminator(aie::DeviceOp(plan.device).getBody())) {}

  void add(Fifo &fifo, std::optional<PacketHeader> header) {
    if (header)
      addPacketFlow(fifo, header->id);
    else
      addFlows(fifo);
    auto packet = header ? builder.getAttr<aie::PacketInfoAttr>(header->type, header->id) : nullptr;
    for (const FifoEnd *end : fifo.ends()) {
      aie::PacketInfoAttr sent = end->isProducer() ? packet : nullptr;
      if (isShim(end->kind))
        addAllocation(*end, sent);
      if (end->usesDma() && plan.ringOf.lookup(end)->depth > 0)
        addChannel(*end, sent);
    }
  }

private:
  static void tag(Operation *op, const FifoEnd &end) {
    op->setAttr(kFifoTag, end.op().getSymNameAttr());
  }

  void addFlows(Fifo &fifo) {
    Port source = plan.portOf.lookup(&fifo.producer);
    for (const FifoEnd &consumer : fifo.consumers) {
      Port dest = plan.portOf.lookup(&consumer);
      tag(aie::FlowOp::create(builder, fifo.op.getLoc(), fifo.producer.tile, source.bundle,
                              source.channel, consumer.tile, dest.bundle, dest.channel),
          consumer);
    }
  }

  void addPacketFlow(Fifo &fifo, int id) {
    Location loc = fifo.op.getLoc();
    auto flow = aie::PacketFlowOp::create(builder, loc, id);
    tag(flow, fifo.producer);
    // A core's port would otherwise hand the kernel each header as if it were data.
    if (fifo.op.consumerIsStream())
      flow.setKeepPktHeader(false);
    auto inside = OpBuilder::atBlockTerminator(flow.getBody());
    for (const FifoEnd *end : fifo.ends()) {
      Port port = plan.portOf.lookup(end);
      if (end->isProducer())
        aie::PacketSourceOp::create(inside, loc, end->tile, port.bundle, port.channel);
      else
        aie::PacketDestOp::create(inside, loc, end->tile, port.bundle, port.channel);
    }
  }

  void addAllocation(const FifoEnd &end, aie::PacketInfoAttr packet) {
    auto allocation = aie::ShimDmaAllocationOp::create(
        builder, end.op().getLoc(), allocationName(end), end.tile,
        DmaChannel{end.direction(), plan.portOf.lookup(&end).channel});
    if (end.op().getPlio())
      allocation.setPlio(true);
    allocation.setPacketAttr(packet);
    tag(allocation, end);
  }

  void addChannel(const FifoEnd &end, aie::PacketInfoAttr packet) {
    const Ring &ring = *plan.ringOf.lookup(&end);
    const auto layoutOf = [&](int buffer, int segment) {
      BdLayoutPlan layout = plan.layoutOf.lookup({&end, segment});
      if (isShim(end.kind))
        layout.length = cast<MemRefType>(ring.buffers[buffer].getType()).getNumElements();
      return layout;
    };
    channels.add({.user = {ring, !end.isProducer(), end.segments()},
                  .loc = end.op().getLoc(),
                  .tile = end.tile,
                  .fifo = end.op().getSymNameAttr(),
                  .number = plan.portOf.lookup(&end).channel,
                  .copies = end.descriptorCount() == 1 ? 1 : end.repeats(),
                  .passes = passesOf(end),
                  .padValue = end.isPadded() ? end.op().getPadValue() : 0,
                  .packet = packet,
                  .layoutOf = layoutOf});
  }

  const FifoPlan &plan;
  ChannelWriter channels;
  OpBuilder builder;
};

} // namespace

void createStreams(const FifoPlan &plan) {
  StreamBuilder builder(plan);
  for (const auto &[fifo, header] : plan.streamed)
    builder.add(*fifo, header);
}

} // namespace tessera
