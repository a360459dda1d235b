// The rules that follow a name to another op. They run once for each device, after its ops have
// passed their own verifiers, over one table of its symbols. That keeps verification linear.
#pragma once

#include "tessera/Dialect/DmaOps.h"
#include "tessera/Dialect/FifoOps.h"
#include "tessera/Dialect/NpuOps.h"

namespace tessera {

/// The symbols of a device or module. Ops in other devices may not be verified yet.
class Symbols {
public:
  explicit Symbols(mlir::Operation *scope) : scope(scope) {}

  /// Each takes a string or a symbol reference, and returns null if nothing has that name.
  mlir::Operation *local(mlir::Attribute name) { return in(scope, name); }
  mlir::Operation *global(mlir::Attribute name);
  mlir::Operation *in(mlir::Operation *table, mlir::Attribute name);

  aie::ObjectFifoOp fifo(mlir::Attribute name) {
    return llvm::dyn_cast_or_null<aie::ObjectFifoOp>(local(name));
  }

private:
  mlir::Operation *scope;
  llvm::DenseMap<mlir::Operation *, llvm::DenseMap<mlir::Attribute, mlir::Operation *>> tables;
};

/// Reports that `name` is missing or not `expected`, as in "a fifo". Returns failure.
mlir::LogicalResult reportWrongSymbol(mlir::Operation *op, mlir::Attribute name,
                                      mlir::Operation *found, llvm::StringRef expected);

/// Checks the ops of a device, or those of a module that are in no device.
mlir::LogicalResult verifyReferences(mlir::Operation *scope);

/// Leaves any op alone that does not name a fifo.
mlir::LogicalResult verifyFifoUse(mlir::Operation *op, Symbols &symbols);
/// The same for a pool or one of its endpoints.
mlir::LogicalResult verifyPoolUse(mlir::Operation *op, Symbols &symbols);
/// `access` is an acquire or a release.
mlir::LogicalResult verifyPoolAccess(mlir::Operation *access, FifoPort port,
                                     aie::ObjectFifoCoreEndpointOp endpoint, Symbols &symbols);
/// The lengths, in elements, of the segments of a verified join or distribute.
llvm::SmallVector<int64_t> segmentLengths(aie::ObjectFifoLinkOp link, Symbols &symbols);

/// `allocation` is null while the transfer names anything else.
mlir::LogicalResult verifyOnChannel(aiex::DmaMemcpyNdOp copy, aie::ShimDmaAllocationOp allocation);
mlir::LogicalResult verifyTaskOnTile(mlir::Operation *task, TileKind kind, bool hasPacket);

/// What each sequence moves through a fifo ends where a descriptor of each far end does.
mlir::LogicalResult verifyWholeObjects(aie::DeviceOp device, Symbols &symbols);
/// The order of the loads, written configurations and teardowns in a block.
mlir::LogicalResult verifyReconfigurations(mlir::Block &block, Symbols &symbols);

} // namespace tessera
