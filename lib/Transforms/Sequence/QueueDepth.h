// A push onto a full task queue is lost, with no stall and no error.
#pragma once

#include "tessera/Transforms/Sequence/SequenceBuilder.h"

namespace tessera::sequence {

Endpoint endpointOf(aiex::PushQueueOp push);

/// The pushes that may find as many tasks outstanding as the queue holds. Only a `sync` shows that
/// a task has ended, and with it those before it.
llvm::SmallVector<mlir::Operation *> pushesThatMayOverflow(aie::RuntimeSequenceOp sequence);

} // namespace tessera::sequence
