#pragma once

#include "tessera/Dialect/StructureOps.h"

namespace tessera {

/// Reports an access outside its buffer, or a division by zero, that the core's body is certain to
/// make. What depends on data or on a branch is left to a run.
mlir::LogicalResult checkCertainFaults(aie::CoreOp core);

} // namespace tessera
