#pragma once

#include <cstdint>

namespace tessera {

/// What a build for the simulator writes at the start of program memory in place of machine code:
/// this word, then the low and high halves of a hash of the core's program, then any padding.
constexpr uint32_t kStandInMagic = 0x41525354;

} // namespace tessera
