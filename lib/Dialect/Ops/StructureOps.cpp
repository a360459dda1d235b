#include "tessera/Dialect/StructureOps.h"

#include "tessera/Dialect/Queries.h"

using namespace mlir;

namespace tessera::aie {

static ParseResult parseOpenCoordinate(OpAsmParser &parser, IntegerAttr &coordinate) {
  if (succeeded(parser.parseOptionalQuestion()))
    return success();
  return parser.parseAttribute(coordinate, parser.getBuilder().getI32Type());
}

static void printOpenCoordinate(OpAsmPrinter &printer, Operation *, IntegerAttr coordinate) {
  if (coordinate)
    printer << coordinate.getInt();
  else
    printer << "?";
}

void DeviceOp::build(OpBuilder &builder, OperationState &state, const Device &target,
                     StringRef name) {
  build(builder, state, target.enumValue, name);
  ensureTerminator(*state.regions.front(), builder, state.location);
}

const Device &DeviceOp::getTarget() {
  const Device *target = getDeviceAttr() ? Device::withEnumValue(getDevice()) : nullptr;
  // The verifier refuses an unknown device, and may print it while doing so.
  return target ? *target : Device::all().front();
}

void TileOp::build(OpBuilder &builder, OperationState &state, TileCoord coord) {
  build(builder, state, coord.col, coord.row, nullptr, nullptr);
}

static StringAttr nameOrNull(Builder &builder, StringRef name) {
  return name.empty() ? nullptr : builder.getStringAttr(name);
}

void BufferOp::build(OpBuilder &builder, OperationState &state, MemRefType type, Value tile,
                     StringRef name) {
  build(builder, state, type, tile, nameOrNull(builder, name), nullptr, nullptr, true, nullptr);
}

void LockOp::build(OpBuilder &builder, OperationState &state, Value tile, int init,
                   StringRef name) {
  build(builder, state, tile, nullptr, builder.getI32IntegerAttr(init), nameOrNull(builder, name));
}

void UseLockOp::build(OpBuilder &builder, OperationState &state, Value lock, LockAction action,
                      Value value) {
  build(builder, state, lock, value, action, nullptr);
}

void UseLockOp::build(OpBuilder &builder, OperationState &state, Value lock, LockAction action,
                      int constant) {
  build(builder, state, lock, action, createI32(builder, state.location, constant));
}

void CoreOp::build(OpBuilder &builder, OperationState &state, Value tile) {
  state.addOperands(tile);
  state.addTypes(builder.getIndexType());
  state.addRegion();
}

bool CoreOp::isEmpty() {
  return getBody().hasOneBlock() && llvm::all_of(getBody().front(), llvm::IsaPred<EndOp>);
}

void RuntimeSequenceOp::build(OpBuilder &builder, OperationState &state, StringRef name,
                              TypeRange argumentTypes) {
  build(builder, state, name, nullptr, nullptr);
  Block &body = state.regions.front()->emplaceBlock();
  for (Type type : argumentTypes)
    body.addArgument(type, state.location);
}

void AieDialect::addStructureOps() {
  addOperations<
#define GET_OP_LIST
#include "tessera/Dialect/StructureOps.cpp.inc"
      >();
}

} // namespace tessera::aie

#define GET_OP_CLASSES
#include "tessera/Dialect/StructureOps.cpp.inc"
