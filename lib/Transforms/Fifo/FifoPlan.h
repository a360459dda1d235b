// What the fifos of a placed device become. Planning only reads the IR and reports what cannot be
// done; applying the plan cannot fail.
#pragma once

#include "RingChannels.h"

#include "llvm/ADT/MapVector.h"

namespace tessera {

/// The ends of a shared-memory fifo, or of a link, use one ring.
struct Ring : RingParts {
  const FifoEnd *owner = nullptr; ///< Gives the type and the names.
  llvm::SmallVector<const FifoEnd *, 2> users;
  TileCoord home; ///< Of the locks.
  /// One per buffer, and not always `home`. None for a shim, whose buffers are external.
  llvm::SmallVector<TileCoord> bufferTiles;
  llvm::ArrayRef<mlir::Attribute> initialValues;

  bool isSpilled() const {
    return llvm::any_of(bufferTiles, [&](TileCoord tile) { return tile != home; });
  }
};

struct FifoPlan {
  aie::DeviceOp device;
  std::unique_ptr<FifoGraph> graph;
  std::deque<Ring> rings;
  llvm::DenseMap<const FifoEnd *, Ring *> ringOf; ///< A stream end has none.
  /// The fifos that do not share memory, in declaration order, with their packet ids if any.
  llvm::MapVector<Fifo *, std::optional<PacketHeader>> streamed;
  llvm::DenseMap<const FifoEnd *, Port> portOf; ///< For the ends of those.
  /// For each segment that such an end moves, shims aside.
  llvm::DenseMap<std::pair<const FifoEnd *, int>, BdLayoutPlan> layoutOf;
};

// Planning, in order.
mlir::LogicalResult planRings(FifoPlan &plan);
mlir::LogicalResult checkSettings(const FifoPlan &plan);
mlir::LogicalResult planLayouts(FifoPlan &plan);
mlir::LogicalResult spillMemTileBuffers(FifoPlan &plan);
mlir::LogicalResult planPorts(FifoPlan &plan, bool packetSwitched);
mlir::LogicalResult checkCoreAccesses(const FifoPlan &plan);
mlir::LogicalResult checkSequenceReferences(const FifoPlan &plan);

// Applying, in order.
void createRings(FifoPlan &plan);
void createStreams(const FifoPlan &plan);
void lowerCoreAccesses(const FifoPlan &plan);
void redirectSequenceReferences(const FifoPlan &plan);

/// The name of the shim allocation that a shim end becomes.
std::string allocationName(const FifoEnd &end);

} // namespace tessera
