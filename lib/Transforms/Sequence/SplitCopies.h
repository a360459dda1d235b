// Splits each `dma_memcpy_nd` that does not fit one descriptor.
#pragma once

#include "Tasks.h"

namespace tessera::sequence {

mlir::LogicalResult splitCopies(SequenceBuilder &builder, const BdsByTile &staticBds,
                                aie::RuntimeSequenceOp sequence);

} // namespace tessera::sequence
