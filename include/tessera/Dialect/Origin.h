// What a lowered op was made for.
#pragma once

#include "mlir/IR/Dialect.h"
#include "mlir/IR/OpImplementation.h"

#include "tessera/Dialect/FactsDialect.h.inc"
#include "tessera/Dialect/OriginEnums.h.inc"
#define GET_ATTRDEF_CLASSES
#include "tessera/Dialect/Origin.h.inc"

namespace tessera {

/// Null for a buffer or a lock that the user wrote.
FifoOriginAttr fifoOriginOf(mlir::Operation *op);
void setFifoOrigin(mlir::Operation *op, llvm::StringRef fifo, FifoPart part);

} // namespace tessera
