// Peano is an older LLVM, and its back end lacks some operations.
#pragma once

#include "llvm/ADT/StringSet.h"
#include "llvm/IR/Module.h"

namespace tessera {

/// Replaces each floating-point maximum and minimum by compares and selects.
void expandFloatExtremes(llvm::Module &module);

/// The module as text that Peano reads. If it holds kernels too, `generated` names the functions
/// that came from the design.
std::string printForPeano(const llvm::Module &module, unsigned stackAlignment,
                          const llvm::StringSet<> *generated = nullptr);

} // namespace tessera
