// The custom syntax of DmaOps.td.
#include "Syntax.h"
#include "tessera/Dialect/DmaOps.h"

using namespace mlir;

namespace tessera::aie {
namespace {

/// Parses the clauses of an `aie.dma_bd` and counts the operands of each.
class BdParser {
public:
  BdParser(OpAsmParser &parser, OperationState &state) : parser(parser), state(state) {}

  ParseResult parse() {
    Operand buffer;
    Type type;
    if (parser.parseLParen() || parser.parseOperand(buffer) || parser.parseColonType(type) ||
        parser.resolveOperand(buffer, type, state.operands))
      return failure();
    endSegment();
    bool isPositional = succeeded(parser.parseOptionalComma());
    if ((isPositional ? parsePositional() : parseClauses()) || parser.parseRParen())
      return failure();
    segments.resize(5);
    // The run-time id may stand on either side of the dictionary.
    if (parseRuntimeId() || parseAttributes(parser, state) || parseRuntimeId())
      return failure();
    endSegment();
    addSegmentSizes(state, segments);
    return success();
  }

private:
  ParseResult parseClauses() {
    return failure(parseNumber("offset") || parseNumber("len") || parseList("sizes") ||
                   parseList("strides") ||
                   (succeeded(parser.parseOptionalKeyword("pad")) && parsePadding()));
  }

  ParseResult parseNumber(StringRef keyword) {
    if (succeeded(parser.parseOptionalKeyword(keyword))) {
      if (parser.parseEqual())
        return failure();
      const OptionalParseResult value =
          parseOptionalCount(parser, state, parser.getBuilder().getI32Type());
      if (value.has_value() ? *value : parseI32Attr(parser, state, ("static_" + keyword).str()))
        return failure();
    }
    endSegment();
    return success();
  }

  ParseResult parseList(StringRef keyword) {
    if (succeeded(parser.parseOptionalKeyword(keyword))) {
      DenseI64ArrayAttr literals;
      if (parser.parseEqual() || parseCountList(parser, state, literals))
        return failure();
      state.addAttribute(("static_" + keyword).str(), literals);
    }
    endSegment();
    return success();
  }

  ParseResult parsePadding() {
    BdPadLayoutArrayAttr padding;
    return parser.parseCustomAttributeWithFallback(padding, {}, "pad_dimensions", state.attributes);
  }

  /// Until April 2026: offset, length, dimensions, padding, pad value.
  ParseResult parsePositional() {
    SmallVector<StringRef> numbers{"len", "offset"};
    bool hasDimensions = false;
    return parser.parseCommaSeparatedList([&]() -> ParseResult {
      if (succeeded(parser.parseOptionalKeyword("pad_value")))
        return failure(parser.parseEqual() || parseI32Attr(parser, state, "pad_value"));
      if (!numbers.empty() && *parser.getCurrentLocation().getPointer() != '[')
        return parseI32Attr(parser, state, numbers.pop_back_val());
      if (std::exchange(hasDimensions, true))
        return parsePadding();
      BdDimLayoutArrayAttr dimensions;
      return parser.parseCustomAttributeWithFallback(dimensions, {}, "dimensions",
                                                     state.attributes);
    });
  }

  ParseResult parseRuntimeId() {
    if (state.operands.size() > counted || failed(parser.parseOptionalKeyword("bd_id_val")))
      return success();
    Operand id;
    Type type;
    return failure(parser.parseOperand(id) || parser.parseColonType(type) ||
                   parser.resolveOperand(id, type, state.operands));
  }

  void endSegment() {
    segments.push_back(state.operands.size() - counted);
    counted = state.operands.size();
  }

