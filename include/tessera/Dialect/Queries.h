// Questions that verifiers, passes and targets all ask of the IR.
#pragma once

#include "tessera/Dialect/DmaOps.h"

#include "llvm/ADT/DenseMap.h"

namespace tessera {

/// The device that holds `op`, or that `op` is. Ops outside any device belong to `xcvc1902`.
const Device &deviceOf(mlir::Operation *op);

/// Nothing unless the value is an `aie.tile` on its device.
std::optional<TileCoord> coordOf(mlir::Value tile);
/// Also known for an `aie.logical_tile`. Nothing for a value that is neither.
std::optional<TileKind> kindOf(mlir::Value tile);
/// The tile of an `aie.buffer` or `aie.lock`; null for any other value.
mlir::Value ownerOf(mlir::Value bufferOrLock);
/// For prose: "core tile (0, 2)" or "an unplaced mem tile".
std::string describeTile(mlir::Value tile);

/// The `aie.tile` ops of a device, by coordinate.
class TileIndex {
public:
  explicit TileIndex(aie::DeviceOp device);

  /// Null if the device declares no such tile.
  aie::TileOp find(TileCoord coord) const { return tiles.lookup(coord); }
  /// The result can be used anywhere in the device: it is made at, or moved to, the top.
  aie::TileOp getOrCreate(TileCoord coord, mlir::Location loc);

private:
  aie::DeviceOp device;
  llvm::DenseMap<TileCoord, aie::TileOp> tiles;
  /// The last of the tile ops that open the device's body.
  mlir::Operation *lastLeading = nullptr;
};

/// The width of a scalar, vector or block float; 0 for a type that cannot lie in memory.
int64_t bitsOf(mlir::Type type);
/// The same for the elements of a memref.
int64_t elementBits(mlir::Type memref);
/// The size of a memref or of one element, rounded up to bytes. Nothing if the shape is dynamic,
/// the type cannot lie in memory, or the size overflows.
std::optional<int64_t> bytesOf(mlir::Type type);

/// The value of an integer constant, sign-extended. Nothing for a null or run-time value.
std::optional<int64_t> constantOf(mlir::OpFoldResult value);
std::optional<llvm::SmallVector<int64_t>> constantsOf(llvm::ArrayRef<mlir::OpFoldResult> values);
/// An `arith.constant` of the low 32 bits.
mlir::Value createI32(mlir::OpBuilder &builder, mlir::Location loc, int64_t value);

struct PacketHeader {
  int type = 0;
  int id = 0;
};

/// One descriptor of a static program, a task or a chain. Ops that it lacks are null.
struct BdView {
  mlir::Block *block = nullptr;
  aie::DmaBdOp bd;
  aie::UseLockOp acquire;
  aie::UseLockOp release;
  /// From the descriptor's own attribute, or else from an `aie.dma_bd_packet`.
  std::optional<PacketHeader> packet;
  /// The descriptor that follows; null at the end of a chain.
  mlir::Block *next = nullptr;

  static BdView of(mlir::Block &block);
};

/// The descriptors from `first` on, each once. A chain loops if the last one has a `next`.
llvm::SmallVector<BdView> chainFrom(mlir::Block &first);

/// One channel that a static program starts.
struct ChannelView {
  mlir::Operation *op = nullptr; ///< An `aie.dma_start` or an `aie.dma`.
  DmaChannel channel;
  int repeatCount = 0;
  uint32_t padValue = 0;
  llvm::SmallVector<BdView> bds; ///< As chainFrom gives them. May be empty.
  bool isOutOfOrder = false;     ///< Packets choose among `bds`, which are then not chained.
};

/// Whether `op` is an `aie.mem`, `aie.memtile_dma` or `aie.shim_dma`. Its tile is operand 0.
bool isDmaProgram(mlir::Operation *op);
/// The channels of such a program, in block order.
llvm::SmallVector<ChannelView> channelsOf(mlir::Operation *program);

} // namespace tessera
