// Which of a kernel's arrays would take room in a tile's memory. Each figure errs on the low side.
#pragma once

#include "tessera/Toolchain/Host/KernelFacts.h"

#include "llvm/IR/Module.h"

namespace tessera::host {

// These take the front end's IR, once its scalar variables are in registers.

/// The most that the function's own arrays take at once.
StackUse frameOf(const llvm::Function &function);
/// 0 if a compiler could do without the variable.
int64_t staticBytesOf(const llvm::GlobalVariable &variable);
/// The least that a device needs for this type.
int64_t leastBytesOf(llvm::Type *type, const llvm::DataLayout &layout);

} // namespace tessera::host
