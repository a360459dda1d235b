// Finds the registers of a skeleton that only count, and follows how far they are from mattering.
#pragma once

#include "tessera/Cores/Skeleton/Skeleton.h"
#include "tessera/Sim/State.h"

#include "llvm/ADT/BitVector.h"
#include "llvm/ADT/SmallVector.h"

namespace tessera::check {

/// Registers that copies and additions join are one counter. Raising them all by the same amount
/// changes nothing, as long as each comparison and each remainder comes out the same.
class LoopCounters {
public:
  /// `eras` numbers the eras of all counters of a run, and outlives this.
  LoopCounters(const Skeleton &skeleton, std::vector<Number> &registers, uint64_t &eras);

  /// Before each step is executed.
  void watch(uint32_t step) {
    if (useOfStep[step] != kNone)
      watch(uses[useOfStep[step]]);
  }
  void restart();
  /// Adds the registers that the program may read from step `next` on.
  void addTo(sim::State &state, uint32_t next);

private:
  static constexpr uint32_t kNone = UINT32_MAX;

  /// What a step reads and writes.
  struct Flow {
    llvm::SmallVector<Register, 3> reads;
    Register result = kUnknown;
    Register carried = kUnknown; ///< The result is this, plus something that does not count.
  };
  /// Values are negated if the counter falls.
  struct Counter {
    std::vector<Register> members;
    std::vector<uint32_t> comparisons; ///< In `uses`.
    int64_t direction = -1;
    int64_t modulus = 1;
    uint64_t era = 0;
    int64_t roomInSkips = sim::State::kBoundless; ///< What comparisons that were skipped left.
  };
  /// What a step does with counters, besides counting.
  struct Use {
    llvm::SmallVector<uint32_t, 2> restarted;
    Register unsignedOperand = kUnknown; ///< Matters once it is negative.
    Register compared = kUnknown;
    Register against = kUnknown;
    // The latest comparison.
    uint64_t era = 0;
    int64_t value = 0;
    int64_t bound = 0;
  };

  void findWrittenRegisters();
  Flow flowOf(const Step &step) const;
  void findCounters();
  Use useOf(const Step &step);
  void findLiveRegisters();
  Number constantIn(Register each) const;

  void watch(Use &use);
  void restart(Counter &counter);
  void addCounterTo(sim::State &state, uint32_t index);
  int64_t roomOf(const Counter &counter) const;
  void advance(Counter &counter, const sim::State::Move &move);

  const Skeleton &skeleton;
  std::vector<Number> &registers;
  uint64_t &eras;
  llvm::BitVector written;
  llvm::BitVector indexed;         ///< Elements of arrays that are more than one variable.
  std::vector<uint32_t> counterOf; ///< By register.
  std::vector<Counter> counters;
  std::vector<uint32_t> useOfStep;
  std::vector<Use> uses;
  std::vector<llvm::BitVector> liveBefore; ///< By step. Empty until it is needed.
  const llvm::BitVector *live = nullptr;   ///< In the state that was added last.
};

} // namespace tessera::check
