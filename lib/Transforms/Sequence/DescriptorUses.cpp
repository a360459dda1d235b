#include "DescriptorUses.h"

#include "Transfer.h"

#include "tessera/Dialect/Marks.h"
#include "tessera/Dialect/Queries.h"

using namespace mlir;

namespace tessera::sequence {

uint32_t DescriptorUses::channelOf(Endpoint endpoint) const {
  return statusAddressOf(builder.device, endpoint.tile, endpoint.channel);
}

TaskLedger::Start DescriptorUses::start(Endpoint endpoint, bool issuesToken) {
  if (waitsForRoom)
    ledger.noteClear(channelOf(endpoint), TaskLedger::kRoom);
  return ledger.start(channelOf(endpoint), issuesToken);
}

/// Also of the ops that aie-dma-to-npu and aie-lower-dma-channel-reset have yet to lower.
std::optional<ChannelEvent> DescriptorUses::eventOf(Operation *op) {
  const auto on = [&](ChannelEvent::Kind kind, Value tile,
                      DmaChannel channel) -> std::optional<ChannelEvent> {
    std::optional<TileCoord> coord = coordOf(tile);
    if (!coord || builder.device.isAie1())
      return std::nullopt;
    return ChannelEvent{kind, *coord, channel, channelOf({*coord, channel})};
  };
  const auto onAllocation = [&](ChannelEvent::Kind kind, StringRef name) {
    auto allocation = builder.symbols().lookup<aie::ShimDmaAllocationOp>(name);
    return allocation ? on(kind, allocation.getTile(), allocation.getDmaChannel()) : std::nullopt;
  };
  if (auto copy = dyn_cast<aiex::DmaMemcpyNdOp>(op)) {
    std::optional<ChannelEvent> event = onAllocation(ChannelEvent::Push, copy.getMetadata());
    if (event)
      event->issuesToken = issuesToken(copy, event->channel);
    return event;
  }
  if (auto wait = dyn_cast<aiex::DmaWaitOp>(op))
    return onAllocation(ChannelEvent::Token, wait.getSymbol());
  if (auto reset = dyn_cast<aiex::DmaChannelResetOp>(op))
    return on(ChannelEvent::Reset, reset.getTile(), reset.getDmaChannel());
  return channelEventOf(builder.device, op);
}

void DescriptorUses::follow(Operation *op) {
  if (op->getNumRegions())
    return op->walk([&](Operation *inner) { followNested(inner); });
  std::optional<ChannelEvent> event = eventOf(op);
  std::optional<DescriptorId> written = descriptorNamedBy(builder, op);
  if (written && op->hasAttr(kLaterPieceAttr)) {
    laterPieces.push_back(*written);
  } else if (!event) {
    if (written)
      of(*written) = {.by = op, .end = DescriptorUse::AtLoad};
  } else if (event->kind == ChannelEvent::Push) {
    TaskLedger::Start pushed = start({event->tile, event->channel}, event->issuesToken);
    if (written)
      of(*written) = {.by = op, .start = pushed, .isChosen = op->hasAttr(kPieceAttr)};
    for (DescriptorId piece : std::exchange(laterPieces, {}))
      of(piece) = {.by = op, .start = pushed, .isChosen = true};
  } else {
    tessera::follow(ledger, *event);
    if (event->kind == ChannelEvent::Load)
      uses.clear();
    else if (event->kind == ChannelEvent::Reset)
      endLoopsOn(event->status);
  }
}

/// The op may run any number of times, so its waits show nothing.
void DescriptorUses::followNested(Operation *op) {
  if (std::optional<ChannelEvent> event = eventOf(op); event && event->kind == ChannelEvent::Push)
    ledger.loseCount(event->status);
  if (std::optional<DescriptorId> written = descriptorNamedBy(builder, op))
    of(*written) = {.by = op, .end = DescriptorUse::AtLoad};
}

void DescriptorUses::endLoopsOn(uint32_t channel) {
  for (DescriptorUse &use : llvm::make_second_range(uses))
    if (use.start.channel == channel)
      use = {};
}

bool DescriptorUses::hasEnded(const DescriptorUse &use) const {
  return use.end == DescriptorUse::Observable && ledger.hasEnded(use.start);
}

void DescriptorUses::awaitEnd(const DescriptorUse &use) {
  if (ledger.hasEnded(use.start))
    return;
  const uint32_t mask = ledger.endMask(use.start);
  builder.maskPoll(use.start.channel, 0, mask);
  ledger.noteClear(use.start.channel, mask);
}

} // namespace tessera::sequence
