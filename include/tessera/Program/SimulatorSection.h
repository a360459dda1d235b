// What a container built with --target=sim holds besides the binaries that a device would load.
#pragma once

#include "tessera/Formats/Container.h"
#include "tessera/Program/Program.h"

namespace tessera {

/// Raise this when the encoding changes, or the way in which programs call the simulator.
constexpr uint32_t kSimulatorSectionVersion = 3;

/// Leaves out the sequences and the images' configurations, which the container holds itself. All
/// cores must be host code, and what they share is stored once.
Payload writeSimulatorSection(const Program &program);

/// Numbers the images from 1, in the order of the container's PDIs. Refuses a later version, and
/// bytes that are cut off or corrupt.
llvm::Expected<Program> readSimulatorSection(const Payload &section);

} // namespace tessera
