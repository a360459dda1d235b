#pragma once

#include "FifoPlan.h"

namespace tessera {

/// Reports a core that is certain to use an object which it has released. `accesses` are its
/// acquires and releases at that end, in their order. Other cases are left to a run.
mlir::LogicalResult checkReleasedObjects(const FifoEnd &end, const Ring &ring,
                                         llvm::ArrayRef<mlir::Operation *> accesses);

} // namespace tessera
