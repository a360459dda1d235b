// Core programs for the simulator: stand-ins in program memory, and host code in the container.
#pragma once

#include "tessera/Compiler/CoreSource.h"
#include "tessera/Compiler/HardwareCores.h"

namespace tessera {

/// The warnings that `context` reports from now on go into the container too.
std::unique_ptr<CoreSource> createSimulatorCores(mlir::MLIRContext *context,
                                                 HardwareOptions options);

} // namespace tessera
