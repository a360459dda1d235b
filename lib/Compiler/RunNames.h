// The user's names, for the simulator's reports and for timelines. All take physical IR.
#pragma once

#include "tessera/Analysis/SourcePlace.h"
#include "tessera/Dialect/StructureOps.h"
#include "tessera/Sim/Names.h"

namespace tessera {

sim::DesignNames namesOf(aie::DeviceOp device);

} // namespace tessera
