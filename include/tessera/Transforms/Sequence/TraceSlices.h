// The parts of host buffers that a sequence's trace, and that of the sequences it calls, goes to.
#pragma once

#include "tessera/Dialect/StructureOps.h"

namespace tessera {

struct TraceSlice {
  mlir::SymbolRefAttr origin; ///< The traced sequence, as `@device::@sequence`.
  aie::TraceBufferAttr buffer;
};

/// The sequence's own slice, and then one for each call that was inlined into it.
llvm::SmallVector<TraceSlice> traceSlicesOf(aie::RuntimeSequenceOp sequence);
void addTraceSlices(aie::RuntimeSequenceOp caller, llvm::ArrayRef<TraceSlice> slices);

/// The argument that a trace's host buffer number stands for; null if the sequence declares none.
/// Scalars at the end take no number, so an argument that lowering adds after them has a lower one
/// than its position.
mlir::BlockArgument traceArgumentOf(aie::RuntimeSequenceOp sequence, int64_t number);

} // namespace tessera
