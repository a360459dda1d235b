#pragma once

#include "llvm/IR/Module.h"

namespace tessera::host {

/// Checks each access of a core's body, and each pointer that it gives to a kernel: it must lie in
/// its array, and that must not be an object which the core does not hold. Comes after
/// instrument(), so that it costs no cycles.
void guardAccesses(llvm::Module &module);

} // namespace tessera::host
