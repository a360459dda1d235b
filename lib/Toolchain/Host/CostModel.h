#pragma once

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
  uint64_t serial = 0; ///< Cycles in which nothing else issues.
};

/// Serves one module.
class CostModel {
public:
  explicit CostModel(Arch arch) : core(timingOf(arch).core) {}

  /// An estimate of the cycles that a core takes to run the instructions once. Callees are left
  /// out, except those of the AIE API. It depends only on the IR, never on the host.
  Cost estimate(llvm::iterator_range<llvm::BasicBlock::const_iterator> instructions);

private:
  void addApiCall(const llvm::Function &callee, UnitLoads &units);

  const CoreTiming &core;
  llvm::DenseMap<const llvm::Function *, UnitLoads> statedCosts;
};

} // namespace tessera::host
