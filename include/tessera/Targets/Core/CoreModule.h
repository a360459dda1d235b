// From the cores of physical IR to LLVM IR. Cores with the same code are lowered once.
#pragma once

#include "tessera/Cores/Host/HostCore.h"
#include "tessera/Targets/Core/Memory.h"

#include "mlir/Dialect/Func/IR/FuncOps.h"

namespace tessera {

/// A core's program as the simulator wants it: under the names of Cores/Host/Symbols.h.
struct SimulatedCore {
  aie::CoreOp op;
  /// Cores with the same code share one string.
  std::shared_ptr<const std::string> ir;
  llvm::SmallVector<const PlacedBuffer *> buffers; ///< By their number in the IR.
  llvm::SmallVector<mlir::Location> sites;         ///< Likewise.
  llvm::SmallVector<mlir::func::FuncOp> externals; ///< What kernels must define.
  std::vector<host::ObjectRing> rings;
  size_t lines = 0; ///< Of the IR, without what only the run's checks need.
};

/// `memory` is that of the device, and outlives the result. Neither function changes the design,
/// and both leave out the cores that have an `elf_file`.
mlir::FailureOr<std::vector<SimulatedCore>> lowerCoresForSimulator(aie::DeviceOp device,
                                                                   const CoreMemory &memory);

/// What Peano needs to build one core.
struct CoreFiles {
  aie::CoreOp op;
  std::string symbol; ///< "core_0_2": the function that the IR defines.
  std::string ir;
  std::string linkerScript;
};

/// Leaves out the cores that have an `elf_file` and no body.
mlir::FailureOr<std::vector<CoreFiles>> buildCoreFiles(aie::DeviceOp device);

} // namespace tessera
