// A device's tiles and what they need, as a problem for the placer.
#pragma once

#include "tessera/Dialect/Dialect.h"
#include "tessera/Solvers/Place/Placer.h"

namespace tessera {

struct PlacementModel {
  PlacementProblem problem;
  /// The same, but tiles whose transfers name the same descriptor id stay apart.
  PlacementProblem preferred;
  /// By node: an `aie.logical_tile`, or an `aie.tile` that is in use, or else the
  /// `aie.trace.host_config` that needs a shim.
  llvm::SmallVector<mlir::Operation *> tiles;
  llvm::SmallVector<mlir::Operation *> holders;
};

/// `pinned` holds the tiles that stand for logical ones whose coordinates were both given. Without
/// `mayMerge`, no two logical tiles share a tile.
mlir::FailureOr<PlacementModel>
modelPlacement(aie::DeviceOp device, const llvm::DenseSet<TileCoord> &pinned, bool mayMerge);

} // namespace tessera
