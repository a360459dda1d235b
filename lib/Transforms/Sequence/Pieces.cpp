#include "Pieces.h"

#include "tessera/Dialect/Marks.h"
#include "tessera/Dialect/Queries.h"

using namespace mlir;

namespace tessera::sequence {

Lists::Lists(const AccessPattern &piece, bool withIteration) {
  if (withIteration) {
    sizes.push_back(piece.iteration.size);
    strides.push_back(piece.iteration.stride);
  }
  for (const Dimension &dimension : piece.dimensions) {
    sizes.push_back(dimension.size);
    strides.push_back(dimension.stride);
  }
}

int64_t product(ArrayRef<Dimension> dimensions) {
  Scalar total = 1;
  for (const Dimension &dimension : dimensions)
    total = total * dimension.size;
  return *total.constant();
}

bool isLegal(const AccessPattern &pattern, const TileSpec &tile) {
  return !llvm::errorToBool(encodeTransfer(pattern, tile).takeError());
}

bool eachMoves(ArrayRef<AccessPattern> pieces, int64_t length) {
  return llvm::all_of(pieces, [&](const AccessPattern &piece) { return allMove(piece, length); });
}

bool allMove(ArrayRef<AccessPattern> pieces, int64_t length) {
  for (const AccessPattern &piece : pieces)
    length -= product(piece.dimensions);
  return length == 0;
}

bool showsPacketBounds(aie::DeviceOp device, std::optional<TileCoord> tile, DmaChannel channel) {
  const auto isFifoHere = [&](aie::ShimDmaAllocationOp allocation) {
    return allocation->hasAttr(kFifoTag) && coordOf(allocation.getTile()) == tile &&
           allocation.getDmaChannel() == channel;
  };
  return channel.direction == DmaDirection::MM2S &&
         llvm::none_of(device.getOps<aie::ShimDmaAllocationOp>(), isFifoHere);
}

LogicalResult refuseNewPacketBounds(SequenceBuilder &builder, int64_t length) {
  return builder.error() << "sends packets of " << length
                         << " elements, but fits the descriptors only as packets of another "
                            "length; use sizes with small factors, or several transfers";
}

} // namespace tessera::sequence
