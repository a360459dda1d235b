// What a run without data will do next, as its parts tell it. Two moments with the same words
// behave alike until a counter runs out of room, so the repeats between can be skipped.
#pragma once

#include "tessera/Sim/Core.h"

namespace tessera::sim {

/// A loop of this many trips stands for one without end, and so does this number of launches. The
/// largest i32, which is the least that designs write for that, shrinks a little when it is
/// unrolled.
constexpr uint64_t kEndlessTrips = (uint64_t{1} << 31) - 1024;

struct State {
  static constexpr int64_t kBoundless = INT64_MAX;

  /// What the skipped repeats would have done to a counter.
  struct Move {
    int64_t amount = 0;
    int64_t room = 0;      ///< As they leave it.
    bool restarts = false; ///< They would have begun a new era.
  };

  /// A number that rises, and that decides nothing until it reaches some bound.
  struct Counter {
    int64_t value = 0;
    /// How much higher it could have been all through this era, with no other effect.
    int64_t room = 0;
    /// Changes whenever the counter is set anew, or its value matters.
    uint64_t era = 0;
    std::function<void(const Move &)> advance;
  };

  template <typename... Values>
  void add(Values... values) {
    (words.push_back(static_cast<uint64_t>(values)), ...);
  }
  /// All times up to now are alike.
  void addTime(Cycle time) { add(time == ~Cycle{0} ? time : std::max(time, now) - now); }

  Cycle now = 0;
  bool isInLaunch = false; ///< And so in a wait of the sequence.
  /// Cleared by a part that cannot tell all that it may do.
  bool isComplete = true;
  /// These also decide which counters and tallies follow, and in which order.
  std::vector<uint64_t> words;
  std::vector<Counter> counters;
  std::vector<uint64_t *> tallies; ///< Totals that only reports read.
};

} // namespace tessera::sim
