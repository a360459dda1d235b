// The names by which a Python program knows its ops. They come as the names of locations.
#pragma once

#include "mlir/IR/Location.h"

#include <string>

namespace tessera {

/// The variable that holds what was made at a location, or nothing.
inline llvm::StringRef variableOf(mlir::Location location) {
  auto named = mlir::dyn_cast<mlir::NameLoc>(location);
  return named ? named.getName().getValue() : "";
}

/// As in "core (0, 2) (`worker`)", for the placed `aie.core` that is or holds `op`.
std::string describeCore(mlir::Operation *op);

} // namespace tessera
