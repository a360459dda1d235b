// The repeats of a sequence differ in where they read and write the host's buffers, which a run
// without data does not do.
#pragma once

#include "tessera/Program/Program.h"

namespace tessera::check {

/// The sequence, with each transfer that stays inside a buffer of unknown content moved to
/// its start. Descriptors that differed may then be equal, which matters only if one is rewritten
/// while a task needs it.
Sequence withoutHostAddresses(const Device &device, Sequence sequence);

} // namespace tessera::check
