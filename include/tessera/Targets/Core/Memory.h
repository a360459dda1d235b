// The data memory that each core sees.
#pragma once

#include "tessera/Dialect/StructureOps.h"

#include "llvm/ADT/DenseMap.h"

namespace tessera {

/// A buffer that has its address.
struct PlacedBuffer {
  aie::BufferOp op;
  std::string symbol; ///< Its `sym_name`, or else one made from its place.
  TileCoord owner;
  uint32_t address = 0; ///< In the owner's memory.
  uint32_t bytes = 0;
};

/// The buffers of a device's core tiles.
class CoreMemory {
public:
  /// Reports a buffer without an address or beyond its tile's memory, and a core that is not
  /// placed.
  static mlir::FailureOr<CoreMemory> of(aie::DeviceOp device);

  /// By rising address.
  llvm::ArrayRef<PlacedBuffer> buffersOn(TileCoord owner) const;
  /// Null if the buffer is not on a core tile.
  const PlacedBuffer *find(aie::BufferOp buffer) const;

private:
  llvm::DenseMap<TileCoord, std::vector<PlacedBuffer>> tiles;
  llvm::DenseMap<mlir::Operation *, std::pair<TileCoord, size_t>> places;
};

} // namespace tessera
