// Peano is an older LLVM, and its back end lacks some operations.
#pragma once

#include "llvm/IR/Module.h"

namespace tessera {

/// Replaces each floating-point maximum and minimum by compares and selects.
void expandFloatExtremes(llvm::Module &module);

/// The module as text that Peano reads.
std::string printForPeano(const llvm::Module &module, unsigned stackAlignment);

} // namespace tessera
