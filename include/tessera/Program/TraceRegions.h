#pragma once

#include "tessera/Program/Program.h"

#include "llvm/ADT/STLFunctionalExtras.h"

namespace tessera {

/// Where trace packets land in host memory, as far as the binaries show. `annotate` may add names.
std::vector<TraceRegion> traceRegionsIn(const Device &device, const Configuration &configuration,
                                        const InstructionStream &stream,
                                        llvm::function_ref<void(trace::Setup &)> annotate = {});

} // namespace tessera
