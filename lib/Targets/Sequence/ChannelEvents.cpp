#include "tessera/Targets/Sequence/ChannelEvents.h"

#include "tessera/Device/Fields.h"
#include "tessera/Dialect/NpuOps.h"
#include "tessera/Dialect/Queries.h"

#include "llvm/ADT/TypeSwitch.h"

using namespace mlir;

namespace tessera {
namespace {

static_assert(TaskLedger::kRoom == fields::channel_status::kQueueFull.mask() &&
              TaskLedger::kNoneWaits == fields::channel_status::kTasksWaiting.mask());

std::optional<ChannelEvent> eventOn(const Device &device, ChannelEvent event) {
  if (!device.contains(event.tile) || event.channel.index < 0 ||
      event.channel.index >= device.spec(event.tile).channels)
    return std::nullopt;
  event.status = statusAddressOf(device, event.tile, event.channel);
  return event;
}

std::optional<ChannelEvent> eventOfSync(const Device &device, aiex::SyncOp sync) {
  std::array<int, 4> at{};
  for (auto [number, operand] : llvm::zip(at, sync->getOperands())) {
    std::optional<int64_t> constant = constantOf(operand);
    if (!constant)
      return std::nullopt;
    number = static_cast<int>(*constant);
  }
  const DmaDirection direction = at[2] ? DmaDirection::MM2S : DmaDirection::S2MM;
  return eventOn(device, {ChannelEvent::Token, {at[0], at[1]}, {direction, at[3]}});
}

std::optional<ChannelEvent> eventOfPoll(const Device &device, aiex::MaskPollOp poll,
                                        const AddressRole &role) {
  std::optional<int64_t> mask = constantOf(poll.getMask());
  if (!mask || constantOf(poll.getValue()) != 0 || !device.contains(role.tile))
    return std::nullopt;
  const TileSpec &spec = device.spec(role.tile);
  for (DmaDirection direction : {DmaDirection::S2MM, DmaDirection::MM2S})
    for (int index = 0; index < spec.channels; ++index)
      if (spec.statusOffset({direction, index}) == role.offset)
        return eventOn(device, {.kind = ChannelEvent::Clear,
                                .tile = role.tile,
                                .channel = {direction, index},
                                .mask = static_cast<uint32_t>(*mask)});
  return std::nullopt;
}

/// The bits that a write is known to set.
std::optional<int64_t> bitsSetBy(Operation *op) {
  if (auto update = dyn_cast<aiex::UpdateFromScratchpadOp>(op))
    return update.getFuncArg();
  std::optional<int64_t> value = constantOf(op->getOperand(1));
  auto masked = dyn_cast<aiex::MaskWrite32Op>(op);
  std::optional<int64_t> mask = masked ? constantOf(masked.getMask()) : -1;
  return value && mask ? std::optional(*value & *mask) : std::nullopt;
}

} // namespace

uint32_t statusAddressOf(const Device &device, TileCoord tile, DmaChannel channel) {
  return device.address(tile, device.spec(tile).statusOffset(channel));
}

std::optional<AddressRole> registerOf(const Device &device, Operation *op) {
  using Role = std::optional<AddressRole>;
  return TypeSwitch<Operation *, Role>(op)
      .Case<aiex::Write32Op, aiex::MaskWrite32Op, aiex::MaskPollOp, aiex::BlockWriteOp,
            aiex::UpdateFromScratchpadOp>([&](auto access) -> Role {
        std::optional<int64_t> number;
        if constexpr (std::is_integral_v<decltype(access.getAddress())>)
          number = access.getAddress();
        else
          number = constantOf(access.getAddress());
        if (!number || access.getBuffer())
          return std::nullopt;
        auto address = static_cast<uint32_t>(*number);
        if (!access.getColumn() || !access.getRow())
          return AddressRole::of(device, address);
        const TileCoord tile{*access.getColumn(), *access.getRow()};
        if (!device.contains(tile))
          return std::nullopt;
        return AddressRole::of(device, device.address(tile, address % device.tileSpaceBytes()));
      })
      .Case([&](aiex::BlockWriteValuesOp write) -> Role {
        const std::optional<int64_t> address = constantOf(write.getAddress());
        return address ? Role(AddressRole::of(device, static_cast<uint32_t>(*address))) : Role();
      })
      .Default(Role());
}

std::optional<ChannelEvent> channelEventOf(const Device &device, Operation *op) {
  if (device.isAie1())
    return std::nullopt;
  if (isa<aiex::LoadPdiOp>(op))
    return ChannelEvent{};
  if (auto push = dyn_cast<aiex::PushQueueOp>(op))
    return eventOn(device, {.kind = ChannelEvent::Push,
                            .tile = TileCoord(push.getColumn(), push.getRow()),
                            .channel = DmaChannel(push.getDirection(), push.getChannel()),
                            .issuesToken = push.getIssueToken()});
  if (auto sync = dyn_cast<aiex::SyncOp>(op))
    return eventOfSync(device, sync);
  std::optional<AddressRole> role =
      isa<aiex::BlockWriteOp, aiex::BlockWriteValuesOp>(op) ? std::nullopt : registerOf(device, op);
  if (!role)
    return std::nullopt;
  if (auto poll = dyn_cast<aiex::MaskPollOp>(op))
    return eventOfPoll(device, poll, *role);
  if (role->kind == AddressRole::Queue)
    return eventOn(device, {.kind = ChannelEvent::Push,
                            .tile = role->tile,
                            .channel = role->channel,
                            .issuesToken = (bitsSetBy(op).value_or(-1) &
                                            fields::task_queue::kIssueToken.mask()) != 0});
  if (role->kind == AddressRole::ChannelControl && !isShim(device.kindOf(role->tile)) &&
      bitsSetBy(op).value_or(0) & fields::channel_control::kReset.mask())
    return eventOn(device, {ChannelEvent::Reset, role->tile, role->channel});
  return std::nullopt;
}

std::optional<int> firstPushedBy(Operation *push) {
  if (auto numbered = dyn_cast<aiex::PushQueueOp>(push))
    return constantOf(numbered.getBdId());
  std::optional<int64_t> task =
      isa<aiex::Write32Op>(push) ? constantOf(push->getOperand(1)) : std::nullopt;
  if (!task)
    return std::nullopt;
  return fields::task_queue::kFirstBd.get(static_cast<uint32_t>(*task));
}

void follow(TaskLedger &ledger, const ChannelEvent &event) {
  if (event.kind == ChannelEvent::Token)
    ledger.takeToken(event.status);
  else if (event.kind == ChannelEvent::Clear)
    ledger.noteClear(event.status, event.mask);
  else if (event.kind == ChannelEvent::Reset)
    ledger.reset(event.status);
  else if (event.kind == ChannelEvent::Load)
    ledger.resetAll();
}

} // namespace tessera
