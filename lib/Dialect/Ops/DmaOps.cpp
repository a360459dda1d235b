#include "tessera/Dialect/DmaOps.h"

#include "tessera/Dialect/Queries.h"

#include "mlir/Dialect/Utils/StaticValueUtils.h"

using namespace mlir;

namespace tessera::aie {

/// Until the endpoint has its channel, the number is 0 and means nothing.
static ParseResult parseNumberOrEndpoint(OpAsmParser &parser, IntegerAttr &number,
                                         FlatSymbolRefAttr &endpoint) {
  Builder &builder = parser.getBuilder();
  StringAttr name;
  if (failed(parser.parseOptionalSymbolName(name)))
    return parser.parseAttribute(number, builder.getI32Type());
  number = builder.getI32IntegerAttr(0);
  endpoint = FlatSymbolRefAttr::get(name);
  return success();
}

static void printNumberOrEndpoint(OpAsmPrinter &printer, Operation *, IntegerAttr number,
                                  FlatSymbolRefAttr endpoint) {
  if (endpoint)
    printer << endpoint;
  else
    printer << number.getInt();
}

void DmaBdOp::build(OpBuilder &builder, OperationState &state, Value buffer, int64_t offset,
                    int64_t len, ArrayRef<BdDimLayoutAttr> dimensions) {
  state.addOperands(buffer);
  auto &properties = state.getOrAddProperties<Properties>();
  properties.operandSegmentSizes = {1, 0, 0, 0, 0, 0};
  properties.static_offset = builder.getI32IntegerAttr(static_cast<int32_t>(offset));
  properties.static_len = builder.getI32IntegerAttr(static_cast<int32_t>(len));
  if (dimensions.empty())
    return;
  properties.static_sizes = builder.getDenseI64ArrayAttr(
      llvm::map_to_vector(dimensions, [](BdDimLayoutAttr d) -> int64_t { return d.getSize(); }));
  properties.static_strides = builder.getDenseI64ArrayAttr(
      llvm::map_to_vector(dimensions, [](BdDimLayoutAttr d) -> int64_t { return d.getStride(); }));
}

BaseMemRefType DmaBdOp::getBufferType() { return cast<BaseMemRefType>(getBuffer().getType()); }

static OpFoldResult valueOrLiteral(Value value, Attribute literal) {
  return value ? OpFoldResult(value) : OpFoldResult(literal);
}

OpFoldResult DmaBdOp::getMixedOffset() {
  return valueOrLiteral(getOffset(), getStaticOffsetAttr());
}

OpFoldResult DmaBdOp::getMixedLen() { return valueOrLiteral(getLen(), getStaticLenAttr()); }

SmallVector<OpFoldResult> DmaBdOp::getMixedSizes() {
  return getMixedValues(getStaticSizes().value_or(ArrayRef<int64_t>()), getSizes(), getContext());
}

SmallVector<OpFoldResult> DmaBdOp::getMixedStrides() {
  return getMixedValues(getStaticStrides().value_or(ArrayRef<int64_t>()), getStrides(),
                        getContext());
}

std::optional<int64_t> DmaBdOp::getConstantOffset() {
  return getMixedOffset() ? constantOf(getMixedOffset()) : 0;
}

std::optional<int64_t> DmaBdOp::getConstantLen() {
  if (getMixedLen())
    return constantOf(getMixedLen());
  if (!bytesOf(getBufferType()))
    return std::nullopt;
  return getBufferType().getNumElements();
}

std::optional<SmallVector<int64_t>> DmaBdOp::getConstantSizes() {
  return constantsOf(getMixedSizes());
}

std::optional<SmallVector<int64_t>> DmaBdOp::getConstantStrides() {
  return constantsOf(getMixedStrides());
}

void ShimDmaAllocationOp::build(OpBuilder &builder, OperationState &state, StringRef name,
                                Value tile, DmaChannel channel) {
  build(builder, state, name, tile, channel.direction, channel.index, false, nullptr);
}

void AieDialect::addDmaOps() {
  addOperations<
#define GET_OP_LIST
#include "tessera/Dialect/DmaOps.cpp.inc"
      >();
}

} // namespace tessera::aie

#define GET_OP_CLASSES
#include "tessera/Dialect/DmaOps.cpp.inc"
