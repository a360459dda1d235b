// Casts and views of memory, as the memory that they are cut from.
#pragma once

#include "tessera/Transforms/Sequence/SequenceBuilder.h"

namespace tessera::sequence {

struct Origin {
  mlir::Value memory;
  Scalar offsetBits;
  Scalar baseBits; ///< Of the nearest `memref.view`, from which a reinterpretation counts.
};

/// Refuses a view whose elements do not follow each other in memory, since a transfer's offsets
/// and strides count consecutive elements.
mlir::FailureOr<Origin> originOf(SequenceBuilder &builder, mlir::Value view);

} // namespace tessera::sequence
