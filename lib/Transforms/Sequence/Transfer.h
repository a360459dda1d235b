// One descriptor of a runtime sequence, as `dma_memcpy_nd` and a task's `aie.dma_bd` both give it.
#pragma once

#include "tessera/Transforms/Sequence/SequenceBuilder.h"

#include "tessera/Dialect/Marks.h"
#include "tessera/Solvers/Pattern/AccessPattern.h"
#include "tessera/Transforms/Sequence/Parameters.h"

namespace tessera::sequence {

/// An access pattern whose numbers may wait for a launch. It counts elements.
struct RuntimePattern {
  int64_t elementBits = 32;
  Scalar offset;
  llvm::SmallVector<Scalar, 4> sizes; ///< Outermost first. The outermost of four is the iteration.
  llvm::SmallVector<Scalar, 4> strides;
  std::optional<Scalar> length;
  llvm::SmallVector<std::pair<int64_t, int64_t>> padding; ///< Before and after, outermost first.
  std::optional<Iteration> iteration;

  static RuntimePattern of(SequenceBuilder &builder, aiex::DmaMemcpyNdOp op);
  static mlir::FailureOr<RuntimePattern> of(SequenceBuilder &builder, aie::DmaBdOp op);

  /// One past the last element that it visits, from offset 0.
  Scalar extent() const;
  /// A longer length continues the third dimension, so the outermost that moves is put there.
  void continueOutermost();
  /// The pattern from offset 0, if all but the offset is constant.
  std::optional<AccessPattern> constantShape() const;
};

/// The fields of a descriptor. One that is variable is 0 among the fixed.
struct DescriptorFields {
  Descriptor fixed;
  llvm::SmallVector<std::pair<BdField, Scalar>> variable;

  void set(BdField field, Scalar value);
};

struct Transfer {
  TileCoord tile;
  int channel = 0;
  Scalar id;
  mlir::Value memory;
  RuntimePattern pattern;
  DescriptorFields fields; ///< Those that the pattern and the options below do not decide.

  aie::PacketInfoAttr packet;
  int64_t burstBytes = 0;
  std::optional<int64_t> axCache;
  /// A task writes its offset into the descriptor, though the address step overwrites it.
  bool writesOffset = false;

  /// Scratchpad slots.
  std::optional<int> offsetSlot;
  std::optional<int> lengthSlot;
  int64_t lengthUnit = 0;
  int lengthShift = 0; ///< How far left the slot holds the count.

  /// Copies the attributes that both kinds of op spell alike.
  template <typename Op>
  mlir::LogicalResult takeOptionsFrom(Op op) {
    if (op.getOffsetParameter() || op.getLengthParameter())
      return op.emitOpError() << "names a scratchpad parameter that has no slot; run "
                                 "--aie-lower-scratchpad-parameters first";
    memory = op->getOperand(0);
    if (op.getPacketAttr())
      packet = op.getPacketAttr();
    if (packet && op->hasAttr(kNextPieceAttr))
      fields.set(BdField::SuppressTlast, 1);
    if (op->hasAttr(kLaterPieceAttr))
      packet = nullptr;
    burstBytes = op.getBurstLength();
    axCache = op.getAxcache();
    offsetSlot = op.getOffsetStateTableIdx();
    lengthSlot = op.getLengthStateTableIdx();
    lengthUnit = op.getLengthUnit().value_or(0);
    lengthShift = op.getLengthCoreEncoded() ? kCoreParameterShift : 0;
    return mlir::success();
  }
};

/// Writes the descriptor, then its address, then what scratchpad parameters add to it.
mlir::LogicalResult writeTransfer(SequenceBuilder &builder, Transfer transfer);

/// In a sequence, the length of an unpadded pattern is what its dimensions span.
mlir::LogicalResult checkLength(SequenceBuilder &builder, const AccessPattern &pattern);

/// The number of the sequence argument behind `view`, and the byte of it at which the view starts.
mlir::FailureOr<std::pair<unsigned, Scalar>> argumentBehind(SequenceBuilder &builder,
                                                            mlir::Value view);

/// Patches `address` with the sequence argument behind `view`.
mlir::LogicalResult patchWithView(SequenceBuilder &builder, Scalar address, mlir::Value view,
                                  Scalar offsetBytes);

/// The formulas of encodeTransfer for numbers that wait for a launch, with a guard for each limit.
mlir::LogicalResult encodeAtLaunch(SequenceBuilder &builder, const RuntimePattern &pattern,
                                   const TileSpec &tile, DescriptorFields &fields);

bool issuesToken(aiex::DmaMemcpyNdOp copy, DmaChannel channel);

} // namespace tessera::sequence
