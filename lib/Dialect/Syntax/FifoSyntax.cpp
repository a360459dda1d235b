// The custom syntax of FifoOps.td.
#include "Syntax.h"
#include "tessera/Dialect/FifoOps.h"

using namespace mlir;

namespace tessera::aie {

/// Parses a tile and its optional access pattern, under today's keyword or that of 2024.
static ParseResult parseFifoEnd(OpAsmParser &parser, OperationState &state, StringRef keyword,
                                StringRef olderKeyword, BdDimLayoutArrayAttr &dimensions) {
  dimensions = BdDimLayoutArrayAttr::get(parser.getContext(), {});
  if (parseHandle(parser, state))
    return failure();
  if (parser.parseOptionalKeyword(keyword) && parser.parseOptionalKeyword(olderKeyword))
    return success();
  return parser.parseCustomAttributeWithFallback(dimensions);
}

static ParseResult parseFifoEnds(OpAsmParser &parser, OperationState &state) {
  BdDimLayoutArrayAttr producer;
  SmallVector<BdDimLayoutArrayAttr> consumers;
  if (parseFifoEnd(parser, state, "dimensionsToStream", "toStream", producer) ||
      parser.parseComma() || parser.parseCommaSeparatedList(AsmParser::Delimiter::Braces, [&] {
        return parseFifoEnd(parser, state, "dimensionsFromStream", "fromStream",
                            consumers.emplace_back());
      }))
    return failure();
  if (!producer.empty())
    state.addAttribute("dimensionsToStream", producer);
  if (llvm::any_of(consumers, [](BdDimLayoutArrayAttr pattern) { return !pattern.empty(); }))
    state.addAttribute("dimensionsFromStreamPerConsumer",
                       BdDimLayoutArrayArrayAttr::get(parser.getContext(), consumers));
  return success();
}

static ParseResult parseFifoType(OpAsmParser &parser, OperationState &state, StringRef name) {
  ObjectFifoType type;
  if (parser.parseCustomTypeWithFallback(type))
    return failure();
  state.addAttribute(name, TypeAttr::get(type));
  return success();
}

ParseResult ObjectFifoOp::parse(OpAsmParser &parser, OperationState &state) {
  StringAttr name;
  Attribute depth;
  ArrayAttr values;
  return failure(parser.parseSymbolName(name, "sym_name", state.attributes) ||
                 parser.parseLParen() || parseFifoEnds(parser, state) || parser.parseComma() ||
                 parser.parseAttribute(depth, "elemNumber", state.attributes) ||
                 parser.parseRParen() || parseAttributes(parser, state) || parser.parseColon() ||
                 parseFifoType(parser, state, "elemType") ||
                 (succeeded(parser.parseOptionalArrow()) &&
                  parseFifoType(parser, state, "consumerElemType")) ||
                 (succeeded(parser.parseOptionalEqual()) &&
                  parser.parseAttribute(values, "initValues", state.attributes)));
}

void ObjectFifoOp::print(OpAsmPrinter &printer) {
  auto printEnd = [&](Value tile, StringRef keyword, ArrayRef<BdDimLayoutAttr> dimensions) {
    printer << tile;
    if (dimensions.empty())
      return;
    printer << ' ' << keyword << ' ';
    printer.printStrippedAttrOrType(BdDimLayoutArrayAttr::get(getContext(), dimensions));
  };
  printer << ' ';
  printer.printSymbolName(getSymName());
  printer << '(';
  printEnd(getProducerTile(), "dimensionsToStream", getProducerDimensions());
  printer << ", {";
  llvm::interleaveComma(
      llvm::seq(static_cast<int>(getConsumerTiles().size())), printer, [&](int i) {
        printEnd(getConsumerTiles()[i], "dimensionsFromStream", getConsumerDimensions(i));
      });
  printer << "}, " << getElemNumber() << ')';
  printAttributes(printer, *this,
                  {"sym_name", "dimensionsToStream", "dimensionsFromStreamPerConsumer",
                   "elemNumber", "elemType", "consumerElemType", "initValues"});
  printer << " : " << getElemTypeAttr();
  if (getConsumerElemTypeAttr())
    printer << " -> " << getConsumerElemTypeAttr();
  if (getInitValuesAttr())
    printer << " = " << getInitValuesAttr();
}

ParseResult ObjectFifoLinkOp::parse(OpAsmParser &parser, OperationState &state) {
  auto parseList = [&](StringRef name) {
    ArrayAttr list;
    return parser.parseAttribute(list, name, state.attributes);
  };
  if (parseList("fifoIns") || parser.parseArrow() || parseList("fifoOuts") || parser.parseLParen())
    return failure();
  // Until August 2024 the parentheses were empty.
  if (failed(parser.parseOptionalRParen()) &&
      (parseList("src_offsets") || parseList("dst_offsets") || parser.parseRParen()))
    return failure();
  return parseAttributes(parser, state);
}

void ObjectFifoLinkOp::print(OpAsmPrinter &printer) {
  printer << ' ' << getFifoIns() << " -> " << getFifoOuts() << '(' << getSrcOffsets() << ' '
          << getDstOffsets() << ')';
  printAttributes(printer, *this, {"fifoIns", "fifoOuts", "src_offsets", "dst_offsets"});
}

/// `@fifo(Consume, 1)`, or `@endpoint(1)`, whose port the upgrade looks up.
static ParseResult parseAccess(OpAsmParser &parser, OperationState &state) {
  FlatSymbolRefAttr fifo;
  if (parseAttributes(parser, state) ||
      parser.parseAttribute(fifo, parser.getBuilder().getNoneType(), "objFifo_name",
                            state.attributes) ||
      parser.parseLParen())
    return failure();
  const bool hasPort = !llvm::isDigit(*parser.getCurrentLocation().getPointer());
  return failure((hasPort && (parseEnumAttr(parser, state, "port", symbolizeFifoPort,
                                            "a port: Produce or Consume") ||
                              parser.parseComma())) ||
                 parseI32Attr(parser, state, "size") || parser.parseRParen());
}

template <typename AccessOp>
static void printAccess(OpAsmPrinter &printer, AccessOp op) {
  printAttributes(printer, op, {"objFifo_name", "port", "size"});
  printer << ' ' << op.getObjFifoNameAttr() << '(' << stringifyFifoPort(op.getPort()) << ", "
          << op.getSize() << ')';
}

ParseResult ObjectFifoAcquireOp::parse(OpAsmParser &parser, OperationState &state) {
  // Late 2026 lists one memref for each object in place of the subview.
  return failure(parseAccess(parser, state) || parser.parseColon() ||
                 parser.parseCommaSeparatedList(
                     [&] { return parseSubviewType(parser, state.types.emplace_back()); }));
}

void ObjectFifoAcquireOp::print(OpAsmPrinter &printer) {
  printAccess(printer, *this);
  printer << " : " << Type(getType());
}

ParseResult ObjectFifoReleaseOp::parse(OpAsmParser &parser, OperationState &state) {
  return parseAccess(parser, state);
}

void ObjectFifoReleaseOp::print(OpAsmPrinter &printer) { printAccess(printer, *this); }

} // namespace tessera::aie
