#include "tessera/Dialect/FifoOps.h"

#include "../Syntax/Syntax.h"

using namespace mlir;

namespace tessera::aie {

static void printSubviewType(OpAsmPrinter &printer, Operation *, Type type) { printer << type; }

static ParseResult parseRole(OpAsmParser &parser, IntegerAttr &role) {
  const bool fills = succeeded(parser.parseOptionalKeyword("fills"));
  if (!fills && parser.parseKeyword("drains", " or 'fills'"))
    return failure();
  role = parser.getBuilder().getI32IntegerAttr(
      static_cast<int32_t>(fills ? FifoPort::Produce : FifoPort::Consume));
  return success();
}

static void printRole(OpAsmPrinter &printer, Operation *, IntegerAttr role) {
  printer << (static_cast<FifoPort>(role.getInt()) == FifoPort::Produce ? "fills" : "drains");
}

bool ObjectFifoPoolOp::hasLocks() {
  const Attribute disabled = getDisableSynchronizationAttr();
  return !disabled || disabled == BoolAttr::get(getContext(), false);
}

MemRefType ObjectFifoOp::getProducerType() {
  return cast<ObjectFifoType>(getElemType()).getElementType();
}

MemRefType ObjectFifoOp::getConsumerType() {
  return cast<ObjectFifoType>(getConsumerElemType().value_or(getElemType())).getElementType();
}

static int depthAt(Attribute depths, int end) {
  if (auto list = dyn_cast<ArrayAttr>(depths))
    depths = list[end];
  return static_cast<int>(cast<IntegerAttr>(depths).getValue().getSExtValue());
}

int ObjectFifoOp::getProducerDepth() { return depthAt(getElemNumber(), 0); }

int ObjectFifoOp::getConsumerDepth(int consumer) { return depthAt(getElemNumber(), 1 + consumer); }

ArrayRef<BdDimLayoutAttr> ObjectFifoOp::getProducerDimensions() {
  BdDimLayoutArrayAttr pattern = getDimensionsToStreamAttr();
  return pattern ? pattern.getValue() : ArrayRef<BdDimLayoutAttr>();
}

ArrayRef<BdDimLayoutAttr> ObjectFifoOp::getConsumerDimensions(int consumer) {
  BdDimLayoutArrayArrayAttr patterns = getDimensionsFromStreamPerConsumerAttr();
  if (!patterns || std::cmp_greater_equal(consumer, patterns.size()))
    return {};
  return patterns[consumer].getValue();
}

void AieDialect::addFifoOps() {
  addOperations<
#define GET_OP_LIST
#include "tessera/Dialect/FifoOps.cpp.inc"
      >();
}

} // namespace tessera::aie

#define GET_OP_CLASSES
#include "tessera/Dialect/FifoOps.cpp.inc"
