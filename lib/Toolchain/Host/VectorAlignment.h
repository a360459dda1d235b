#pragma once

#include "llvm/IR/Module.h"

namespace tessera::host {

/// Makes it a fault for a kernel to reach a vector through a pointer or a reference that is less
/// aligned than the core needs. Comes after instrument().
void checkVectorAlignment(llvm::Module &module);

/// The host would want a vector aligned to its whole size, which is more than a core does.
void forgetVectorAlignment(llvm::Module &module);

} // namespace tessera::host
