#include "Skipper.h"

#include "Tile.h"

#include "llvm/Support/xxhash.h"

namespace tessera::sim {

namespace {
/// Reading this many words of state takes about as long as a step of the scheduler.
constexpr uint64_t kStateWordsPerStep = 8;
constexpr uint64_t kFirstInterval = 256;
/// After each so many looks that found nothing, they come half as often.
constexpr uint64_t kLooksPerDoubling = 1024;
constexpr uint64_t kMostDoublings = 8;
/// How many intervals the pacer may miss.
constexpr uint64_t kPacerPatience = 8;
} // namespace

Skipper::Skipper(Array &array)
    : array(array), registerDigests(array.device.tileCount()), interval(kFirstInterval) {
  array.scheduler.watchAfter(interval, *this);
}

void Skipper::lookOnRequest(std::function<void(State &)> addParts) {
  addOtherParts = std::move(addParts);
  array.scheduler.watchAfter(kNever - array.scheduler.steps(), *this);
}

void Skipper::registerWritten(const Tile &tile, uint32_t offset, uint32_t old, uint32_t value) {
  const auto hashOf = [&](uint32_t word) {
    const uint32_t pair[] = {offset, word};
    return llvm::xxh3_64bits({reinterpret_cast<const uint8_t *>(pair), sizeof(pair)});
  };
  if (old != value)
    registerDigests[array.device.indexOf(tile.coord)] ^= hashOf(old) ^ hashOf(value);
  if (isShim(tile.spec.kind) && tile.descriptors.holds(offset))
    for (const Channel &channel : tile.channels)
      array.statistics.editsInFlight +=
          channel.willRead((offset - tile.spec.bd.base) / tile.spec.bd.stride);
}

void Skipper::readState(bool isInLaunch) {
  state.now = array.scheduler.now();
  state.isInLaunch = isInLaunch;
  state.isComplete = true;
  state.words.clear();
  state.counters.clear();
  state.tallies.clear();
  array.addTo(state);
  if (addOtherParts)
    addOtherParts(state);
  llvm::append_range(state.words, registerDigests);
  for (const MemoryRange &range : array.options.decisiveMemory)
    state.add(llvm::xxh3_64bits(array.memory(range.owner).slice(range.address, range.bytes)));
  state.add(state.counters.size(), state.tallies.size());
  array.scheduler.charge(state.words.size() / kStateWordsPerStep);
}

void Skipper::stepped(uint16_t agent) {
  if (!array.sequencer.isBlocked())
    return;
  if (agent != pacer) {
    nextPacer = std::min(nextPacer, agent);
    if (++stepsWithoutPacer > (pacer ? kPacerPatience : 1) * interval) {
      pacer = std::exchange(nextPacer, UINT16_MAX);
      stepsWithoutPacer = 0;
    }
    return;
  }
  nextPacer = UINT16_MAX;
  stepsWithoutPacer = 0;
  fruitlessLooks = skipInLaunch() ? 0 : fruitlessLooks + 1;
  // A power of two, so that the interval does not follow small changes in the state's size.
  interval = std::max(kFirstInterval, std::bit_floor(state.words.size() / kStateWordsPerStep))
             << std::min(fruitlessLooks / kLooksPerDoubling, kMostDoublings);
  array.scheduler.watchAfter(interval, *this);
}

bool Skipper::skipInLaunch() {
  Sequencer &sequencer = array.sequencer;
  const auto instructionRepeats = [&](const Recurrence::Period &period, uint64_t limit) {
    return sequencer.repeatsOf(period.firstInstruction, period.instructions, limit);
  };
  for (bool hasSkipped = false;; hasSkipped = true) {
    readState(/*isInLaunch=*/true);
    if (!state.isComplete || array.reporter.firstFault || array.scheduler.isSpent())
      return hasSkipped;
    const Recurrence::Leap leap = inLaunch.observe(
        state, {state.now + skippedCycles, array.resets, sequencer.position()}, instructionRepeats);
    // A wait that never ends is the sequencer's to report.
    array.statistics.isLivelocked |= leap.repeats == Recurrence::kForEver;
    if (leap.repeats == 0 || leap.repeats == Recurrence::kForEver)
      return hasSkipped;
    skippedCycles += leap.repeats * leap.period->length;
    sequencer.skip(leap.repeats * leap.period->instructions);
    leap.take(state);
  }
}

std::optional<uint64_t> Skipper::skipLaunches() {
  array.sequencer.skip(0);
  const uint64_t before = ++launches;
  while (launches < kEndlessTrips) {
    readState(/*isInLaunch=*/false);
    if (!state.isComplete || array.scheduler.isSpent())
      return launches - before;
    const Recurrence::Leap leap = overLaunches.observe(state, {launches, array.resets});
    if (leap.repeats == 0)
      return launches - before;
    launches = llvm::SaturatingMultiplyAdd(leap.repeats, leap.period->length, launches);
    if (launches < kEndlessTrips)
      leap.take(state);
  }
  return std::nullopt;
}

} // namespace tessera::sim
