// The sequences that act on a device, whichever device holds them.
#pragma once

#include "tessera/Dialect/StructureOps.h"

namespace tessera {

/// The outermost ops of a sequence, in order.
using SequenceSteps = llvm::SmallVector<mlir::Operation *, 0>;

/// The device's own sequences, and the body of each `aiex.configure` of it. There an `aiex.run`
/// gives way to the ops of the sequence that it names.
llvm::SmallVector<SequenceSteps> sequencesOn(aie::DeviceOp device);

} // namespace tessera
