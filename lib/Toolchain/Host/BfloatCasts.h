// A core narrows a scalar to bfloat16 in its vector unit, so casts obey the rounding mode too.
#pragma once

#include "llvm/IR/Module.h"

namespace tessera::host {

/// For a C++ kernel. Comes after instrument(), so that a cast costs what it did.
void roundCastsByMode(llvm::Module &module);

} // namespace tessera::host
