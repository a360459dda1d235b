// How much of a core's stack the local arrays of its kernels take.
#pragma once

#include "llvm/IR/Module.h"

namespace tessera::host {

/// Defines a kFrameSymbol for each exported function that has such arrays, or calls one that does.
/// Only arrays of plain numbers count, since a device keeps vectors in registers where it can.
void recordFrames(llvm::Module &module);

} // namespace tessera::host
