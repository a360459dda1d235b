// The user's names, for the simulator's reports and for timelines. All take physical IR.
#pragma once

#include "tessera/Dialect/StructureOps.h"
#include "tessera/Sim/Names.h"
#include "tessera/Trace/Setup.h"

namespace tessera {

sim::SourcePlace placeOf(mlir::Location location);

sim::DesignNames namesOf(aie::DeviceOp device);

/// What the sequence's register writes make the trace units watch, and the fifo on each port.
trace::Setup traceSetupOf(aie::RuntimeSequenceOp sequence);

} // namespace tessera
