#pragma once

#include "mlir/IR/BuiltinAttributes.h"
#include "mlir/IR/BuiltinTypes.h"

namespace tessera {

/// The bytes that a constant takes in tile memory. Nothing for a kind that has no such form.
std::optional<std::vector<char>> initialBytes(mlir::ElementsAttr value, mlir::MemRefType type);

} // namespace tessera
