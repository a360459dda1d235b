#pragma once

#include "tessera/Analysis/Resources.h"

namespace tessera {

/// The name of the fifo that the op was made for, or "".
llvm::StringRef taggedFifoOf(mlir::Operation *op);

/// Adds streams, link loads, shared memory and cascades. Streams take the names of `use`'s
/// channels.
mlir::LogicalResult measureRoutes(aie::DeviceOp device, view::DeviceUse &use);

} // namespace tessera
