#pragma once

#include "LoopShapes.h"
#include "tessera/Device/Timing.h"

#include "llvm/ADT/DenseMap.h"
#include "llvm/IR/BasicBlock.h"

namespace tessera::host {

struct Cost {
  uint64_t cycles = 0;
  uint64_t vectorCycles = 0; ///< Those in which the vector unit works.
};

/// How long each unit of a core is busy.
struct UnitLoads {
  uint64_t scalar = 0;
  uint64_t vector = 0;
  uint64_t loads = 0;
  uint64_t stores = 0;
  uint64_t serial = 0;  ///< Cycles in which nothing else issues.
  uint64_t latency = 0; ///< Of the longest chain of instructions outside calls.
};

/// Serves one module.
class CostModel {
public:
  /// Instructions of one block, and at least one.
  using Stretch = llvm::iterator_range<llvm::BasicBlock::const_iterator>;

  explicit CostModel(Arch arch) : core(timingOf(arch).core) {}

  /// An estimate of the cycles that a core takes to run the instructions once. Callees are left
  /// out, except those of the AIE API. It depends only on the IR, never on the host.
  Cost estimate(Stretch stretch, LoopShapes &shapes);

private:
  UnitLoads measure(Stretch stretch, LoopShapes &shapes);
  uint64_t cyclesOf(const UnitLoads &units, Schedule schedule) const;
  /// What it takes to repeat the loop that the block ends, and to start the one that follows it.
  uint64_t loopCyclesAfter(const llvm::BasicBlock &block, LoopShapes &shapes) const;
  void addApiCall(const llvm::Function &callee, UnitLoads &units);

  const CoreTiming &core;
  llvm::DenseMap<const llvm::Function *, UnitLoads> statedCosts;
};

} // namespace tessera::host