  OpAsmParser &parser;
  OperationState &state;
  SmallVector<size_t> segments;
  size_t counted = 0;
};

} // namespace

ParseResult DmaBdOp::parse(OpAsmParser &parser, OperationState &state) {
  return BdParser(parser, state).parse();
}

void DmaBdOp::print(OpAsmPrinter &printer) {
  auto printNumber = [&](StringRef keyword, Value value, std::optional<int> literal) {
    if (value || literal)
      printer << ' ' << keyword << " = ";
    if (value)
      printCount(printer, value, IntegerType::get(getContext(), 32));
    else if (literal)
      printer << *literal;
  };
  auto printList = [&](StringRef keyword, OperandRange values, DenseI64ArrayAttr literals) {
    if (!literals || literals.empty())
      return;
    printer << ' ' << keyword << " = ";
    printCountList(printer, values, literals.asArrayRef());
  };
  printer << '(' << getBuffer() << " : " << getBufferType();
  printNumber("offset", getOffset(), getStaticOffset());
  printNumber("len", getLen(), getStaticLen());
  printList("sizes", getSizes(), getStaticSizesAttr());
  printList("strides", getStrides(), getStaticStridesAttr());
  if (BdPadLayoutArrayAttr padding = getPadDimensionsAttr()) {
    printer << " pad ";
    printer.printStrippedAttrOrType(padding);
  }
  printer << ')';
  if (Value id = getBdIdVal())
    printer << " bd_id_val " << id << " : " << id.getType();
  printAttributes(
      printer, *this,
      {"static_offset", "static_len", "static_sizes", "static_strides", "pad_dimensions"});
}

ParseResult ShimDmaAllocationOp::parse(OpAsmParser &parser, OperationState &state) {
  StringAttr name;
  if (parser.parseSymbolName(name, "sym_name", state.attributes) || parser.parseLParen())
    return failure();
  // Until December 2025 a column number came last, in place of the tile.
  bool hasTile = *parser.getCurrentLocation().getPointer() == '%';
  Type i64 = parser.getBuilder().getI64Type();
  IntegerAttr number;
  if ((hasTile && (parseHandle(parser, state) || parser.parseComma())) ||
      parseDirection(parser, state, "channel_dir") || parser.parseComma() ||
      parser.parseAttribute(number, i64, "channel_index", state.attributes))
    return failure();
  if (!hasTile &&
      (parser.parseComma() || parser.parseAttribute(number, i64, "col", state.attributes)))
    return failure();
  PacketInfoAttr packet;
  if (succeeded(parser.parseOptionalComma()) &&
      parser.parseCustomAttributeWithFallback(packet, {}, "packet", state.attributes))
    return failure();
  return failure(parser.parseRParen() || parseAttributes(parser, state));
}

void ShimDmaAllocationOp::print(OpAsmPrinter &printer) {
  printer << ' ';
  printer.printSymbolName(getSymName());
  printer << '(' << getTile() << ", " << stringifyDmaDirection(getChannelDir()) << ", "
          << getChannelIndex();
  if (PacketInfoAttr packet = getPacketAttr()) {
    printer << ", ";
    printer.printStrippedAttrOrType(packet);
  }
  printer << ')';
  printAttributes(printer, *this, {"sym_name", "channel_dir", "channel_index", "packet"});
}

ParseResult BdChainOp::parse(OpAsmParser &parser, OperationState &state) {
  StringAttr name;
  SmallVector<OpAsmParser::Argument> arguments;
  return failure(parser.parseSymbolName(name, "sym_name", state.attributes) ||
                 parseArguments(parser, arguments) ||
                 parser.parseRegion(*state.addRegion(), arguments) ||
                 parseAttributes(parser, state));
}

void BdChainOp::print(OpAsmPrinter &printer) {
  printer << ' ';
  printer.printSymbolName(getSymName());
  printArguments(printer, getBody());
  printer << ' ';
  printer.printRegion(getBody(), /*printEntryBlockArgs=*/false);
  printAttributes(printer, *this, {"sym_name"});
}

void MemOp::getAsmResultNames(OpAsmSetValueNameFn setName) { nameAfterTile(*this, "mem", setName); }

void MemTileDmaOp::getAsmResultNames(OpAsmSetValueNameFn setName) {
  nameAfterTile(*this, "memtile_dma", setName);
}

void ShimDmaOp::getAsmResultNames(OpAsmSetValueNameFn setName) {
  nameAfterTile(*this, "shim_dma", setName);
}

} // namespace tessera::aie
