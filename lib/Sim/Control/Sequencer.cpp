#include "Sequencer.h"

#include "Diagnosis/CorelessNames.h"
#include "Diagnosis/HangReport.h"
#include "Tile.h"
#include "tessera/Device/AddressRole.h"

#include "llvm/ADT/SmallVectorExtras.h"

namespace tessera::sim {

namespace {
/// How often a long wait is checked for being hopeless.
constexpr uint64_t kStepsPerCheck = 1 << 17;
constexpr uint64_t kPollsPerCheck = 1 << 10;
constexpr uint32_t kAddressHighMask = 0xFFFF;

/// Why a parameter cannot do what the host means by it, or "". A device would say nothing.
std::string flawOfUpdate(const Device &device, const UpdateRegister &update, uint64_t before,
                         uint64_t delta) {
  const AddressRole role = AddressRole::of(device, update.address);
  if (role.kind == AddressRole::Queue && update.function == UpdateFunction::Increment &&
      (delta - update.argument) & ~uint64_t{fields::task_queue::kRepeat.mask()})
    return "is no repeat count: that is from 0 to 255, and stored shifted left by 16";
  if (role.kind != AddressRole::Descriptor || !isShim(device.kindOf(role.tile)))
    return "";
  const auto isAt = [&](BdField field) {
    return role.offset == device.spec(role.tile).bdFieldOffset(role.descriptor, field);
  };
  if (isAt(BdField::Address) && delta % kWordBytes)
    return llvm::formatv("moves a transfer by {0} bytes, but an offset must be a multiple of {1}: "
                         "a device would round it down",
                         delta, kWordBytes);
  if (isAt(BdField::Length) && update.function == UpdateFunction::Multiply &&
      delta > UINT32_MAX - static_cast<uint32_t>(before))
    return "makes a transfer longer than 2^32 words; a length parameter cannot be negative";
  return "";
}
} // namespace

Outcome Sequencer::load(uint32_t id) {
  if (!hasStopped())
    execute(LoadPdi{id});
  return finish();
}

Outcome Sequencer::configure(const Configuration &configuration) {
  apply(configuration);
  return finish();
}

Outcome Sequencer::launch(const InstructionStream &stream, const Launch &launch) {
  array.hostBuffers = launch.buffers;
  hostScratchpad = launch.scratchpad;
  if (stream.generation != array.device.archSpec().generation)
    fault(llvm::formatv("the instruction stream is for NPU generation {0}, but {1} is of "
                        "generation {2}; compile it for this device",
                        stream.generation, array.device.name, array.device.archSpec().generation));

  Cycle begin = array.scheduler.now();
  leftovers.beforeLaunch();
  if (array.skipper)
    array.skipper->beginLaunch();
  instructions = stream.instructions;
  places = launch.names.instructions;
  // A wait may skip instructions.
  for (size_t next = 0; next < instructions.size() && !hasStopped(); next = instructionIndex + 1) {
    const Instruction &instruction = instructions[instructionIndex = next];
    reportProgress();
    array.reporter.instructionPlace = placeOf(next);
    std::visit([&](const auto &op) { execute(op); }, instruction);
    const auto *block = std::get_if<BlockWrite>(&instruction);
    array.scheduler.charge(1);
    letPass(array.timing.sequencer.instruction +
            (block ? array.timing.sequencer.blockWord * block->words.size() : 0));
  }
  outcome.cycles = array.scheduler.now() - begin;
  array.reporter.instructionPlace = {};
  if (!hasStopped()) {
    leftovers.beforeDrain();
    array.scheduler.run(array.scheduler.now() + array.options.drainCycles);
  }
  if (!hasStopped())
    for (Finding &finding : findUnroutedData(array))
      array.reporter.warn(std::move(finding));
  if (!hasStopped())
    leftovers.afterDrain();
  return finish();
}

bool Sequencer::nextLaunchResets() const {
  const auto *load = instructions.empty() ? nullptr : std::get_if<LoadPdi>(&instructions.front());
  const auto first = load ? array.images.find(load->id) : array.images.end();
  return first != array.images.end() && first->second != array.image;
}

bool Sequencer::mayOutlastWaits(const Channel &channel) const {
  const auto count = tokens.find(channel.unit);
  return !channel.lastTaskSendsToken() || count == tokens.end() ||
         count->second.consumed < channel.tokensSent;
}

std::optional<SourcePlace> Sequencer::laterWriteTo(uint32_t address) const {
  for (size_t index = instructionIndex + 1; index < instructions.size(); ++index) {
    if (std::holds_alternative<LoadPdi>(instructions[index]))
      break;
    if (const auto *write = std::get_if<Write>(&instructions[index]);
        write && write->address == address)
      return placeOf(index);
  }
  return std::nullopt;
}

Outcome Sequencer::finish() {
  instructions = {};
  places = {};
  array.reporter.lostToStuckQueue = false;
  array.flush();
  array.hostBuffers = {};
  hostScratchpad = {};
  if (outcome.done() && array.scheduler.isSpent())
    array.reporter.fault({Finding::Kind::Undecided, "the limit of work is reached"});
  if (array.reporter.firstFault) {
    outcome.status = Outcome::Status::Fault;
    outcome.report = {*array.reporter.firstFault};
  }
  outcome.warnings = std::exchange(array.reporter.warnings, {});
  return std::exchange(outcome, {});
}

void Sequencer::apply(const Configuration &configuration) {
  configures = true;
  for (const ConfigStep &step : configuration)
    if (!hasStopped())
      std::visit([&](const auto &op) { execute(op); }, step);
  configures = false;
  if (!hasStopped())
    array.scheduler.run(array.scheduler.now() + array.options.settleCycles);
  letPass(1);
  settleCycle = array.scheduler.now();
}

void Sequencer::letPass(Cycle cycles) {
  if (hasStopped())
    return;
  Cycle end = array.scheduler.now() + cycles;
  array.scheduler.run(end);
  if (!hasStopped())
    array.scheduler.skipTo(end);
}

bool Sequencer::hasStopped() const {
  return !outcome.done() || array.reporter.firstFault || array.scheduler.isSpent();
}

void Sequencer::reportProgress() const {
  if (array.options.progress)
    array.options.progress(instructionIndex, array.totals());
}

void Sequencer::fault(std::string message) {
  array.reporter.fault({Finding::Kind::Fault, std::move(message), array.reporter.instructionPlace});
}

void Sequencer::hang(Wait wait, bool atLimit) {
  array.flush();
  wait.finding.kind = Finding::Kind::Wait;
  wait.finding.place = array.reporter.instructionPlace;
  outcome.status = Outcome::Status::Hang;
  auto isLostTask = [](const Finding &warning) { return warning.kind == Finding::Kind::LostTask; };
  outcome.report = explainHang(
      array, wait, llvm::filter_to_vector<1>(array.reporter.warnings, isLostTask), atLimit);
  llvm::erase_if(array.reporter.warnings, isLostTask);
}

std::optional<Sequencer::Target> Sequencer::targetOf(uint32_t address) {
  auto [coord, offset] = array.device.splitAddress(address);
  if (!array.device.contains(coord))
    fault(llvm::formatv("address {0:x8} is in tile {1}, but {2} has {3} and {4}", address, coord,
                        array.device.name, counted(array.device.cols, "column"),
                        counted(array.device.rows, "row")));
  else if (offset % kWordBytes)
    fault(llvm::formatv("address {0:x8} is not a multiple of {1}", address, kWordBytes));
  else
    return Target{&array.tile(coord), offset};
  return std::nullopt;
}

void Sequencer::execute(const Write &write) {
  if (std::optional<Target> target = targetOf(write.address))
    target->tile->write(target->offset, write.value);
}

void Sequencer::execute(const MaskWrite &write) {
  if (std::optional<Target> target = targetOf(write.address); target && write.mask)
    target->tile->write(target->offset, (target->tile->peek(target->offset) & ~write.mask) |
                                            (write.value & write.mask));
}

void Sequencer::execute(const BlockWrite &write) {
  for (size_t i = 0; i < write.words.size() && !hasStopped(); ++i)
    execute(Write{static_cast<uint32_t>(write.address + i * kWordBytes), write.words[i]});
}

bool Sequencer::isHopeless(const Channel *channel, uint64_t packetsBefore) const {
  return array.scheduler.isIdle() ||
         (channel && array.scheduler.steps() - array.progressStep >= kStepsPerCheck &&
          array.statistics.controlPackets == packetsBefore && isStuckForGood(array, *channel));
}

void Sequencer::awaitNextPoll(const MaskPoll &poll, const Channel *polled) {
  // A channel's status stays as it is until some agent wakes.
  const Cycle now = array.scheduler.now(), wake = array.scheduler.nextWake();
  const bool canRest = array.skipper && polled && wake != kNever && wake > now;
  const Cycle rest = canRest ? std::min(wake - now, array.options.stallCycles) : 0;
  polling = {poll, polled};
  letPass(llvm::alignTo(rest + 1, array.timing.sequencer.pollInterval));
  polling = {};
}

void Sequencer::execute(const MaskPoll &poll) {
  std::optional<Target> target = targetOf(poll.address);
  if (!target)
    return;
  const Channel *polled = nullptr;
  for (const Channel &channel : target->tile->channels)
    if (target->offset == target->tile->spec.statusOffset(*channel.unit.channel))
      polled = &channel;

  array.noteProgress();
  uint64_t packetsBefore = array.statistics.controlPackets;
  std::optional<uint32_t> previous;
  for (uint64_t polls = 1; !hasStopped(); ++polls) {
    uint32_t value = target->tile->read(target->offset);
    if ((value & poll.mask) == poll.value)
      return;
    // Timers and counters advance with no agent awake.
    bool isStuck = std::exchange(previous, value) == value &&
                   isHopeless(polls % kPollsPerCheck ? nullptr : polled, packetsBefore);
    array.scheduler.charge(1);
    if (!isStuck && !stalls.hasRunOut(polled)) {
      awaitNextPoll(poll, polled);
      continue;
    }
    adoptCorelessNames(array);
    Wait wait;
    wait.finding.tile = target->tile->coord;
    wait.finding.message =
        llvm::formatv("the sequence polls register {0:x} of tile {1} for {2:x} under mask {3:x}, "
                      "but it stays {4:x}",
                      target->offset, target->tile->coord, poll.value, poll.mask, value);
    if (polled && poll.mask == fields::channel_status::kQueueFull.mask() && poll.value == 0)
      wait.finding.message =
          "the sequence waits for room in the queue of " + array.reporter.describe(polled->unit);
    else if (polled && poll.mask & fields::channel_status::kQueueFull.mask() && poll.value == 0)
      wait.finding.message = "the sequence waits for a task of " +
                             array.reporter.describe(polled->unit) +
                             " to end, so that its descriptor can be used again";
    wait.on.push_back(polled);
    hang(wait, !isStuck);
  }
}

void Sequencer::execute(const Sync &sync) {
  for (int col = 0; col < std::max(sync.cols, 1); ++col)
    for (int row = 0; row < std::max(sync.rows, 1) && !hasStopped(); ++row) {
      TileCoord coord{sync.tile.col + col, sync.tile.row + row};
      if (array.device.contains(coord) && array.tile(coord).channel(sync.channel))
        awaitToken({coord, sync.channel});
      else
        fault(llvm::formatv("the sequence waits for {0} of tile {1}, which {2} does not have",
                            sync.channel, coord, array.device.name));
    }
}

void Sequencer::awaitToken(Unit sender) {
  Tokens &count = tokens[sender];
  const Channel &channel = *array.tile(sender.tile).channel(*sender.channel);
  auto isInFlight = [&] { return channel.tokensSent > count.received + count.dropped; };
  array.noteProgress();
  awaited = sender;
  count.blockedWaits += count.received == count.consumed;
  while (count.received == count.consumed && !hasStopped()) {
    uint64_t packetsBefore = array.statistics.controlPackets;
    array.scheduler.run(stalls.deadline(), kStepsPerCheck);
    reportProgress();
    if (count.received > count.consumed || hasStopped())
      break;
    bool isStuck = isHopeless(isInFlight() ? nullptr : &channel, packetsBefore);
    if (!isStuck && !stalls.hasRunOut(isInFlight() ? nullptr : &channel))
      continue;

    adoptCorelessNames(array);
    Wait wait;
    wait.finding.tile = sender.tile;
    wait.finding.message =
        "the sequence waits for a completion token from " + array.reporter.describe(sender);
    if (isInFlight())
      wait.finding.message += ", which was sent but has no route to South : 0 of a shim";
    else if (count.dropped)
      wait.finding.message += ", but " + count.dropReason.message;
    else if (!channel.owesToken()) {
      wait.finding.message += ", but no task there will send one";
      wait.fix = "set `issue_token = true` on a task that ends, start it before this wait, and "
                 "wait once for each token";
    }
    wait.on.push_back(&channel);
    hang(wait, !isStuck);
  }
  awaited.reset();
  if (hasStopped())
    return;
  ++count.consumed;
  if (array.scheduler.now() == tokenCycle)
    letPass(1);
}

void Sequencer::receiveToken(Unit sender) {
  ++tokens[sender].received;
  tokenCycle = array.scheduler.now();
  if (awaited == sender)
    array.scheduler.pause();
}

void Sequencer::noteDroppedToken(uint32_t token, Finding reason) {
  if (std::optional<Unit> sender = senderOfToken(array.device, token)) {
    ++tokens[*sender].dropped;
    tokens[*sender].dropReason = std::move(reason);
  }
}

void Sequencer::writeAddress(uint32_t address, uint64_t value) {
  execute(Write{address, static_cast<uint32_t>(value) & ~3U});
  execute(MaskWrite{address + kWordBytes, static_cast<uint32_t>(value >> 32), kAddressHighMask});
}

void Sequencer::execute(const AddressPatch &patch) {
  if (patch.argument >= kMaxHostBuffers)
    return fault(llvm::formatv("an address patch names argument {0}, but the limit is {1}",
                               patch.argument, kMaxHostBuffers - 1));
  uint64_t offset = patch.offsetBytes;
  if (patch.argument >= kBiasedArguments && offset >= kHostAddressBias)
    offset -= kHostAddressBias;
  writeAddress(patch.address, hostAddressOf(patch.argument) + offset);
}

void Sequencer::execute(const LoadPdi &load) {
  auto found = array.images.find(load.id);
  if (found == array.images.end())
    return fault(llvm::formatv("the sequence loads PDI {0}, which was not supplied", load.id));
  if (found->second == array.image)
    return;
  // What an earlier launch left has been reported.
  if (!instructions.empty() && instructionIndex > 0)
    leftovers.beforeReset();
  leftovers.forget();
  array.reset();
  tokens.clear();
  array.image = found->second;
  array.useNamesOf(array.image);
  // The image's tasks come from its own source lines, not from this instruction.
  array.reporter.instructionPlace = {};
  apply(array.image->configuration);
}

void Sequencer::execute(const CreateScratchpad &create) {
  if (create.sizeBytes > kScratchpadWords * kWordBytes)
    return fault(llvm::formatv("the scratchpad is {0} bytes long, but the limit is {1}",
                               create.sizeBytes, kScratchpadWords * kWordBytes));
  scratchpad = hostScratchpad.vec();
  scratchpad.resize(llvm::divideCeil(create.sizeBytes, kWordBytes));
}

void Sequencer::execute(const UpdateRegister &update) {
  if (update.index >= scratchpad.size())
    return fault(
        llvm::formatv("the sequence reads scratchpad entry {0}, but the scratchpad has {1}",
                      update.index, counted(scratchpad.size(), "word")));
  std::optional<Target> low = targetOf(update.address);
  std::optional<Target> high = targetOf(update.address + kWordBytes);
  if (!low || !high)
    return;
  uint64_t entry = scratchpad[update.index];
  uint64_t delta = update.function == UpdateFunction::Multiply    ? entry * update.argument
                   : update.function == UpdateFunction::Increment ? entry + update.argument
                                                                  : entry - update.argument;
  uint64_t value = uint64_t{high->tile->peek(high->offset) & kAddressHighMask} << 32 |
                   low->tile->peek(low->offset);
  if (std::string flaw = flawOfUpdate(array.device, update, value, delta); !flaw.empty())
    return fault(
        llvm::formatv("scratchpad entry {0} is {1}, which {2}", update.index, entry, flaw));
  writeAddress(update.address, value + delta);
}

void Sequencer::execute(const OpaqueInstruction &opaque) {
  array.reporter.warn({Finding::Kind::Unmodelled,
                       llvm::formatv("an instruction with opcode {0:x2} is skipped, since its "
                                     "meaning is not confirmed",
                                     opaque.words.empty() ? 0 : opaque.words.front() & 0xFF),
                       array.reporter.instructionPlace});
}

} // namespace tessera::sim
