// Finds a kernel's facts in the front end's IR.
#pragma once

#include "Clang.h"

namespace tessera::host {

/// Gives the kernel's bitcode, from the front end with these flags added.
using Reparse = llvm::function_ref<llvm::Expected<std::string>(const Arguments &)>;

/// Runs prepareKernel, and leaves in the module the facts of the kernel as it was written. Few
/// kernels need `clang` or `reparse` for that.
llvm::Error surveyAndPrepareKernel(llvm::Module &module, Arch arch, llvm::StringRef clang,
                                   Reparse reparse);

} // namespace tessera::host
