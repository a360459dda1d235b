#include "tessera/Dialect/Origin.h"

#include "mlir/IR/Builders.h"
#include "mlir/IR/DialectImplementation.h"
#include "llvm/ADT/TypeSwitch.h"

#include "tessera/Dialect/FactsDialect.cpp.inc"
#include "tessera/Dialect/OriginEnums.cpp.inc"
#define GET_ATTRDEF_CLASSES
#include "tessera/Dialect/Origin.cpp.inc"

namespace tessera {

constexpr llvm::StringLiteral kOriginAttr = "tessera.origin";

void FactsDialect::initialize() { addAttributes<FifoOriginAttr>(); }

FifoOriginAttr fifoOriginOf(mlir::Operation *op) {
  return llvm::dyn_cast_or_null<FifoOriginAttr>(op->getDiscardableAttr(kOriginAttr));
}

void setFifoOrigin(mlir::Operation *op, llvm::StringRef fifo, FifoPart part) {
  op->setDiscardableAttr(kOriginAttr, FifoOriginAttr::get(op->getContext(), fifo, part));
}

} // namespace tessera
