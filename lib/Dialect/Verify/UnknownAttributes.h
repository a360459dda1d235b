#pragma once

#include "mlir/IR/BuiltinOps.h"

namespace tessera {

/// Refuses each attribute that nothing would read, such as a misspelt one. With `onlyWarns`, for a
/// design that is printed again as it is, they are warnings.
mlir::LogicalResult verifyAttributesAreKnown(mlir::ModuleOp design, bool onlyWarns);

} // namespace tessera
