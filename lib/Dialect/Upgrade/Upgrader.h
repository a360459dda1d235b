// The steps of upgradeDesign.
#pragma once

#include "tessera/Dialect/StructureOps.h"

namespace tessera {

/// The constants, tiles and symbols that the upgrade of one op may need.
class Upgrader {
public:
  /// A constant that `user` can use. Users in one block share it, so they must come in order.
  mlir::Value constantBefore(mlir::Operation *user, int64_t value);
  /// The tile at a place of the device around `user`, declared before `user`.
  mlir::Value tileBefore(mlir::Operation *user, TileCoord coord);
  /// The op of that name in the device or module around `user`, or null.
  mlir::Operation *lookup(mlir::Operation *user, mlir::Attribute name);

  /// Each leaves any other op alone, and may erase its own.
  mlir::LogicalResult upgradeStatic(mlir::Operation *op);
  mlir::LogicalResult upgradeFifo(mlir::Operation *op);
  mlir::LogicalResult upgradeInstruction(mlir::Operation *op);

  /// Records the names and tiles of a device or module.
  void enterScope(mlir::Operation *scope);

private:
  llvm::DenseMap<std::pair<mlir::Block *, int64_t>, mlir::Value> constants;
  llvm::DenseMap<std::pair<mlir::Block *, TileCoord>, aie::TileOp> tiles;
  llvm::DenseMap<std::pair<mlir::Operation *, mlir::Attribute>, mlir::Operation *> symbols;
};

/// Removes an integer attribute that the op no longer has, and returns its value. One of another
/// type stays, to be refused as unknown.
std::optional<int64_t> takeInteger(mlir::Operation *op, llvm::StringRef name);

/// Gives the value of an attribute's `older` name to its `current` one. Refuses two values.
mlir::LogicalResult renameAttribute(mlir::Operation *op, llvm::StringRef older,
                                    llvm::StringRef current);

/// For a device of early 2024, before its descriptors are upgraded: turns their offsets from bytes
/// into elements, if one of them cannot be elements and all can be bytes.
void upgradeByteOffsets(aie::DeviceOp device);

/// Replaces an op of the `generic` dialect by the op that it spells. Returns null after an error.
mlir::Operation *resolveGenericOp(mlir::Operation *op);

} // namespace tessera
