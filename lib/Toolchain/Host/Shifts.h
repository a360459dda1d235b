// A core's shift instructions go both ways, and real kernels count on that where C does not say.
#pragma once

#include "llvm/IR/Module.h"

namespace tessera::host {

/// Makes each scalar shift go the other way for a negative count, by its magnitude modulo 32, or 64
/// for wider values. Must come before the optimiser, for which such a shift has no value.
void shiftBothWays(llvm::Module &module);

} // namespace tessera::host
