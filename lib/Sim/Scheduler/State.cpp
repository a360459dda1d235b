// What each part adds to the State of a run without data. A member that decides anything and is
// missing here makes skipping wrong.
#include "tessera/Sim/State.h"

#include "Tile.h"

namespace tessera::sim {

void Agent::addWakeTo(State &state) const { state.addTime(due); }

void WordQueue::addTo(State &state) const {
  size_t index = 0;
  for (const Piece &piece : pieces)
    for (uint32_t word : piece.words) {
      if (word != kUnknownWord)
        state.add(index, word);
      ++index;
    }
  state.add(index);
}

void Link::addTo(State &state) const {
  state.add(size() << 3 | written.isRunning() << 2 | read.isRunning() << 1 |
            read.movesAt(state.now));
  if (size() == 0)
    return;
  data.addTo(state);
  state.add(capacity, latency, lasts.size());
  for (uint64_t last : lasts)
    state.add(last - read.count);
  // Of the words that have yet to arrive, each gap behind the one after it.
  Cycle later = state.now;
  uint64_t index = written.count;
  for (; index > read.count; --index) {
    const Cycle sent = written.timeOf(index - 1);
    if (sent + latency <= state.now)
      break;
    if (sent + 1 != later)
      state.add(written.count - index, later - sent);
    later = sent;
  }
  state.add(written.count - index);
}

/// Where a run will end follows from the rest, and cutting it short changes no timing.
void Mover::addBurstTo(State &state, uint64_t longest) const {
  state.add(std::min(remaining, longest) << 8 | static_cast<int>(tlast) << 3 | moving << 2 |
            isHeld << 1 | endedAtLast);
  if (!moving)
    addWakeTo(state);
}

void Mover::shortenBurst(uint64_t words) {
  remaining -= words;
  if (moving)
    plan();
}

void PacketSender::addTo(State &state) const {
  state.add(backlog(), isScheduled());
  if (!backlog() && !isScheduled())
    return;
  addBurstTo(state, kEndless);
  llvm::append_range(state.words, llvm::drop_begin(words, sent));
}

void WordSink::addLinkTo(State &state) const {
  link.addTo(state);
  addWakeTo(state);
  state.addTime(readyAt);
}

void ControlPort::addTo(State &state) const {
  addLinkTo(state);
  sender.addTo(state);
  state.add(phase, errorFlags);
  if (phase != Phase::Data)
    return;
  state.add(controlWord, data.size());
  llvm::append_range(state.words, data);
}

void TokenPort::addTo(State &state) const {
  addLinkTo(state);
  state.add(atHeader);
}

void Junction::addTo(State &state) const {
  state.add(slave, phase, hasBeenLate);
  state.addTime(readyAt);
  if (phase != Phase::Idle && phase != Phase::Circuit)
    state.add(header, route.arbiter, route.select);
  // A burst is of a header, or has no end.
  addBurstTo(state, 2);
  link.addTo(state);
}

/// How much is traced depends on the time that kernels take, which a run without data does not
/// know. So what carries nothing else is left out.
static bool carriesOnlyTrace(const Array &array, const Link &link, int hopsLeft) {
  const auto sendsOnlyTrace = [&](const Agent *feeder) {
    if (const Link *relayed = feeder->relayedLink())
      return hopsLeft > 0 && carriesOnlyTrace(array, *relayed, hopsLeft - 1);
    return llvm::any_of(array.eventUnits,
                        [&](const EventUnit *events) { return feeder == &events->trace.sender; });
  };
  return !link.feeders.empty() && llvm::all_of(link.feeders, sendsOnlyTrace);
}

static bool carriesOnlyTrace(const Array &array, const Link &link) {
  return !array.eventUnits.empty() && carriesOnlyTrace(array, link, array.device.tileCount());
}

void Switch::addTo(State &state) const {
  PortSet tracing = 0;
  state.add(junctions.size());
  for (const auto &[slave, junction] : junctions)
    if (carriesOnlyTrace(tile.array, junction.link))
      tracing |= 1U << slave;
    else
      junction.addTo(state);
  if (junctions.empty())
    return;
  for (const auto &[index, arbiter] : llvm::enumerate(arbiters)) {
    if (!(arbiter.users & ~tracing))
      continue;
    state.add(index, arbiter.holder, arbiter.lastServed, arbiter.queued, arbiter.users);
    if (const auto turns = turnsOf(index); turns && !turns->empty())
      state.add(arbiter.packets % turns->size());
  }
}

void Locks::addTo(State &state) const {
  uint64_t packed = 0;
  for (const auto &[id, lock] : llvm::enumerate(locks)) {
    packed = packed << 8 | static_cast<uint8_t>(lock.value);
    if (id % 8 == 7)
      state.add(packed);
  }
  state.add(packed);
}

void Descriptors::addTo(State &state) const {
  const BdLayout::Place &counter = spec.bdLayout.place(BdField::IterationCurrent);
  for (uint64_t left = iterated; left; left &= left - 1)
    state.add(std::countr_zero(left),
              counter.bits.get(slots[std::countr_zero(left)].words[counter.word]));
}

void Channel::addTo(State &state) {
  if (receives() && carriesOnlyTrace(array, intake))
    return;
  if (receives())
    intake.addTo(state);
  state.add(tasksPushed == 0);
  if (tasksPushed == 0)
    return;
  state.add(phase, stickyStatus, bd, queue.size(), counts.size(), totalWords == 0);
  llvm::append_range(state.words, counts);
  state.tallies.insert(state.tallies.end(), {&tasksDone, &tokensSent, &totalWords});
  addTasksTo(state);
  addBurstTo(state, phase == Phase::Data ? 1 : kEndless);
  if (phase != Phase::Idle)
    addTransferTo(state);
}

void Channel::addTasksTo(State &state) {
  const auto addTask = [&](const Task &each) {
    state.add(each.firstBd, each.sendsToken << 2 | each.loops << 1 | each.isStatic,
              each.asPushed.size());
    for (const auto &[id, content] : each.asPushed) {
      state.add(id);
      llvm::append_range(state.words, content);
    }
  };
  for (const Task &waiting : queue) {
    addTask(waiting);
    state.add(waiting.passes);
  }
  // The tasks that it holds after skipped instructions came from some of those.
  const auto push = [this](const State::Move &move) {
    tasksPushed += move.amount;
    if (move.amount == 0)
      return;
    array.launchProbes.tell(&LaunchProbe::tasksSkipped, *this);
    for (Task &each : llvm::concat<Task>(queue, llvm::MutableArrayRef(task)))
      if (!each.isStatic)
        array.sequencer.followSkip(each.instruction, each.place);
  };
  if (isShim(tile.spec.kind) || !task.isStatic || !queue.empty())
    state.counters.push_back({static_cast<int64_t>(tasksPushed), State::kBoundless, 0, push});
  state.add(task.isStatic);
  if (phase == Phase::Idle)
    return;
  addTask(task);
  // Whether the last pass has begun decides which descriptors are still needed.
  state.add(std::min(task.passes, 2));
  if (task.passes > 1)
    state.counters.push_back({-task.passes, task.passes - 2, tasksPushed - queue.size(),
                              [this](const State::Move &move) { task.passes -= move.amount; }});
}

void Channel::addTransferTo(State &state) {
  const auto pack = [](uint32_t high, uint32_t low) { return uint64_t{high} << 32 | low; };
  state.add(memory.walk.start(), pack(current.length, current.header.value_or(UINT32_MAX)),
            pack(current.acquireId, current.acquireValue),
            pack(current.releaseId, current.releaseValue),
            pack(current.next,
                 current.acquires << 2 | current.compresses << 1 | current.suppressesTlast));
  state.addTime(readyAt);
  if (phase == Phase::Acquiring || phase == Phase::Starting)
    return;
  if (phase != Phase::Data) {
    state.add(wordsDone, groupMask, stagedDone, staged.size());
    llvm::append_range(state.words, staged);
    return;
  }
  const auto pass = [this](const State::Move &move) {
    progressReads += move.restarts;
    wordsDone += move.amount;
    if (move.amount == 0)
      return;
    array.substitute->passOver(memory, move.amount);
    shortenBurst(move.amount);
  };
  const uint32_t room =
      inBurst() && array.substitute
          ? array.substitute->passableWords(memory, current.length - wordsDone - 1)
          : 0;
  state.counters.push_back({wordsDone, room, totalWords - wordsDone + progressReads, pass});
}

void CoreUnit::addTo(State &state) {
  state.add(isEnabled << 5 | isInReset << 4 | isDone << 3 | needsLoad << 2 | needsRestart << 1 |
                hasReturned,
            stall, readProgram(0), readProgram(1), readProgram(2), cascadeOut.size());
  for (const CascadeEntry &entry : cascadeOut)
    state.addTime(entry.arrival);
  state.addTime(clock());
  addWakeTo(state);
  streamIn.addTo(state);
  if (program && !needsRestart)
    program->addTo(state);
}

void CoreProgram::addTo(sim::State &state) { state.isComplete = false; }

void Tile::addTo(State &state) {
  // Turns at banks are not recorded.
  if (array.options.arbitratesBanks)
    state.isComplete = false;
  locks.addTo(state);
  descriptors.addTo(state);
  for (Channel &channel : channels)
    channel.addTo(state);
  streamSwitch.addTo(state);
  controlPort.addTo(state);
  if (isShim(spec.kind))
    tokenPort.addTo(state);
  if (core)
    core->addTo(state);
}

void Array::addTo(State &state) {
  for (Tile &tile : tiles())
    tile.forEachMover([](Mover &mover) { mover.flush(); });
  state.add(reinterpret_cast<uintptr_t>(image.get()), reporter.warnings.size());
  fabric.addWakeTo(state);
  if (substitute)
    substitute->addTo(state);
  sequencer.addTo(state);
  for (Tile &tile : tiles())
    tile.addTo(state);
  state.isComplete &= llvm::none_of(eventUnits, std::mem_fn(&EventUnit::drivesCore));
}

bool Sequencer::isBlocked() const {
  if (isConfiguring())
    return false;
  if (awaited)
    return !awaited->tokens->holdsOne();
  // These bits do not change back, so it does not matter when they are read.
  namespace bits = fields::channel_status;
  constexpr uint32_t kSteadyBits =
      bits::kTasksWaiting.mask() | bits::kQueueFull.mask() | bits::kBusy.mask();
  return polling && polling->channel && !(polling->poll.mask & ~kSteadyBits) &&
         (polling->channel->status() & polling->poll.mask) != polling->poll.value;
}

void Sequencer::addTo(State &state) {
  const auto addUnit = [&](Unit unit) {
    state.add(array.device.indexOf(unit.tile), unit.channel->direction, unit.channel->index);
  };
  if (state.isInLaunch) {
    const Channel &channel = awaited ? *awaited->sender : *polling->channel;
    state.isComplete &= !carriesOnlyTrace(array, channel.intake);
    addUnit(channel.unit);
    array.shimPacing.addTo(state);
    state.add(awaited ? 0 : polling->poll.mask, awaited ? 0 : polling->poll.value);
  }
  state.add(scratchpad.size(), tokens.size());
  llvm::append_range(state.words, scratchpad);
  for (auto &[unit, count] : tokens) {
    addUnit(unit);
    state.tallies.insert(state.tallies.end(), {&count.received, &count.consumed, &count.dropped});
    state.counters.push_back(
        {static_cast<int64_t>(count.received - count.consumed), State::kBoundless,
         count.blockedWaits,
         [&waits = count.blockedWaits](const State::Move &move) { waits += move.restarts; }});
  }
}

uint64_t Sequencer::repeatsOf(size_t first, size_t count, uint64_t limit) const {
  // Both ends of a repeat lie within an instruction, which is the same one.
  const llvm::ArrayRef<Instruction> period = sequence.slice(first, count + 1);
  uint64_t repeats = 0;
  for (size_t next = instructionIndex; repeats < limit && next + count < sequence.size() &&
                                       sequence.slice(next, count + 1) == period;
       next += count)
    ++repeats;
  return repeats;
}

void Sequencer::skip(size_t count) {
  latestSkip = count;
  followSkip(instructionIndex, array.reporter.instructionPlace);
}

void Sequencer::followSkip(size_t &index, SourcePlace &place) const {
  if (latestSkip)
    place = placeOf(index += latestSkip);
}

} // namespace tessera::sim
