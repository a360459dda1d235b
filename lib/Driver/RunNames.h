// The user's names, for the simulator's reports and for timelines. All take physical IR.
#pragma once

#include "tessera/Dialect/StructureOps.h"
#include "tessera/Sim/Names.h"
#include "tessera/Targets/SourcePlace.h"

namespace tessera {

sim::DesignNames namesOf(aie::DeviceOp device);

} // namespace tessera
