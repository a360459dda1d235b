// Host code for the cores of a design.
#pragma once

#include "tessera/Compiler/KernelOptions.h"
#include "tessera/Dialect/StructureOps.h"
#include "tessera/Program/Program.h"

namespace tessera {

struct HostCore {
  aie::CoreOp op;
  HostCode code;
  uint64_t hash = 0;             ///< Of the code and the places of its buffers.
  std::vector<uint32_t> standIn; ///< What program memory holds in place of machine code.
};

struct HostCores {
  std::vector<HostCore> cores;
  HostCodeRecord record;
  std::vector<std::string> processorFeatures;
  bool hasUnwatchedCode = false;
};

/// Compiles the kernels and the distinct programs of physical IR, in parallel.
mlir::FailureOr<HostCores> buildHostCores(llvm::ArrayRef<aie::DeviceOp> devices,
                                          const KernelOptions &options);

} // namespace tessera
