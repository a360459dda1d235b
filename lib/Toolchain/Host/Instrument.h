#pragma once

#include "tessera/Device/Basics.h"

#include "llvm/IR/Module.h"

namespace tessera::host {

/// Makes unoptimised code keep the core's clock: each stretch of code adds its estimated cycles to
/// TesseraCoreState::cycles, and a loop that might not end yields once a quantum has passed.
/// Then adds the checks of every run, which take no simulated time.
void instrument(llvm::Module &module, Arch arch);

/// All that a kernel needs between the front end and the optimiser, which includes instrument().
void prepareKernel(llvm::Module &module, Arch arch);

/// Removes what only the front end's way of working put there, and no device would execute.
void tidy(llvm::Function &function);

} // namespace tessera::host
