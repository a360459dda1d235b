// The course of a job: which instruction comes next, and how long the sequencer rests.
#include "Control/Sequencer.h"

#include "Tile.h"

namespace tessera::sim {

void Sequencer::beginLoad(uint32_t id) {
  dropJob();
  phase = Phase::Done;
  if (!hasStopped())
    execute(LoadPdi{id});
}

void Sequencer::beginConfiguration(llvm::ArrayRef<ConfigStep> steps) {
  dropJob();
  apply(steps, array.options.settleCycles);
}

void Sequencer::beginLaunch(const InstructionStream &stream, const Launch &launch) {
  dropJob();
  array.hostBuffers = launch.buffers;
  hostScratchpad = launch.scratchpad;
  sequence = stream.instructions;
  places = launch.names.instructions;
  sequenceBegin = array.scheduler.now();
  instructionIndex = 0;
  phase = Phase::Fetch;
  array.shimPacing.beginLaunch();
  if (stream.generation != array.device.archSpec().generation)
    fault(llvm::formatv("the instruction stream is for NPU generation {0}, but {1} is of "
                        "generation {2}; compile it for this device",
                        stream.generation, array.device.name, array.device.archSpec().generation));
  array.launchProbes.tell(&LaunchProbe::launchBegins);
}

Outcome Sequencer::endJob() {
  Reporter &reporter = array.reporter;
  if (sequenceBegin)
    outcome.cycles = array.scheduler.now() - *sequenceBegin;
  reporter.instructionPlace = {};
  array.flush();
  if (outcome.done() && array.scheduler.isSpent())
    reporter.fault({Finding::Kind::Undecided, "the limit of work is reached"});
  if (reporter.firstFault) {
    outcome.status = Outcome::Status::Fault;
    outcome.report = {*reporter.firstFault};
  }
  outcome.warnings = std::exchange(reporter.warnings, {});
  Outcome ended = std::move(outcome);
  dropJob();
  return ended;
}

void Sequencer::dropJob() {
  if (!hasJob())
    return;
  array.launchProbes.tell(&LaunchProbe::jobEnded);
  phase = Phase::Idle;
  outcome = {};
  sequence = {};
  places = {};
  hostScratchpad = {};
  sequenceBegin.reset();
  configuration.reset();
  polling.reset();
  awaited.reset();
  array.hostBuffers = {};
  array.reporter.instructionPlace = {};
  array.scheduler.abort();
}

std::optional<Rest> Sequencer::step() {
  while (phase != Phase::Done && !hasStopped())
    if (std::optional<Rest> rest = proceed(); rest && !hasStopped())
      return rest;
  return std::nullopt;
}

std::optional<Rest> Sequencer::proceed() {
  switch (phase) {
  case Phase::Fetch:
    return fetch();
  case Phase::Retire:
    return retire();
  case Phase::Advance:
    if (instructionIndex + 1 == sequence.size())
      return endSequence();
    ++instructionIndex;
    return fetch();
  case Phase::Drained:
    array.launchProbes.tell(&LaunchProbe::launchDrained);
    phase = Phase::Done;
    break;
  case Phase::Configure:
    return configure();
  case Phase::Settle:
    phase = Phase::Settled;
    return restFor(1);
  case Phase::Settled:
    settleCycle = array.scheduler.now();
    phase = sequenceBegin ? Phase::Retire : Phase::Done;
    break;
  case Phase::Poll:
    return poll();
  case Phase::ChooseSender:
    chooseSender();
    break;
  case Phase::AwaitToken:
    return awaitToken();
  case Phase::CheckToken:
    checkToken();
    break;
  case Phase::Idle:
  case Phase::Done:
    llvm_unreachable("the sequencer is stepped without a job");
  }
  return std::nullopt;
}

std::optional<Rest> Sequencer::fetch() {
  if (sequence.empty())
    return endSequence();
  if (const auto *write = std::get_if<Write>(&sequence[instructionIndex]))
    if (const Cycle due = array.shimPacing.earliestPush(write->address);
        due > array.scheduler.now()) {
      phase = Phase::Fetch;
      return Rest{.until = due};
    }
  reportProgress();
  array.reporter.instructionPlace = placeOf(instructionIndex);
  phase = Phase::Retire;
  std::visit([&](const auto &op) { execute(op); }, sequence[instructionIndex]);
  return std::nullopt;
}

Rest Sequencer::retire() {
  const auto *block = std::get_if<BlockWrite>(&sequence[instructionIndex]);
  array.scheduler.charge(1);
  phase = Phase::Advance;
  const SequencerTiming &timing = array.timing.sequencer;
  return restFor(std::max(timing.instruction, block ? timing.blockWord * block->words.size() : 0));
}

Rest Sequencer::endSequence() {
  outcome.cycles = array.scheduler.now() - *sequenceBegin;
  sequenceBegin.reset();
  array.reporter.instructionPlace = {};
  array.launchProbes.tell(&LaunchProbe::sequenceEnded);
  phase = Phase::Drained;
  return restUntilQuiet(array.options.drainCycles);
}

void Sequencer::apply(llvm::ArrayRef<ConfigStep> steps, Cycle mostSettling) {
  configuration = steps;
  longestSettling = mostSettling;
  phase = Phase::Configure;
}

std::optional<Rest> Sequencer::configure() {
  if (configuration->empty()) {
    configuration.reset();
    phase = Phase::Settle;
    return restUntilQuiet(longestSettling);
  }
  std::visit([&](const auto &op) { execute(op); }, configuration->consume_front());
  return std::nullopt;
}

std::optional<Rest> Sequencer::poll() {
  PollWait &wait = *polling;
  wait.value = wait.tile->read(wait.offset);
  ++wait.reads;
  if ((wait.value & wait.poll.mask) == wait.poll.value) {
    polling.reset();
    phase = isConfiguring() ? Phase::Configure : Phase::Retire;
    return std::nullopt;
  }
  array.scheduler.charge(1);
  hangIf(watchdog->judge(wait));
  // A channel's status stays as it is until some agent wakes.
  const Cycle now = array.scheduler.now(), wake = array.scheduler.nextWake();
  const Cycle steady = wait.channel && wake != kNever && wake > now ? wake - now : 0;
  return restFor(llvm::alignTo(array.variation.unpolledCycles(steady) + 1,
                               array.timing.sequencer.pollInterval));
}

void Sequencer::chooseSender() {
  const Sync &sync = std::get<Sync>(sequence[instructionIndex]);
  const int rows = std::max(sync.rows, 1);
  if (sendersChosen / rows == std::max(sync.cols, 1)) {
    phase = Phase::Retire;
    return;
  }
  const TileCoord coord{sync.tile.col + sendersChosen / rows, sync.tile.row + sendersChosen % rows};
  ++sendersChosen;
  const Channel *sender =
      array.device.contains(coord) ? array.tile(coord).channel(sync.channel) : nullptr;
  if (!sender)
    return fault(llvm::formatv("the sequence waits for {0} of tile {1}, which {2} does not have",
                               sync.channel, coord, array.device.name));
  Tokens &count = tokens[sender->unit];
  count.blockedWaits += !count.holdsOne();
  array.noteProgress();
  awaited = TokenWait{sender, &count};
  phase = Phase::AwaitToken;
}

std::optional<Rest> Sequencer::awaitToken() {
  if (!awaited->tokens->holdsOne()) {
    phase = Phase::CheckToken;
    return watchdog->restForToken();
  }
  ++awaited->tokens->consumed;
  awaited.reset();
  phase = Phase::ChooseSender;
  if (array.scheduler.now() == tokenCycle)
    return restFor(1);
  return std::nullopt;
}

void Sequencer::checkToken() {
  reportProgress();
  if (!awaited->tokens->holdsOne())
    hangIf(watchdog->judge(*awaited));
  phase = Phase::AwaitToken;
}

void Sequencer::receiveToken(Unit sender) {
  ++tokens[sender].received;
  tokenCycle = array.scheduler.now();
  if (awaited && awaited->sender->unit == sender)
    array.scheduler.wakeLead();
}

const Tokens *Sequencer::tokensOf(Unit sender) const {
  const auto found = tokens.find(sender);
  return found == tokens.end() ? nullptr : &found->second;
}

Rest Sequencer::restFor(Cycle cycles) const { return {.until = array.scheduler.now() + cycles}; }

Rest Sequencer::restUntilQuiet(Cycle mostCycles) const {
  return {.until = array.scheduler.now() + mostCycles, .endsWhenQuiet = true};
}

void Sequencer::hangIf(std::vector<Finding> verdict) {
  if (verdict.empty())
    return;
  outcome.status = Outcome::Status::Hang;
  outcome.report = std::move(verdict);
}

void Sequencer::reportProgress() const {
  if (array.options.progress)
    array.options.progress(instructionIndex, array.totals());
}

bool Sequencer::hasStopped() const {
  return !outcome.done() || array.reporter.firstFault || array.scheduler.isSpent();
}

} // namespace tessera::sim
