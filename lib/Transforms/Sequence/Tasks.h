// Reading DMA tasks: their descriptors, and the handles that stand for them.
#pragma once

#include "tessera/Transforms/Sequence/SequenceBuilder.h"

#include <bitset>
#include <map>

namespace tessera::sequence {

mlir::FailureOr<Endpoint> endpointOf(SequenceBuilder &builder, aiex::DmaConfigureTaskOp task);

/// In block order.
llvm::SmallVector<aie::DmaBdOp> descriptorsOf(aiex::DmaConfigureTaskOp task);
/// Null where the chain ends.
aie::DmaBdOp firstDescriptorOf(aiex::DmaConfigureTaskOp task);
aie::DmaBdOp descriptorAfter(aie::DmaBdOp descriptor);
/// Given or chosen, now or at launch.
std::optional<Scalar> idOf(SequenceBuilder &builder, aie::DmaBdOp descriptor);

/// The tasks that a value may be, through loops and branches. Empty if it may be anything else.
llvm::SmallVector<aiex::DmaConfigureTaskOp> tasksBehind(mlir::Value handle);
/// One of them, once it is clear that they agree on all that a start or an await needs.
mlir::FailureOr<aiex::DmaConfigureTaskOp> taskBehind(SequenceBuilder &builder, mlir::Value handle);

/// The run-time value that gives a descriptor its id, unless that comes from a pool.
mlir::Value authorsRuntimeIdOf(aie::DmaBdOp descriptor);

/// Whether the chain may never end.
bool mayLoop(aiex::DmaConfigureTaskOp task);

bool issuesToken(aiex::DmaStartTaskOp start, aiex::DmaConfigureTaskOp task);
/// Builds the queue push that `start` stands for.
mlir::LogicalResult lowerStart(SequenceBuilder &builder, aiex::DmaStartTaskOp start,
                               aiex::DmaConfigureTaskOp task, Scalar firstBd);

/// Whether ids must be chosen at launch: control flow decides which tasks are live, or the author
/// takes some ids from the pool and leaves others open.
bool needsPool(aie::RuntimeSequenceOp sequence);

/// One bit per descriptor of a tile.
using BdSet = std::bitset<64>;
using BdsByTile = llvm::DenseMap<TileCoord, BdSet>;

/// Ignores an unplaced tile, and an id that no tile has.
void addDescriptor(BdsByTile &bds, std::optional<TileCoord> tile, uint64_t id);

/// The descriptors of the static DMA programs that run beside a device's sequences.
BdsByTile staticDescriptorsOf(aie::DeviceOp device);

/// The static descriptors of the devices that loads name.
class LoadedDescriptors {
public:
  void add(BdsByTile &bds, aiex::LoadPdiOp load);
  void addAll(BdsByTile &bds, mlir::Operation *holder) {
    holder->walk([&](aiex::LoadPdiOp load) { add(bds, load); });
  }

private:
  llvm::DenseMap<mlir::Attribute, BdsByTile> byDevice;
};

/// Control packets go out through descriptor 0 of their column's shim.
void addPacketDescriptors(BdsByTile &bds, aie::RuntimeSequenceOp sequence);

/// A descriptor of a tile.
using DescriptorId = std::pair<TileCoord, int>;

/// The descriptor that an op other than a task writes: a `dma_memcpy_nd`, a `writebd` or a block.
std::optional<DescriptorId> descriptorNamedBy(SequenceBuilder &builder, mlir::Operation *op);
/// The descriptors whose `bd_id_val` is a constant.
void addConstantDescriptors(BdsByTile &bds, aie::RuntimeSequenceOp sequence);
/// All of both kinds in a sequence.
BdsByTile namedDescriptorsOf(SequenceBuilder &builder, aie::RuntimeSequenceOp sequence);

} // namespace tessera::sequence
