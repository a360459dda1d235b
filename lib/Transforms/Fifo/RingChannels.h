// The static DMA channels that fill and drain rings.
#pragma once

#include "Ring.h"

namespace tessera {

/// How a descriptor walks its segment, in the elements of the ring's buffers.
struct BdLayoutPlan {
  int64_t length = 0; ///< With the padding.
  llvm::SmallVector<aie::BdDimLayoutAttr, 0> dimensions = {};
  llvm::SmallVector<aie::BdPadLayoutAttr, 0> padding = {};
};

struct RingChannel {
  RingUser user;
  mlir::Location loc;
  mlir::Value tile;
  mlir::StringAttr fifo; ///< What reports call it.
  int number = 0;
  mlir::FlatSymbolRefAttr endpoint = {}; ///< Stands for the number, until routes are resolved.
  int copies = 1;                        ///< Of each descriptor, in a row.
  /// How often the chain runs before it stops. Nothing if it goes round for ever.
  std::optional<int> passes = std::nullopt;
  int padValue = 0;
  aie::PacketInfoAttr packet = {};
  llvm::function_ref<BdLayoutPlan(int buffer, int segment)> layoutOf;
};

/// Adds channels to the tiles' DMA programs, in the form that each is written in.
class ChannelWriter {
public:
  explicit ChannelWriter(aie::DeviceOp device);
  void add(const RingChannel &channel);

private:
  mlir::Region &programFor(const RingChannel &channel);

  aie::DeviceOp device;
  llvm::DenseMap<TileCoord, mlir::Operation *> placedPrograms;
  llvm::DenseMap<mlir::Value, mlir::Operation *> unplacedPrograms;
};

} // namespace tessera
