#include "tessera/Dialect/TraceOps.h"

#include "../Syntax/Syntax.h"
#include "../TraceEvents.h"

using namespace mlir;

namespace tessera::aie {

static ParseResult parseRegisterValue(OpAsmParser &parser, Attribute &value) {
  char first = *parser.getCurrentLocation().getPointer();
  if (llvm::isAlpha(first)) {
    TraceEventAttr event;
    if (parseEventName(parser, event))
      return failure();
    value = event;
    return success();
  }
  if (!llvm::isDigit(first) && first != '-')
    return parser.parseAttribute(value);
  IntegerAttr number;
  if (parser.parseAttribute(number))
    return failure();
  value = number;
  if (number.getValue().isIntN(32) || number.getValue().isSignedIntN(32))
    value = IntegerAttr::get(parser.getBuilder().getI32Type(), number.getValue().zextOrTrunc(32));
  return success();
}

static void printRegisterValue(OpAsmPrinter &printer, Operation *, Attribute value) {
  if (auto number = dyn_cast<IntegerAttr>(value))
    printer << number.getValue().getLimitedValue();
  else
    printer << value;
}

/// The keywords that were used until August 2026, which send the trace to argument 4 by default.
static ParseResult parseHostKeywords(OpAsmParser &parser, OperationState &state) {
  for (StringRef key; succeeded(parser.parseOptionalKeyword(
           &key, {"buffer_size", "arg_idx", "routing", "egress_shim_col"}));)
    if (parser.parseEqual() ||
        (key == "routing"
             ? parseEnumAttr(parser, state, key, symbolizeTraceRouting, "a trace routing: single")
             : parseI32Attr(parser, state, key)))
      return failure();
  if (state.attributes.get("buffer_size") && !state.attributes.get("arg_idx"))
    state.addAttribute("arg_idx", parser.getBuilder().getI32IntegerAttr(4));
  return success();
}

ParseResult TraceHostConfigOp::parse(OpAsmParser &parser, OperationState &state) {
  if (parseHostKeywords(parser, state) || parser.parseOptionalAttrDict(state.attributes))
    return failure();
  if (state.attributes.get("arg_idx") == parser.getBuilder().getI32IntegerAttr(-1)) {
    state.attributes.erase("arg_idx");
    state.attributes.set("reuse_output_buffer", parser.getBuilder().getBoolAttr(true));
  }
  return parseAttributes(parser, state);
}

void TraceHostConfigOp::print(OpAsmPrinter &printer) { printAttributes(printer, *this, {}); }

void AieDialect::addTraceOps() {
  addOperations<
#define GET_OP_LIST
#include "tessera/Dialect/TraceOps.cpp.inc"
      >();
}

} // namespace tessera::aie

#define GET_OP_CLASSES
#include "tessera/Dialect/TraceOps.cpp.inc"
