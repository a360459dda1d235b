#include "tessera/Dialect/Origin.h"
#include "tessera/Dialect/Marks.h"

#include "mlir/IR/Builders.h"
#include "mlir/IR/DialectImplementation.h"
#include "llvm/ADT/TypeSwitch.h"

#include "tessera/Dialect/FactsDialect.cpp.inc"
#include "tessera/Dialect/OriginEnums.cpp.inc"
#define GET_ATTRDEF_CLASSES
#include "tessera/Dialect/Origin.cpp.inc"

namespace tessera {

void FactsDialect::initialize() { addAttributes<FifoOriginAttr>(); }

template <typename... Helpers>
static bool hasDeclaredType(mlir::NamedAttribute mark) {
  const auto fits = [&]<typename Helper>(Helper *) {
    using Value = decltype(std::declval<Helper>().getAttr(nullptr));
    return mark.getName() != Helper::getNameStr() || llvm::isa<Value>(mark.getValue());
  };
  return (fits(static_cast<Helpers *>(nullptr)) && ...);
}

llvm::LogicalResult FactsDialect::verifyOperationAttribute(mlir::Operation *op,
                                                           mlir::NamedAttribute mark) {
  if (hasDeclaredType<FifoAttrHelper, OriginAttrHelper, FifosAttrHelper, CounterAttrHelper,
                      PieceAttrHelper, ContinuedAttrHelper, WaitsForRoomAttrHelper,
                      NextPieceAttrHelper, LaterPieceAttrHelper, SuppressTlastAttrHelper,
                      StaticBdsAttrHelper, AvoidsLiveAttrHelper, ChainedAttrHelper,
                      MultipleOfAttrHelper, ControlPacketsAttrHelper, TraceSlicesAttrHelper>(
          mark) &&
      (mark.getName() != kOriginAttr || fifoOriginOf(op)))
    return llvm::success();
  return op->emitOpError() << "has " << mark.getName().getValue() << " = " << mark.getValue()
                           << ", which Tessera never writes; remove it";
}

FifoOriginAttr fifoOriginOf(mlir::Operation *op) {
  return llvm::dyn_cast_or_null<FifoOriginAttr>(op->getDiscardableAttr(kOriginAttr));
}

void setFifoOrigin(mlir::Operation *op, llvm::StringRef fifo, FifoPart part) {
  op->setDiscardableAttr(kOriginAttr, FifoOriginAttr::get(op->getContext(), fifo, part));
}

} // namespace tessera
