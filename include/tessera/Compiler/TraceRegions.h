// Where a sequence's trace lands in host memory, and what its slots stand for.
#pragma once

#include "tessera/Dialect/StructureOps.h"
#include "tessera/Program/Program.h"

namespace tessera {

/// What the sequence's register writes make the trace units watch, and the fifo on each port.
trace::Setup traceSetupOf(aie::RuntimeSequenceOp sequence);

/// Those that `aie.trace.host_config` ops ask for, in the sequence or in the calls inlined into it.
std::vector<TraceRegion> declaredTraceRegions(aie::RuntimeSequenceOp sequence);

/// Those that only the binaries show. `device` names the fifos.
std::vector<TraceRegion> programmedTraceRegions(aie::DeviceOp device,
                                                const Configuration &configuration,
                                                const InstructionStream &stream);

} // namespace tessera
