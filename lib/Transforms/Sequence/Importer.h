#pragma once

#include "Tasks.h"

#include "tessera/Dialect/Queries.h"

namespace tessera::sequence {

/// Copies into one device, once each, the declarations that ops taken from other devices refer to.
/// Copies have no initial value, so they add nothing to the device's own configuration.
class Importer {
public:
  Importer(aie::DeviceOp target, mlir::SymbolTableCollection &symbols)
      : target(target), symbols(symbols), tiles(target),
        firstSequence(*target.getOps<aie::RuntimeSequenceOp>().begin()) {}

  /// Redirects the symbols and values that `op` and the ops inside it take from `source`.
  mlir::LogicalResult adopt(mlir::Operation *op, aie::DeviceOp source);

private:
  mlir::LogicalResult adoptValues(mlir::Operation *op, aie::DeviceOp source);
  mlir::LogicalResult adoptSymbols(mlir::Operation *op, aie::DeviceOp source);
  mlir::FailureOr<mlir::Operation *> import(mlir::Operation *declaration, mlir::Operation *user);
  mlir::FailureOr<mlir::Operation *> importTile(aie::TileOp tile, mlir::Operation *user);

  aie::DeviceOp target;
  mlir::SymbolTableCollection &symbols;
  TileIndex tiles;
  mlir::Operation *firstSequence;
  llvm::DenseMap<mlir::Operation *, mlir::Operation *> copies;
  llvm::DenseMap<mlir::Operation *, BdsByTile> staticBds; ///< By device.
};

} // namespace tessera::sequence
