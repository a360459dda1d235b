#pragma once

#include "tessera/Device/Basics.h"

#include "llvm/ADT/ArrayRef.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/Error.h"

namespace tessera::host {

/// By the triple of IR that is not yet retargeted.
Arch archOfCore(const llvm::Module &module);

/// Makes a core's module one for the host: the device's intrinsics become calls into the simulator,
/// and each function in `stubs` gets a body that returns zero.
llvm::Error retargetToHost(llvm::Module &module, llvm::ArrayRef<std::string> stubs);

/// Removes the assumptions of the host's compiler that designs do not meet: that callers widen
/// narrow integer arguments, and that no divisor is zero.
void relaxAssumptions(llvm::Module &module);

} // namespace tessera::host
