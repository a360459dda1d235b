// `aiex.npu.writebd` as a Descriptor, and back.
#pragma once

#include "tessera/Transforms/Sequence/SequenceBuilder.h"

namespace tessera::sequence {

/// What `writebd` spells differently from the hardware. These replace the descriptor's own fields.
struct WriteBdExtras {
  int64_t bufferOffset = 0; ///< Bytes on a shim or core tile, and words on a mem tile.
  int64_t burstBytes = 0;
  std::optional<int64_t> axCache;
};

void createWriteBd(SequenceBuilder &builder, TileCoord tile, int id, const Descriptor &descriptor,
                   const WriteBdExtras &extras);

/// Reports a field that does not fit.
mlir::FailureOr<BdWords> descriptorWords(SequenceBuilder &builder, TileCoord tile,
                                         Descriptor descriptor, const WriteBdExtras &extras);

/// Builds the block write that the op stands for.
mlir::LogicalResult lowerWriteBd(SequenceBuilder &builder, aiex::WriteBdOp op);

} // namespace tessera::sequence
