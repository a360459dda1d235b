#pragma once

#include "llvm/IR/Module.h"

namespace tessera::host {

/// Checks each access to a local or static array against its size, and announces every other access
/// with the pointer that it derives from. Makes each division by zero a fault. Comes after
/// instrument(), so that it costs no cycles.
void watchAccesses(llvm::Module &module);

} // namespace tessera::host
