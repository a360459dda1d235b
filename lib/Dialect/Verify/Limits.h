// Limits that keep a small file from taking unbounded memory or stack in later stages.
#pragma once

#include "mlir/IR/BuiltinOps.h"

namespace tessera {

mlir::LogicalResult verifyLimits(mlir::ModuleOp design);

} // namespace tessera
