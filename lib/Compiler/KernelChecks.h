// Refuses a kernel that runs as host code, but could not work on a device.
#pragma once

#include "tessera/Analysis/CoreFootprint.h"
#include "tessera/Targets/Core/CoreModule.h"
#include "tessera/Toolchain/Host/KernelFacts.h"

#include <set>

namespace tessera {

class KernelChecker {
public:
  /// `files` are in the order in which they are searched for a function.
  mlir::LogicalResult check(SimulatedCore &core, const CoreFootprint &footprint,
                            const CoreMemory &memory,
                            llvm::ArrayRef<const host::KernelFacts *> files);

private:
  /// Each signature is checked, and each warning given, for one core.
  std::set<std::tuple<mlir::Operation *, const host::KernelFacts *, int64_t>> checked;
};

} // namespace tessera
