// Finds states that recur but for counters, and how often the stretch between will repeat.
#pragma once

#include "tessera/Sim/State.h"

#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/STLFunctionalExtras.h"

namespace tessera::sim {

/// A stretch between two states with the same words is a period. It may hold skipped repeats of
/// shorter ones, so nested loops need nothing more, and it holds wherever those words come again.
class Recurrence {
public:
  struct Moment {
    uint64_t clock = 0;     ///< Any measure of how far the run has come, skips included.
    uint64_t resets = 0;    ///< Of the array, which starts all its counters again.
    size_t instruction = 0; ///< The one under way.
  };

  struct Period {
    /// A counter that begins the period within these bounds ends it `step` higher.
    struct Course {
      int64_t lowest = 0;
      int64_t highest = 0;
      int64_t step = 0;
      bool restarts = false;
    };
    std::vector<Course> courses;
    std::vector<uint64_t> tallySteps;
    uint64_t length = 0; ///< On the clock.
    size_t firstInstruction = 0;
    size_t instructions = 0;
  };

  static constexpr uint64_t kForEver = UINT64_MAX;

  struct Leap {
    const Period *period = nullptr; ///< Valid until the next call of observe().
    uint64_t repeats = 0;

    /// Advances the counters and tallies of the state that was observed last.
    void take(const State &state) const;
  };

  /// How often, up to `limit`, the instructions from now on repeat those of a period.
  using InstructionRepeats = llvm::function_ref<uint64_t(const Period &, uint64_t limit)>;

  /// Remembers the state, and returns the longest leap from it. That may have no repeats.
  Leap observe(const State &state, Moment moment, InstructionRepeats instructionRepeats = {});
  /// No period may begin at a state observed so far. Those already found still hold.
  void forgetStates();

private:
  struct Visit {
    Moment moment;
    std::vector<std::pair<int64_t, uint64_t>> counters; ///< Each one's value and era.
    std::vector<uint64_t> tallies;
  };
  struct Record {
    std::vector<Visit> visits;
    std::vector<Period> periods;
  };

  static std::optional<Period> periodSince(const Visit &visit, const State &state, Moment moment);

  llvm::DenseMap<std::pair<uint64_t, uint64_t>, Record> records; ///< By a hash of the words.
  size_t visitCount = 0;
  size_t periodCount = 0;
};

} // namespace tessera::sim
