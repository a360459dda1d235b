// The user's names, for the simulator's reports and for timelines. All take physical IR.
#pragma once

#include "tessera/Analysis/SourcePlace.h"
#include "tessera/Dialect/StructureOps.h"
#include "tessera/Sim/Names.h"
#include "tessera/Targets/Configuration/CoreImages.h"

namespace tessera {

sim::DesignNames namesOf(aie::DeviceOp device);
/// Also those of the functions in its machine code.
sim::DesignNames namesOf(aie::DeviceOp device, const CoreImages &programs);

} // namespace tessera
