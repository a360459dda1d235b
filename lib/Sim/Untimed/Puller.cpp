#include "Untimed/Puller.h"

#include "Scheduler/Skipper.h"
#include "Tile.h"
#include "tessera/Device/AddressRole.h"

namespace tessera::sim {

namespace {
/// Nothing is skipped within a wait or a drain, so longer ones are left to the timed model.
constexpr int64_t kStepsPerWait = 1 << 23;
constexpr int64_t kStepsPerDrain = 1 << 18;
/// These take about as long as a look at the state, and as a step of the scheduler.
constexpr int64_t kStepsPerLook = 1 << 13;
constexpr int64_t kStepsPerWork = 8;

/// Whether it is for so few tasks in a queue that no progress of the channel can undo it.
bool awaitsTasks(const Device &device, const MaskPoll &poll) {
  namespace bits = fields::channel_status;
  const auto [tile, offset] = device.splitAddress(poll.address);
  const uint32_t waiting = poll.mask & bits::kTasksWaiting.mask();
  const bool hasTopBits = ((waiting + (waiting & -waiting)) & bits::kTasksWaiting.mask()) == 0;
  if (!device.contains(tile) || poll.value || !hasTopBits ||
      (poll.mask & ~(waiting | bits::kBusy.mask())))
    return false;
  const TileSpec &spec = device.spec(tile);
  for (DmaDirection direction : {DmaDirection::S2MM, DmaDirection::MM2S})
    for (int index = 0; index < spec.channels; ++index)
      if (offset == spec.statusOffset({direction, index}))
        return true;
  return false;
}
} // namespace

Puller::Puller(Array &array, Skipper *skipper) : array(array), skipper(skipper) {
  array.channelsArePulled = true;
  if (skipper)
    skipper->lookOnRequest([this](State &state) {
      if (network)
        network->addTo(state);
    });
}

CoreLoader Puller::divert(CoreLoader loader) {
  return [this, loader = std::move(loader)](
             CoreServices &core) -> llvm::Expected<std::unique_ptr<CoreProgram>> {
    programs[core.tile()] = loader;
    return nullptr;
  };
}

void Puller::giveUp() {
  array.reporter.fault({Finding::Kind::Undecided, "the launch cannot be followed without time"});
}

void Puller::allow(int64_t steps, llvm::function_ref<void()> work) {
  allowance.steps = steps;
  if (!network)
    network.emplace(allowance, array, programs);
  work();
  if (allowance.isRevoked || allowance.steps < 0)
    return giveUp();
  stepsSinceLook += steps - allowance.steps;
  array.scheduler.charge((steps - allowance.steps) / kStepsPerWork);
}

void Puller::await(const Channel &channel, llvm::function_ref<bool()> isOver) {
  if (skipper && stepsSinceLook >= kStepsPerLook) {
    stepsSinceLook = 0;
    skipper->skipInLaunch();
  }
  allow(kStepsPerWait, [&] {
    while (!isOver())
      if (!network->pull(channel))
        return void(allowance.revoke());
  });
}

Rest Puller::restForToken() {
  return {.until = array.scheduler.now() + array.options.stallCycles, .endsWhenQuiet = true};
}

std::vector<Finding> Puller::judge(const TokenWait &wait) {
  // The array is quiet, so a token that was sent and has not come never will.
  if (wait.sender->tokensSent > wait.tokens->received)
    giveUp();
  else
    await(*wait.sender, [&] { return wait.sender->tokensSent > wait.tokens->received; });
  return {};
}

std::vector<Finding> Puller::judge(const PollWait &wait) {
  await(*wait.channel, [&] { return !(wait.channel->status() & wait.poll.mask); });
  return {};
}

void Puller::launchBegins() {
  allowance.isDraining = false;
  for (const Instruction &instruction : array.sequencer.instructions())
    if (const auto *poll = std::get_if<MaskPoll>(&instruction);
        poll && !awaitsTasks(array.device, *poll))
      return giveUp();
}

void Puller::sequenceEnded() {
  allowance.isDraining = true;
  allow(kStepsPerDrain, [&] { network->drain(); });
}

void Puller::arrayResets() {
  if (array.image)
    giveUp();
  network.reset();
}

void Puller::registerWritten(const Tile &tile, uint32_t offset, uint32_t old, uint32_t value) {
  if (array.sequencer.isConfiguring())
    return;
  const AddressRole role = AddressRole::of(array.device, array.device.address(tile.coord, offset));
  const auto isDisturbed = [&](const Channel &channel) {
    return role.kind == AddressRole::Descriptor
               ? channel.willRead(role.descriptor)
               : role.kind == AddressRole::ChannelControl && old != value &&
                     channel.unit.channel == role.channel && !channel.isIdle();
  };
  if (!role.drivesDma() || llvm::any_of(tile.channels, isDisturbed))
    giveUp();
}

} // namespace tessera::sim
