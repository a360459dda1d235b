// A core that executes the machine code in its program memory. See docs/reference/machine-code.md.
#pragma once

#include "tessera/Sim/Core.h"

namespace tessera::machine {

/// For sim::Options::machineLoader. A core reads TESSERA_RESERVED_MODES when it is loaded.
sim::MachineLoader machineLoader();

} // namespace tessera::machine
