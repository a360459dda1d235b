// A push onto a full task queue is lost, with no stall and no error.
#pragma once

#include "tessera/Transforms/Sequence/SequenceBuilder.h"

namespace tessera::sequence {

Endpoint endpointOf(aiex::PushQueueOp push);

/// The pushes, by `push_queue` or by a write to a queue register, that on some path find as many
/// tasks outstanding as the queue holds. A `sync`, a poll or a reset shows that tasks have ended.
llvm::SmallVector<mlir::Operation *> pushesThatMayOverflow(aie::RuntimeSequenceOp sequence);

} // namespace tessera::sequence
