#pragma once

#include "mlir/IR/BuiltinOps.h"

namespace tessera {

/// Gives each `memref.alloca` of a constant size one slot at the top of its function, with its
/// stated alignment. Reports one that would need new stack on each trip of a loop.
mlir::LogicalResult placeAllocas(mlir::ModuleOp module, int64_t stackAlignment);

} // namespace tessera
