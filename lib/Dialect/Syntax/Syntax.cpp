#include "Syntax.h"

#include "tessera/Dialect/Queries.h"

#include "llvm/Support/FormatVariadic.h"

using namespace mlir;

namespace tessera {

ParseResult parseDirection(AsmParser &parser, OperationState &state, StringRef name) {
  return parseEnumAttr(parser, state, name, symbolizeDmaDirection, "a direction: S2MM or MM2S");
}

ParseResult parseI32Attr(AsmParser &parser, OperationState &state, StringRef name) {
  IntegerAttr value;
  return parser.parseAttribute(value, parser.getBuilder().getI32Type(), name, state.attributes);
}

ParseResult parseI32ValueOrAttr(OpAsmParser &parser, OperationState &state, StringRef name) {
  Operand value;
  OptionalParseResult isValue = parser.parseOptionalOperand(value);
  if (!isValue.has_value())
    return parseI32Attr(parser, state, name);
  return failure(*isValue ||
                 parser.resolveOperand(value, parser.getBuilder().getI32Type(), state.operands));
}

OptionalParseResult parseOptionalCount(OpAsmParser &parser, OperationState &state, Type usual) {
  Operand value;
  const OptionalParseResult isValue = parser.parseOptionalOperand(value);
  if (!isValue.has_value())
    return std::nullopt;
  Type type = usual;
  return failure(*isValue || (succeeded(parser.parseOptionalColon()) && parser.parseType(type)) ||
                 parser.resolveOperand(value, type, state.operands));
}

void printCount(OpAsmPrinter &printer, Value value, Type usual) {
  printer << value;
  if (value.getType() != usual)
    printer << " : " << value.getType();
}

ParseResult parseCountList(OpAsmParser &parser, OperationState &state,
                           DenseI64ArrayAttr &literals) {
  SmallVector<int64_t> numbers;
  const ParseResult parsed = parser.parseCommaSeparatedList(AsmParser::Delimiter::Square, [&] {
    int64_t &number = numbers.emplace_back(ShapedType::kDynamic);
    const OptionalParseResult value =
        parseOptionalCount(parser, state, parser.getBuilder().getI64Type());
    return value.has_value() ? *value : parser.parseInteger(number);
  });
  literals = parser.getBuilder().getDenseI64ArrayAttr(numbers);
  return parsed;
}

void printCountList(OpAsmPrinter &printer, ValueRange values, ArrayRef<int64_t> literals) {
  printer << '[';
  llvm::interleaveComma(literals, printer, [&](int64_t number) {
    if (number != ShapedType::kDynamic) {
      printer << number;
      return;
    }
    printCount(printer, values.front(), IntegerType::get(values.front().getContext(), 64));
    values = values.drop_front();
  });
  printer << ']';
}

ParseResult parseHandle(OpAsmParser &parser, OperationState &state) {
  Operand handle;
  return failure(parser.parseOperand(handle) ||
                 parser.resolveOperand(handle, parser.getBuilder().getIndexType(), state.operands));
}

ParseResult parseAttributes(OpAsmParser &parser, OperationState &state) {
  if (parser.parseOptionalAttrDict(state.attributes))
    return failure();
  return state.name.verifyInherentAttrs(state.attributes, [&] {
    return parser.emitError(parser.getNameLoc()) << "'" << state.name << "' op ";
  });
}

/// The values that a new op of the same kind starts with.
static NamedAttrList defaultsOf(Operation *op) {
  Operation *blank = Operation::create(OperationState(op->getLoc(), op->getName()));
  NamedAttrList defaults(blank->getAttrDictionary());
  blank->destroy();
  return defaults;
}

void printAttributes(OpAsmPrinter &printer, Operation *op, ArrayRef<StringRef> elided,
                     bool withKeyword) {
  NamedAttrList defaults = defaultsOf(op);
  SmallVector<NamedAttribute> shown;
  for (NamedAttribute attribute : op->getAttrDictionary())
    if (attribute.getName() != "operandSegmentSizes" &&
        attribute.getValue() != defaults.get(attribute.getName()))
      shown.push_back(attribute);
  if (withKeyword)
    printer.printOptionalAttrDictWithKeyword(shown, elided);
  else
    printer.printOptionalAttrDict(shown, elided);
}

void addSegmentSizes(OperationState &state, ArrayRef<size_t> sizes) {
  state.addAttribute(
      "operandSegmentSizes",
      DenseI32ArrayAttr::get(state.getContext(), llvm::to_vector_of<int32_t>(sizes)));
}

ParseResult parseArguments(OpAsmParser &parser, SmallVectorImpl<OpAsmParser::Argument> &arguments) {
  return parser.parseArgumentList(arguments, AsmParser::Delimiter::OptionalParen,
                                  /*allowType=*/true);
}

void printArguments(OpAsmPrinter &printer, Region &region) {
  printer << '(';
  llvm::interleaveComma(region.getArguments(), printer,
                        [&](BlockArgument argument) { printer.printRegionArgument(argument); });
  printer << ')';
}

ParseResult parseSubviewType(AsmParser &parser, Type &type) {
  if (failed(parser.parseOptionalLess()))
    return parser.parseType(type);
  MemRefType object;
  if (parser.parseType(object) || parser.parseGreater())
    return failure();
  type = aie::ObjectFifoSubviewType::get(object);
  return success();
}

void nameAfterTile(Operation *op, StringRef prefix, OpAsmSetValueNameFn setName) {
  std::optional<TileCoord> tile =
      coordOf(isa<aie::TileOp>(op) ? op->getResult(0) : op->getOperand(0));
  setName(op->getResult(0),
          tile ? llvm::formatv("{0}_{1}_{2}", prefix, tile->col, tile->row).str() : prefix.str());
}

} // namespace tessera
