#include "tessera/Dialect/SequenceOps.h"

using namespace mlir;

/// A list of types that a `)` follows. MLIR's own list cannot be empty.
static ParseResult parseTypesOrNone(OpAsmParser &parser, SmallVectorImpl<Type> &types) {
  Type first;
  OptionalParseResult parsed = parser.parseOptionalType(first);
  if (!parsed.has_value() || failed(*parsed))
    return parsed.has_value() ? failure() : success();
  types.push_back(first);
  return succeeded(parser.parseOptionalComma()) ? parser.parseTypeList(types)
                                                : ParseResult(success());
}

static void printTypesOrNone(OpAsmPrinter &printer, Operation *, TypeRange types) {
  llvm::interleaveComma(types, printer);
}

namespace tessera::aiex {

/// The brackets of `partition [begin, end)` do not match, so no stock parser takes it.
static ParseResult parsePartition(OpAsmParser &parser, IntegerAttr &begin, IntegerAttr &end) {
  if (failed(parser.parseOptionalKeyword("partition")))
    return success();
  Type i32 = parser.getBuilder().getI32Type();
  return failure(parser.parseLSquare() || parser.parseAttribute(begin, i32) ||
                 parser.parseComma() || parser.parseAttribute(end, i32) || parser.parseRParen());
}

static void printPartition(OpAsmPrinter &printer, Operation *, IntegerAttr begin, IntegerAttr end) {
  if (begin && end)
    printer << " partition [" << begin.getInt() << ", " << end.getInt() << ")";
}

static ParseResult parseLiteralOrValue(OpAsmParser &parser, IntegerAttr &literal,
                                       std::optional<OpAsmParser::UnresolvedOperand> &value) {
  OpAsmParser::UnresolvedOperand operand;
  OptionalParseResult isValue = parser.parseOptionalOperand(operand);
  if (!isValue.has_value())
    return parser.parseAttribute(literal, parser.getBuilder().getI32Type());
  value = operand;
  return *isValue;
}

static void printLiteralOrValue(OpAsmPrinter &printer, Operation *, IntegerAttr literal,
                                Value value) {
  if (value)
    printer << value;
  else
    printer << literal.getInt();
}

void DmaConfigureTaskOp::build(OpBuilder &builder, OperationState &state, Value tile,
                               DmaChannel channel) {
  build(builder, state, tile, channel.direction, channel.index, false, 0, nullptr, false, Value(),
        Value());
}

void AiexDialect::addSequenceOps() {
  addOperations<
#define GET_OP_LIST
#include "tessera/Dialect/SequenceOps.cpp.inc"
      >();
}

} // namespace tessera::aiex

#define GET_OP_CLASSES
#include "tessera/Dialect/SequenceOps.cpp.inc"
