// What a design's own cores and channels may do to the array, as far as its IR shows.
#pragma once

#include "tessera/Dialect/StructureOps.h"
#include "tessera/Registers/Reconfigure.h"

namespace tessera::sequence {

/// The locks that may change. The sequence's instructions are left to the caller.
RunEffects effectsOfDesign(aie::DeviceOp design);

/// Fails for a core that produces without any input, since it runs ahead of what a sequence reads.
llvm::Error checkCoresWaitForData(aie::DeviceOp design);

/// Fails unless a run without data shows that `instructions` leave the design's streams empty.
llvm::Error checkRunDrains(aie::DeviceOp design, llvm::ArrayRef<Instruction> instructions);

} // namespace tessera::sequence
