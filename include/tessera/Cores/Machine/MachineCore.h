// A core that executes the machine code in its program memory. See docs/reference/machine-code.md.
#pragma once

#include "tessera/Sim/Core.h"

namespace tessera::machine {

/// Translating a path costs about as much as interpreting it so many times.
constexpr unsigned kHotAfter = 32;

/// For sim::Options::machineLoader. A core reads TESSERA_RESERVED_MODES when it is loaded. It
/// translates a path that it has taken `hotAfter` times.
sim::MachineLoader machineLoader(unsigned hotAfter = kHotAfter);

} // namespace tessera::machine
