// The memories of a core, which are the same on each architecture that has a table.
#pragma once

#include "tessera/Device/Basics.h"

namespace tessera::code {

constexpr uint32_t kProgramBytes = 0x4000;
constexpr uint32_t kDataStart = 0x40000;
constexpr uint32_t kDataEnd = 0x80000;
/// In the core's own memory, after a stack of the default size.
constexpr uint32_t kDefaultDataAddress = 0x70000 + kDefaultStackBytes;

} // namespace tessera::code
