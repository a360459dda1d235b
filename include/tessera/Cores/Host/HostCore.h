// A simulated core that runs a program compiled for the host.
#pragma once

#include "tessera/Program/CoreBinding.h"
#include "tessera/Sim/Core.h"

namespace tessera::host {

/// Gets what `aie.debug` prints, and what kernels write to standard output, piece by piece. It runs
/// on a core's stack, and must not use the array.
using OutputHandler = std::function<void(llvm::StringRef)>;

/// Finds what would stop loadCore, such as a symbol that nothing defines, without an array.
llvm::Error checkBinding(const CoreBinding &binding);

/// Loads a copy of the program, with its buffers at their places in the array's memory.
llvm::Expected<std::unique_ptr<sim::CoreProgram>>
loadCore(std::shared_ptr<const CoreBinding> binding, sim::CoreServices &services,
         OutputHandler output = {});

} // namespace tessera::host
