// Finds the shim channels and descriptors through which trace leaves the array.
#pragma once

#include "tessera/Transforms/Trace/Passes.h"

namespace tessera {

struct Egress {
  struct Lane {
    DmaChannel channel;
    int bd = 0;
  };
  TileCoord shim;
  /// One, or two if the traces are distributed.
  llvm::SmallVector<Lane, 2> lanes;
};

/// Takes nothing that the design's own data uses. `host` names the column, if any does.
mlir::FailureOr<Egress> chooseEgress(aie::TraceHostConfigOp host, size_t traceCount,
                                     const InsertTraceFlowsOptions &options);

} // namespace tessera
