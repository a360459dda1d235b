// The custom syntax of NpuOps.td. Until April 2026 most operands were attributes.
#include "Syntax.h"
#include "tessera/Dialect/NpuOps.h"

using namespace mlir;

namespace tessera::aiex {

static ParseResult resolveTrailingTypes(OpAsmParser &parser, OperationState &state,
                                        ArrayRef<Operand> operands) {
  SmallVector<Type> types;
  return failure(parser.parseColonTypeList(types) ||
                 parser.resolveOperands(operands, types, parser.getNameLoc(), state.operands));
}

/// `(%a, %b) {attributes} : types`, or the attributes alone.
static ParseResult parseInstruction(OpAsmParser &parser, OperationState &state) {
  SmallVector<Operand> operands;
  return failure(parser.parseOperandList(operands, AsmParser::Delimiter::OptionalParen) ||
                 parseAttributes(parser, state) ||
                 (!operands.empty() && resolveTrailingTypes(parser, state, operands)));
}

static void printInstruction(OpAsmPrinter &printer, Operation *op) {
  printer << '(' << op->getOperands() << ')';
  printAttributes(printer, op, {});
  printer << " : " << op->getOperandTypes();
}

ParseResult Write32Op::parse(OpAsmParser &parser, OperationState &state) {
  return parseInstruction(parser, state);
}
ParseResult MaskWrite32Op::parse(OpAsmParser &parser, OperationState &state) {
  return parseInstruction(parser, state);
}
ParseResult MaskPollOp::parse(OpAsmParser &parser, OperationState &state) {
  return parseInstruction(parser, state);
}
ParseResult SyncOp::parse(OpAsmParser &parser, OperationState &state) {
  return parseInstruction(parser, state);
}

void Write32Op::print(OpAsmPrinter &printer) { printInstruction(printer, *this); }
void MaskWrite32Op::print(OpAsmPrinter &printer) { printInstruction(printer, *this); }
void MaskPollOp::print(OpAsmPrinter &printer) { printInstruction(printer, *this); }
void SyncOp::print(OpAsmPrinter &printer) { printInstruction(printer, *this); }

static bool nextIsNumber(OpAsmParser &parser) {
  char first = *parser.getCurrentLocation().getPointer();
  return llvm::isDigit(first) || first == '-';
}

static ParseResult parseColumnAndRow(OpAsmParser &parser, OperationState &state, StringRef column,
                                     StringRef row) {
  return failure(parseI32Attr(parser, state, column) || parser.parseComma() ||
                 parseI32Attr(parser, state, row) || parser.parseComma());
}

ParseResult RtpWriteOp::parse(OpAsmParser &parser, OperationState &state) {
  Builder &builder = parser.getBuilder();
  FlatSymbolRefAttr buffer;
  IntegerAttr index;
  auto parseBuffer = [&]() -> ParseResult {
    // In 2024 the tile came first, and an attribute named the buffer.
    if (nextIsNumber(parser))
      return parseColumnAndRow(parser, state, "col", "row");
    return failure(
        parser.parseAttribute(buffer, builder.getNoneType(), "buffer", state.attributes) ||
        parser.parseComma());
  };
  if (parser.parseLParen() || parseBuffer() ||
      parser.parseAttribute(index, builder.getIntegerType(32, /*isSigned=*/false), "index",
                            state.attributes) ||
      parser.parseComma())
    return failure();
  bool isLiteral = nextIsNumber(parser);
  Operand value;
  return failure((isLiteral ? parseI32Attr(parser, state, "value") : parser.parseOperand(value)) ||
                 parser.parseRParen() || parseAttributes(parser, state) ||
                 (!isLiteral && resolveTrailingTypes(parser, state, value)));
}

void RtpWriteOp::print(OpAsmPrinter &printer) {
  printer << '(' << getBufferAttr() << ", " << getIndex() << ", " << getValue() << ')';
  printAttributes(printer, *this, {"buffer", "index"});
  printer << " : " << getValue().getType();
}

ParseResult PushQueueOp::parse(OpAsmParser &parser, OperationState &state) {
  if (parser.parseLParen() || parseColumnAndRow(parser, state, "column", "row") ||
      parseDirection(parser, state, "direction") || parser.parseColon() ||
      parseI32Attr(parser, state, "channel") || parser.parseRParen())
    return failure();
  if (failed(parser.parseOptionalKeyword("bd_id")))
    return parseAttributes(parser, state);
  Operand id;
  Operand repeat;
  return failure(parser.parseOperand(id) || parser.parseKeyword("repeat") ||
                 parser.parseOperand(repeat) || parseAttributes(parser, state) ||
                 resolveTrailingTypes(parser, state, {repeat, id}));
}

void PushQueueOp::print(OpAsmPrinter &printer) {
  printer << '(' << getColumn() << ", " << getRow() << ", " << stringifyDmaDirection(getDirection())
          << " : " << getChannel() << ") bd_id " << getBdId() << " repeat " << getRepeatCount();
  printAttributes(printer, *this, {"column", "row", "direction", "channel"});
  printer << " : " << getOperandTypes();
}

static ParseResult parseTypedValue(OpAsmParser &parser, SmallVectorImpl<Value> &values) {
  Operand value;
  Type type;
  return failure(parser.parseOperand(value) || parser.parseColonType(type) ||
                 parser.resolveOperand(value, type, values));
}

ParseResult AddressPatchOp::parse(OpAsmParser &parser, OperationState &state) {
  SmallVector<Value, 1> address;
  SmallVector<Value, 1> offset;
  SmallVector<Value, 1> buffer;
  if (succeeded(parser.parseOptionalLParen()) &&
      (parseTypedValue(parser, offset) || parser.parseRParen()))
    return failure();
  for (StringRef clause; succeeded(parser.parseOptionalKeyword(&clause, {"addr", "buffer"}));)
    if (parseTypedValue(parser, clause == "addr" ? address : buffer))
      return failure();
  llvm::append_range(state.operands, llvm::concat<Value>(address, offset, buffer));
  addSegmentSizes(state, {address.size(), offset.size(), buffer.size()});
  return parseAttributes(parser, state);
}

void AddressPatchOp::print(OpAsmPrinter &printer) {
  printer << '(' << getArgPlus() << " : " << getArgPlus().getType() << ')';
  if (Value address = getAddrVal())
    printer << " addr " << address << " : " << address.getType();
  if (Value buffer = getBuffer())
    printer << " buffer " << buffer << " : " << buffer.getType();
  printAttributes(printer, *this, {});
}

ParseResult DmaMemcpyNdOp::parse(OpAsmParser &parser, OperationState &state) {
  Operand memref;
  if (parser.parseLParen() ||
      (nextIsNumber(parser) && parseColumnAndRow(parser, state, "x", "y")) ||
      parser.parseOperand(memref))
    return failure();
  SmallVector<size_t> segments{1};
  for (StringRef name : {"static_offsets", "static_sizes", "static_strides"}) {
    const size_t before = state.operands.size();
    DenseI64ArrayAttr literals;
    if (parseCountList(parser, state, literals))
      return failure();
    // Three strides leave the innermost implied.
    bool isOlder = name == "static_strides" && literals.size() == 3;
    state.addAttribute(isOlder ? "outer_strides" : name, literals);
    segments.push_back(state.operands.size() - before);
  }
  addSegmentSizes(state, segments);
  aie::PacketInfoAttr packet;
  if (succeeded(parser.parseOptionalComma()) &&
      (parser.parseKeyword("packet") || parser.parseEqual() ||
       parser.parseCustomAttributeWithFallback(packet, {}, "packet", state.attributes)))
    return failure();
  if (parser.parseRParen() || parseAttributes(parser, state) ||
      resolveTrailingTypes(parser, state, memref))
    return failure();
  // The memref's type comes last, but it is the first operand.
  std::ranges::rotate(state.operands, state.operands.end() - 1);
  return success();
}

void DmaMemcpyNdOp::print(OpAsmPrinter &printer) {
  printer << '(' << getMemref();
  printCountList(printer, getOffsets(), getStaticOffsets());
  printCountList(printer, getSizes(), getStaticSizes());
  printCountList(printer, getStrides(), getStaticStrides());
  if (aie::PacketInfoAttr packet = getPacketAttr()) {
    printer << ", packet = ";
    printer.printStrippedAttrOrType(packet);
  }
  printer << ')';
  printAttributes(printer, *this, {"static_offsets", "static_sizes", "static_strides", "packet"});
  printer << " : " << getBufferType();
}

} // namespace tessera::aiex
