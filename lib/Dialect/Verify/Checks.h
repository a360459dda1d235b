// Rules that several ops share. Each reports on `op`, with the value and its limit.
#pragma once

#include "tessera/Dialect/Queries.h"

namespace tessera {

/// True on failure, so that `a() || b()` stops at the first error.
using Check = mlir::ParseResult;

/// `what` is a noun phrase, as in "the lock id".
Check checkRange(mlir::Operation *op, const llvm::Twine &what, int64_t value, int64_t low,
                 int64_t high);
/// Passes when there is no value.
Check checkRange(mlir::Operation *op, const llvm::Twine &what, std::optional<int64_t> value,
                 int64_t low, int64_t high);
Check checkWholeWords(mlir::Operation *op, const llvm::Twine &what, int64_t elements, int64_t bits);

/// The value is a tile, placed or not, of one of these kinds; of any kind if there are none.
Check checkTile(mlir::Operation *op, mlir::Value tile, llvm::ArrayRef<TileKind> kinds = {});
Check checkPlacedTile(mlir::Operation *op, mlir::Value tile, llvm::ArrayRef<TileKind> kinds = {});
/// The device has a tile there.
Check checkCoord(mlir::Operation *op, TileCoord tile);
Check checkChannel(mlir::Operation *op, TileKind kind, DmaChannel channel);
Check checkNotAie1(mlir::Operation *op);
/// `what` is for the error, as in "a length parameter".
Check checkAie2OrAie2p(mlir::Operation *op, llvm::StringRef what);

/// Both pass when `packet` is null.
Check checkPacket(mlir::Operation *op, aie::PacketInfoAttr packet);
Check checkHasPacketId(mlir::Operation *op, aie::PacketInfoAttr packet);
/// The bus settings of a descriptor, which only a shim has.
Check checkBusSettings(mlir::Operation *op, TileKind kind, int64_t burstBytes,
                       std::optional<int64_t> axcache);
Check checkIteration(aie::DmaBdOp bd, TileKind kind);
Check checkPadValue(mlir::Operation *op, TileKind kind, DmaDirection direction, int64_t value);
/// Each is a dense value that fills an object of that type.
Check checkInitialValues(mlir::Operation *op, mlir::ArrayAttr values, mlir::MemRefType type);
/// The number of values matches the number of dynamic entries among the literals.
Check checkMixedList(mlir::Operation *op, llvm::StringRef name, llvm::ArrayRef<int64_t> literals,
                     mlir::ValueRange values);

template <typename Parent>
Check checkInside(mlir::Operation *op) {
  if (op->getParentOfType<Parent>())
    return mlir::success();
  return op->emitOpError() << "must be inside an " << Parent::getOperationName();
}

/// The op's region holds nothing else, `aie.end` aside.
template <typename... Children>
Check checkHoldsOnly(mlir::Operation *op) {
  for (mlir::Operation &child : op->getRegion(0).getOps())
    if (!llvm::isa<aie::EndOp, Children...>(child))
      return child.emitOpError() << "cannot be inside an " << op->getName();
  return mlir::success();
}

/// The rules for the scratchpad parameters of a descriptor or a `dma_memcpy_nd`.
template <typename Transfer>
Check checkTransferParameters(Transfer op) {
  bool hasLength = op.getLengthParameterAttr() || op.getLengthStateTableIdxAttr();
  bool hasOffset = op.getOffsetParameterAttr() || op.getOffsetStateTableIdxAttr();
  if ((hasLength || hasOffset) && elementBits(op.getBufferType()) % 8 != 0)
    return op.emitOpError() << "uses a parameter, which needs elements of whole bytes, not "
                            << op.getBufferType().getElementType();
  if (hasLength != static_cast<bool>(op.getLengthUnitAttr()))
    return op.emitOpError() << "needs both length_parameter and length_unit, or neither";
  if (op.getLengthCoreEncoded() && !op.getLengthStateTableIdxAttr())
    return op.emitOpError()
           << "has length_core_encoded, which says how a length_state_table_idx is "
              "stored, but no such index; remove it";
  return mlir::failure(hasLength &&
                       (checkAie2OrAie2p(op, "a length parameter") ||
                        checkRange(op, "length_unit", *op.getLengthUnit(), 1, INT32_MAX)));
}

/// The index of the last element that a pattern visits, saturated at the largest integer.
int64_t lastIndex(llvm::ArrayRef<int64_t> sizes, llvm::ArrayRef<int64_t> strides);
int64_t saturatingAdd(int64_t a, int64_t b);
int64_t saturatingMultiply(int64_t a, int64_t b);

/// Two ops may declare one tile. An unplaced tile is only itself.
bool isSameTile(mlir::Value a, mlir::Value b);

} // namespace tessera
