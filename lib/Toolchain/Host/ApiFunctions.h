// The functions of the AIE API and the vector intrinsics, as they appear in a kernel's IR.
#pragma once

#include "llvm/IR/Module.h"

namespace tessera::host {

/// Such a function stands for a few instructions of the device, however long it is on the host. It
/// states its own cost, and is never instrumented.
bool isApiFunction(const llvm::Function &function);

/// A second version of each function whose API calls get faster when they know the rounding and
/// saturation modes. It runs while the modes are those after a reset, as they mostly are.
void specializeForResetModes(llvm::Module &module);

/// Once costs have been charged: drops their statements, and has every call of the API inlined.
void dissolveApiFunctions(llvm::Module &module);

} // namespace tessera::host
