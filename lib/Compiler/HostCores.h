// Host code for the cores of a design.
#pragma once

#include "tessera/Compiler/Run.h"
#include "tessera/Cores/Host/HostCore.h"
#include "tessera/Dialect/StructureOps.h"

namespace tessera {

struct HostCore {
  aie::CoreOp op;
  sim::CoreLoader loader;
  uint64_t hash = 0;             ///< Of the code and the places of its buffers.
  std::vector<uint32_t> standIn; ///< What program memory holds in place of machine code.
  std::shared_ptr<const host::CoreBinding> binding;
};

struct HostCores {
  std::vector<HostCore> cores;
  int kernelsCompiled = 0;
  int programsCompiled = 0;
  bool hasUnwatchedKernels = false;
  std::vector<std::string> inputs; ///< The kernels and all that they include.
};

/// Compiles the kernels and the distinct programs of physical IR, in parallel.
mlir::FailureOr<HostCores> buildHostCores(llvm::ArrayRef<aie::DeviceOp> devices,
                                          const KernelOptions &options);

} // namespace tessera
