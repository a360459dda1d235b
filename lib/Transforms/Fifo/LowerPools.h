#pragma once

#include "tessera/Dialect/Queries.h"

namespace tessera {

/// Turns a device's pools into buffers, locks, route endpoints and DMA programs. Tiles may be
/// logical. Unless `mayBeIncomplete`, each segment must have one filler and one drainer.
mlir::LogicalResult lowerPools(aie::DeviceOp device, bool mayBeIncomplete);

} // namespace tessera
