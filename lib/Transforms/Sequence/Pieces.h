// The pieces of a transfer that does not fit one descriptor.
#pragma once

#include "Transfer.h"

namespace tessera::sequence {

/// The lists of a piece as an op spells them, with the iteration as the outermost of four.
struct Lists {
  llvm::SmallVector<int64_t, 4> sizes;
  llvm::SmallVector<int64_t, 4> strides;

  Lists(const AccessPattern &piece, bool withIteration);
};

int64_t product(llvm::ArrayRef<Dimension> dimensions);
bool isLegal(const AccessPattern &pattern, const TileSpec &tile);

/// Whether one run of every piece moves `length` elements.
bool eachMoves(llvm::ArrayRef<AccessPattern> pieces, int64_t length);
/// Whether one pass through all the pieces does.
bool allMove(llvm::ArrayRef<AccessPattern> pieces, int64_t length);

/// Each run of a descriptor with a header is one packet. Its bounds show where headers are kept or
/// flows merge, and so never in a fifo.
bool showsPacketBounds(aie::DeviceOp device, std::optional<TileCoord> tile, DmaChannel channel);
mlir::LogicalResult refuseNewPacketBounds(SequenceBuilder &builder, int64_t length);

} // namespace tessera::sequence
