// The numbered locks or descriptors of one tile.
#pragma once

#include "mlir/IR/Operation.h"

namespace tessera {

class IdPool {
public:
  /// `what` is "lock" or "descriptor", and `tile` is for messages.
  IdPool(llvm::StringRef what, mlir::Value tile, int count)
      : what(what), tile(tile), holders(count) {}

  /// Takes an id that `op` gives. Refuses one that is taken or does not exist.
  mlir::LogicalResult claim(mlir::Operation *op, int id);
  /// Takes the lowest free id of the half-open range. If none is left, it lists the holders.
  mlir::FailureOr<int> takeLowest(mlir::Operation *op, std::pair<int, int> range);

private:
  llvm::StringRef what;
  mlir::Value tile;
  llvm::SmallVector<mlir::Operation *, 16> holders;
};

} // namespace tessera
