// A core divides in software, which gives a value where the host's instruction would trap.
#pragma once

#include "llvm/IR/Module.h"

namespace tessera::host {

/// Gives each division of up to 32 bits the core's result for a divisor of zero, and announces
/// that divisor. Comes before instrument().
void divideLikeCore(llvm::Module &module);

/// Makes a wider division by zero a fault, since its result is not known. Comes after instrument().
void checkWideDivisions(llvm::Module &module);

/// Makes the others faults too. Comes last.
void checkAllDivisions(llvm::Module &module);

} // namespace tessera::host
