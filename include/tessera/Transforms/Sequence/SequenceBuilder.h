// What the passes of this group build sequences with.
#pragma once

#include "tessera/Registers/Delivery.h"
#include "tessera/Transforms/Sequence/Scalar.h"

#include "tessera/Device/Device.h"
#include "tessera/Dialect/DmaOps.h"
#include "tessera/Dialect/NpuOps.h"
#include "tessera/Dialect/SequenceOps.h"
#include "tessera/Formats/Instructions.h"

#include "mlir/IR/SymbolTable.h"

namespace tessera::sequence {

/// A DMA channel of a tile.
struct Endpoint {
  TileCoord tile;
  DmaChannel channel;
  auto operator<=>(const Endpoint &) const = default;
};

/// A scratchpad update clears the low bits of its result, which is thus a multiple of this.
constexpr int kUpdateAlignment = 4;

/// Builds in the sequences of one device. Constants and block data are shared, and symbols are
/// found through a table, so that lowering takes time in proportion to the sequence.
class SequenceBuilder : public mlir::ImplicitLocOpBuilder {
public:
  explicit SequenceBuilder(aie::DeviceOp deviceOp);

  /// What follows is built before `op`, at its location, and errors are reported on it.
  void replacing(mlir::Operation *op);
  /// Changes the op that errors and locations refer to, but not where ops are built.
  void onBehalfOf(mlir::Operation *op);
  mlir::InFlightDiagnostic error() { return subject->emitOpError(); }

  /// Calls `lower` for each op of these types in a sequence, type by type and in order, and erases
  /// the op. The ops that it builds are not seen.
  template <typename... Ops>
  mlir::LogicalResult lowerEach(auto lower) {
    std::tuple<llvm::SmallVector<Ops>...> lists;
    walkSequences([&](mlir::Operation *op) {
      ((mlir::isa<Ops>(op) ? std::get<llvm::SmallVector<Ops>>(lists).push_back(mlir::cast<Ops>(op))
                           : void()),
       ...);
    });
    const auto lowerOne = [&](auto op) {
      replacing(op);
      if (mlir::failed(lower(op)))
        return false;
      op->erase();
      return true;
    };
    return mlir::success((llvm::all_of(std::get<llvm::SmallVector<Ops>>(lists), lowerOne) && ...));
  }

  template <typename Op>
  llvm::SmallVector<Op> opsInSequences() {
    llvm::SmallVector<Op> ops;
    walkSequences([&](Op op) { ops.push_back(op); });
    return ops;
  }

  void walkSequences(auto visit) {
    if (sequences.empty())
      llvm::append_range(sequences, deviceOp.getOps<aie::RuntimeSequenceOp>());
    for (aie::RuntimeSequenceOp sequence : sequences)
      sequence->walk(visit);
  }

  mlir::SymbolTable &symbols();
  /// These report what is wrong when they fail.
  mlir::FailureOr<TileCoord> placed(mlir::Value tile);
  mlir::FailureOr<aie::ShimDmaAllocationOp> allocationNamed(llvm::StringRef name);
  mlir::FailureOr<Endpoint> endpointOf(aie::ShimDmaAllocationOp allocation);
  mlir::FailureOr<Endpoint> endpointOf(mlir::Value tile, DmaChannel channel);
  mlir::LogicalResult checkChannel(Endpoint endpoint);
  mlir::FailureOr<TileOffset> locate(aie::BufferOp buffer);
  mlir::FailureOr<TileOffset> locateBuffer(llvm::StringRef name);
  /// Its tile and its id there.
  mlir::FailureOr<std::pair<TileCoord, int>> locateLock(mlir::Value lock);

  Scalar scalar(mlir::OpFoldResult value) { return Scalar::of(*this, value); }
  /// One op per value, at the start of the sequence.
  mlir::Value constant(mlir::TypedAttr value);
  /// The low 32 bits.
  mlir::Value word(Scalar value);
  /// An error now if the condition is false, or a guard if only a launch can tell.
  mlir::LogicalResult require(Scalar condition, const llvm::Twine &message);

  Scalar address(TileCoord tile, Scalar offset) const { return offset + device.address(tile, 0); }
  aiex::Write32Op write(Scalar address, Scalar value);
  void write(TileCoord tile, uint32_t offset, Scalar value);
  void maskWrite(Scalar address, Scalar value, uint32_t mask);
  void maskPoll(uint32_t address, uint32_t value, uint32_t mask);
  void blockWrite(uint32_t address, llvm::ArrayRef<uint32_t> words);
  void apply(const ConfigStep &step);
  /// A write packet of any length, which wants no reply.
  void controlPacket(uint32_t address, llvm::ArrayRef<uint32_t> words);
  void deliver(llvm::ArrayRef<DeliveryStep> steps);
  /// Sets a bit and clears it again.
  void pulse(TileCoord tile, uint32_t offset, BitField bit);
  void sync(Endpoint endpoint);
  void patch(Scalar address, unsigned argument, Scalar offsetBytes);
  /// Reports a repeat count that does not fit.
  mlir::FailureOr<aiex::PushQueueOp> push(Endpoint endpoint, Scalar firstBd, Scalar repeat,
                                          bool issueToken);
  aiex::UpdateFromScratchpadOp updateFromScratchpad(uint32_t address, ScratchpadFunction function,
                                                    int index, uint32_t argument);

  aie::DeviceOp deviceOp;
  const Device &device;
  /// The arguments of which a transfer has been reported to pass the end.
  llvm::DenseSet<mlir::Value> overrunArguments;

private:
  /// Found once, since each descriptor's data adds an op to the device.
  llvm::SmallVector<aie::RuntimeSequenceOp> sequences;
  mlir::Operation *subject = nullptr;
  mlir::Block *entry = nullptr;
  std::optional<mlir::SymbolTable> table;
  llvm::DenseMap<std::pair<mlir::Block *, mlir::Attribute>, mlir::Value> constants;
  llvm::DenseMap<mlir::Attribute, mlir::StringAttr> blocks;
  int nextBlockNumber = 0;
};

} // namespace tessera::sequence
