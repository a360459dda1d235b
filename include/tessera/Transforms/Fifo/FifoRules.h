// The object fifos of a device as a graph, and what each end needs wherever its tile is placed.
// The placer and the fifo lowering both work from this, so they agree.
#pragma once

#include "tessera/Dialect/FifoOps.h"
#include "tessera/Dialect/Queries.h"

#include <deque>

namespace tessera {

struct Fifo;
struct FifoLink;

struct FifoEnd {
  Fifo *fifo = nullptr;
  mlir::Value tile;
  TileKind kind = TileKind::Core;
  std::optional<int> consumer; ///< Its place among the consumers; nothing for the producer.
  FifoLink *link = nullptr;
  int largestAcquire = 0;
  llvm::SmallVector<mlir::Value, 0> externalBuffers;

  aie::ObjectFifoOp op() const;
  bool isProducer() const { return !consumer; }
  /// The prefix of its buffers' and locks' names.
  std::string name() const;
  mlir::MemRefType type() const;
  llvm::ArrayRef<aie::BdDimLayoutAttr> dimensions() const;
  bool isPadded() const;
  /// How many times this end sends each object.
  int repeats() const;
  /// Whether its channel stops after the fifo's `iter_count` passes.
  bool countsPasses() const;

  // When the fifo does not share memory:

  /// It uses the core's stream port, and has no buffers, locks or channel.
  bool isStream() const;
  /// It takes one of its tile's DMA channels, in this direction.
  bool usesDma() const;
  DmaDirection direction() const { return isProducer() ? DmaDirection::MM2S : DmaDirection::S2MM; }
  std::optional<int> pinnedChannel() const;
  /// The end whose buffers this one uses: itself, or the owner of its link.
  const FifoEnd &owner() const;
  /// How many buffers of type() it has, if it is its own owner.
  int depth() const;
  /// How many locks it has, if it is its own owner.
  int lockCount() const;
  int descriptorCount() const;
  /// The indices of the segments of its buffers that it moves.
  llvm::SmallVector<int> segments() const;
};

struct Fifo {
  aie::ObjectFifoOp op;
  FifoEnd producer;
  llvm::SmallVector<FifoEnd, 1> consumers;
  /// From `aie.objectfifo.allocate`; usually null.
  mlir::Value delegateTile;

  llvm::SmallVector<FifoEnd *> ends();
  /// The first of its settings that only a stream can carry out, or an empty string.
  llvm::StringRef streamSetting() const;
  /// Whether the fifo shares memory if its ends are close enough. It then has one ring of
  /// `op.getProducerDepth()` buffers, and no channel, descriptor or flow.
  bool mayShareMemory() const;
};

/// A part of a link's objects that has its own locks. Counts elements.
struct Segment {
  int64_t offset = 0;
  int64_t length = 0;
};

struct FifoLink {
  aie::ObjectFifoLinkOp op;
  /// The ends on the link's tile.
  llvm::SmallVector<FifoEnd *, 1> inputs, outputs;
  /// The end that gives the shared buffers their type, number and names.
  FifoEnd *owner = nullptr;
  llvm::SmallVector<Segment, 1> segments;

  /// The indices of the segments that one of its ends moves.
  llvm::SmallVector<int> segmentsOf(const FifoEnd &end) const;
};

class FifoGraph {
public:
  /// Null after reporting why. Tiles may be logical.
  static std::unique_ptr<FifoGraph> of(aie::DeviceOp device);

  Fifo *find(mlir::StringAttr name) const { return byName.lookup(name); }
  /// The end that a core on `tile` means by this port; null if there is none.
  FifoEnd *endAt(mlir::StringAttr name, FifoPort port, mlir::Value tile) const;

  std::deque<Fifo> fifos; ///< In declaration order.
  std::deque<FifoLink> links;

private:
  mlir::LogicalResult add(aie::ObjectFifoOp op);
  mlir::LogicalResult add(aie::ObjectFifoLinkOp op);
  mlir::LogicalResult add(aie::ObjectFifoAllocateOp op);
  mlir::LogicalResult add(aie::ObjectFifoRegisterExternalBuffersOp op);
  Fifo *require(mlir::Operation *user, mlir::StringAttr name) const;

  llvm::DenseMap<mlir::StringAttr, Fifo *> byName;
};

/// Whether the core, or else the DMA, of tile `user` can use the memory of tile `owner`.
bool reachesMemory(const Device &device, TileCoord user, TileCoord owner);

/// Where a fifo that mayShareMemory keeps its ring. Nothing if the tiles are too far apart.
std::optional<TileCoord> sharedMemoryTile(const Device &device, TileCoord producer,
                                          TileCoord consumer, std::optional<TileCoord> delegate);

} // namespace tessera
