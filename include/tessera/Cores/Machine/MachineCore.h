// A core that executes the machine code in its program memory. See docs/reference/machine-code.md.
#pragma once

#include "tessera/Sim/Core.h"

namespace tessera::machine {

/// Names the function that holds an address of a tile's program memory, or gives "".
using FunctionNamer = std::function<std::string(TileCoord, uint32_t address)>;

/// For sim::Options::machineLoader. A core reads TESSERA_RESERVED_MODES when it is loaded.
sim::MachineLoader machineLoader(FunctionNamer namer = {});

} // namespace tessera::machine
