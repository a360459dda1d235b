// Descriptor ids that an author gives as run-time values.
#pragma once

#include "Tasks.h"

namespace tessera::sequence {

/// The compiler cannot keep off such an id, so the launch is refused if it is one that the author
/// did not choose: of `reserved`, a pool, a loaded device, trace, or a piece of a split transfer.
mlir::LogicalResult guardRuntimeIds(SequenceBuilder &builder, aie::RuntimeSequenceOp sequence,
                                    BdsByTile reserved);

} // namespace tessera::sequence
