#include "Recurrence.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/MathExtras.h"
#include "llvm/Support/xxhash.h"

namespace tessera::sim {

namespace {
// These bound the time of one observation, and the memory of all.
constexpr size_t kVisitsPerState = 64;
constexpr size_t kPeriodsPerState = 32;
constexpr size_t kMostVisits = 4096;
constexpr size_t kMostPeriods = 1024;
} // namespace

static uint64_t repeatsOf(const Recurrence::Period &period, const State &state) {
  uint64_t repeats = Recurrence::kForEver;
  for (const auto &[course, counter] : llvm::zip_equal(period.courses, state.counters)) {
    if (counter.value < course.lowest || counter.value > course.highest)
      return 0;
    if (course.step && course.highest != State::kBoundless)
      repeats = std::min<uint64_t>(repeats, (course.highest - counter.value) / course.step + 1);
  }
  return repeats;
}

std::optional<Recurrence::Period> Recurrence::periodSince(const Visit &visit, const State &state,
                                                          Moment moment) {
  const bool wasReset = moment.resets != visit.moment.resets;
  for (const auto &[then, counter] : llvm::zip_equal(visit.counters, state.counters))
    if (counter.value != then.first &&
        (wasReset || counter.era != then.second || counter.value < then.first))
      return std::nullopt;
  Period period{.length = moment.clock - visit.moment.clock,
                .firstInstruction = visit.moment.instruction,
                .instructions = moment.instruction - visit.moment.instruction};
  if (period.length == 0)
    return std::nullopt;
  period.tallySteps.reserve(visit.tallies.size());
  for (const auto &[then, tally] : llvm::zip_equal(visit.tallies, state.tallies))
    if (period.tallySteps.emplace_back(*tally - then) && wasReset)
      return std::nullopt;
  period.courses.reserve(visit.counters.size());
  for (const auto &[then, counter] : llvm::zip_equal(visit.counters, state.counters)) {
    const bool restarts = wasReset || counter.era != then.second;
    const int64_t highest = restarts                            ? then.first
                            : counter.room == State::kBoundless ? State::kBoundless
                                                                : then.first + counter.room;
    period.courses.push_back({then.first, highest, counter.value - then.first, restarts});
  }
  return period;
}

Recurrence::Leap Recurrence::observe(const State &state, Moment moment,
                                     InstructionRepeats instructionRepeats) {
  if (visitCount >= kMostVisits || periodCount >= kMostPeriods) {
    records.clear();
    visitCount = periodCount = 0;
  }
  const llvm::XXH128_hash_t hash =
      llvm::xxh3_128bits({reinterpret_cast<const uint8_t *>(state.words.data()),
                          state.words.size() * sizeof(uint64_t)});
  Record &record = records[{hash.low64, hash.high64}];

  Leap best;
  uint64_t bestLength = 0;
  const auto isBest = [&](const Period &period) {
    uint64_t repeats = repeatsOf(period, state);
    if (repeats && period.instructions)
      repeats = instructionRepeats(period, repeats);
    const uint64_t length = llvm::SaturatingMultiply(repeats, period.length);
    if (length <= bestLength)
      return false;
    bestLength = length;
    best.repeats = repeats;
    return true;
  };
  for (const Period &period : record.periods)
    if (isBest(period))
      best.period = &period;
  std::optional<Period> found;
  for (const Visit &visit : llvm::reverse(record.visits))
    if (std::optional<Period> period = periodSince(visit, state, moment); period && isBest(*period))
      found = std::move(period);
  if (found) {
    if (record.periods.size() == kPeriodsPerState)
      record.periods.erase(record.periods.begin());
    else
      ++periodCount;
    best.period = &record.periods.emplace_back(std::move(*found));
  }

  if (record.visits.size() == kVisitsPerState)
    record.visits.erase(record.visits.begin());
  else
    ++visitCount;
  Visit &visit = record.visits.emplace_back(Visit{moment});
  visit.counters.reserve(state.counters.size());
  for (const State::Counter &counter : state.counters)
    visit.counters.emplace_back(counter.value, counter.era);
  llvm::append_range(visit.tallies, llvm::make_pointee_range(state.tallies));
  return best;
}

void Recurrence::forgetStates() {
  for (auto &[hash, record] : records)
    record.visits.clear();
  visitCount = 0;
}

void Recurrence::Leap::take(const State &state) const {
  for (const auto &[step, tally] : llvm::zip_equal(period->tallySteps, state.tallies))
    *tally += step * repeats;
  for (const auto &[course, counter] : llvm::zip_equal(period->courses, state.counters)) {
    const auto amount =
        static_cast<int64_t>(llvm::SaturatingMultiply<uint64_t>(course.step, repeats) & INT64_MAX);
    const int64_t room = course.highest == State::kBoundless
                             ? State::kBoundless
                             : course.highest - (counter.value + amount - course.step);
    counter.advance({amount, room, course.restarts});
  }
}

} // namespace tessera::sim
