// What a verified pool and its endpoints imply.
#pragma once

#include "tessera/Dialect/FifoOps.h"

namespace tessera {

/// The places among the pool's segments of those that `names` lists; of all if it is null.
llvm::SmallVector<int> segmentIndices(aie::ObjectFifoPoolOp pool, mlir::ArrayAttr names);

/// What a core gets that takes these consecutive segments: the whole object, or a flat part of it.
mlir::MemRefType objectTypeOf(aie::ObjectFifoPoolOp pool, llvm::ArrayRef<int> segments);

/// The pattern with which an endpoint moves the segment at this place of its list. May be empty.
llvm::ArrayRef<aie::BdDimLayoutAttr> patternOf(aie::ObjectFifoDmaEndpointOp endpoint, int place);

} // namespace tessera
