#include "tessera/Dialect/NpuOps.h"

#include "tessera/Dialect/Queries.h"

#include "mlir/Dialect/Utils/StaticValueUtils.h"

using namespace mlir;

namespace tessera::aiex {

static void addConstants(OpBuilder &builder, OperationState &state, ArrayRef<int64_t> values) {
  for (int64_t value : values)
    state.addOperands(createI32(builder, state.location, value));
}

template <typename Op>
static void setTile(OpBuilder &builder, OperationState &state, std::optional<TileCoord> tile) {
  if (!tile)
    return;
  auto &properties = state.getOrAddProperties<typename Op::Properties>();
  properties.column = builder.getI32IntegerAttr(tile->col);
  properties.row = builder.getI32IntegerAttr(tile->row);
}

void Write32Op::build(OpBuilder &builder, OperationState &state, uint32_t address, uint32_t value,
                      std::optional<TileCoord> tile) {
  addConstants(builder, state, {address, value});
  setTile<Write32Op>(builder, state, tile);
}

void MaskWrite32Op::build(OpBuilder &builder, OperationState &state, uint32_t address,
                          uint32_t value, uint32_t mask, std::optional<TileCoord> tile) {
  addConstants(builder, state, {address, value, mask});
  setTile<MaskWrite32Op>(builder, state, tile);
}

void MaskPollOp::build(OpBuilder &builder, OperationState &state, uint32_t address, uint32_t value,
                       uint32_t mask, std::optional<TileCoord> tile) {
  addConstants(builder, state, {address, value, mask});
  setTile<MaskPollOp>(builder, state, tile);
}

void SyncOp::build(OpBuilder &builder, OperationState &state, TileCoord tile, DmaChannel channel) {
  addConstants(builder, state,
               {tile.col, tile.row, static_cast<int64_t>(channel.direction), channel.index, 1, 1});
}

void AddressPatchOp::build(OpBuilder &builder, OperationState &state, uint32_t addr, int argIndex,
                           Value argPlus) {
  build(builder, state, addr, Value(), builder.getI32IntegerAttr(argIndex), argPlus, Value());
}

void DmaMemcpyNdOp::build(OpBuilder &builder, OperationState &state, Value memref,
                          ArrayRef<int64_t> offsets, ArrayRef<int64_t> sizes,
                          ArrayRef<int64_t> strides, StringRef metadata, int64_t id) {
  state.addOperands(memref);
  auto &properties = state.getOrAddProperties<Properties>();
  properties.operandSegmentSizes = {1, 0, 0, 0};
  properties.static_offsets = builder.getDenseI64ArrayAttr(offsets);
  properties.static_sizes = builder.getDenseI64ArrayAttr(sizes);
  properties.static_strides = builder.getDenseI64ArrayAttr(strides);
  properties.metadata = FlatSymbolRefAttr::get(builder.getContext(), metadata);
  properties.id = builder.getI64IntegerAttr(id);
}

BaseMemRefType DmaMemcpyNdOp::getBufferType() {
  return cast<BaseMemRefType>(getMemref().getType());
}

SmallVector<OpFoldResult> DmaMemcpyNdOp::getMixedOffsets() {
  return getMixedValues(getStaticOffsets(), getOffsets(), getContext());
}

SmallVector<OpFoldResult> DmaMemcpyNdOp::getMixedSizes() {
  return getMixedValues(getStaticSizes(), getSizes(), getContext());
}

SmallVector<OpFoldResult> DmaMemcpyNdOp::getMixedStrides() {
  return getMixedValues(getStaticStrides(), getStrides(), getContext());
}

void WriteBdOp::build(OpBuilder &builder, OperationState &state, TileCoord tile, int id) {
  auto &properties = state.getOrAddProperties<Properties>();
  IntegerAttr zero = builder.getI32IntegerAttr(0);
  for (StringRef name : getAttributeNames())
    if (name != "axcache")
      setInherentAttr(properties, name, zero);
  setTile<WriteBdOp>(builder, state, tile);
  properties.bd_id = builder.getI32IntegerAttr(id);
  properties.valid_bd = builder.getI32IntegerAttr(1);
}

void AiexDialect::addNpuOps() {
  addOperations<
#define GET_OP_LIST
#include "tessera/Dialect/NpuOps.cpp.inc"
      >();
}

} // namespace tessera::aiex

#define GET_OP_CLASSES
#include "tessera/Dialect/NpuOps.cpp.inc"
