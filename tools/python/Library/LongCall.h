#pragma once

#include "Unlocked.h"
#include "tessera/Support/Interruption.h"

namespace tessera::python {

/// Work that may take long: other threads run meanwhile, and Ctrl-C stops it.
struct LongCall {
  Unlocked unlocked;
  Interruption interruption{[this] { return unlocked.poll(); }};
};

} // namespace tessera::python
