// Parses the custom form of ops whose names the dialects no longer have.
#include "../Upgrade/Upgrade.h"
#include "Syntax.h"

using namespace mlir;

namespace tessera {

static ParseResult parseRenamed(OpAsmParser &parser, OperationState &state) {
  state.name = OperationName(currentOpName(state.name.getStringRef()), state.getContext());
  if (std::optional<RegisteredOperationName> op = state.name.getRegisteredInfo())
    return op->getParseAssemblyFn()(parser, state);
  // The retired instructions are bare dictionaries.
  return parser.parseOptionalAttrDict(state.attributes);
}

static ParseResult parseGetBuffer(OpAsmParser &parser, OperationState &state) {
  FlatSymbolRefAttr name;
  return failure(
      parser.parseAttribute(name, parser.getBuilder().getNoneType(), "name", state.attributes) ||
      parser.parseOptionalAttrDict(state.attributes) || parser.parseColonTypeList(state.types));
}

/// `aie.shim_switchbox(column) { ... }`
static ParseResult parseShimSwitchbox(OpAsmParser &parser, OperationState &state) {
  state.addTypes(parser.getBuilder().getIndexType());
  return failure(parser.parseLParen() || parseI32Attr(parser, state, "col") ||
                 parser.parseRParen() || parser.parseRegion(*state.addRegion()) ||
                 parser.parseOptionalAttrDict(state.attributes));
}

std::optional<Dialect::ParseOpHook> aie::AieDialect::getParseOperationHook(StringRef name) const {
  if (name == kGetBuffer)
    return ParseOpHook(parseGetBuffer);
  if (name == kShimSwitchbox)
    return ParseOpHook(parseShimSwitchbox);
  return std::nullopt;
}

std::optional<Dialect::ParseOpHook> aiex::AiexDialect::getParseOperationHook(StringRef name) const {
  std::string current = currentOpName(name);
  if (current == kShimWriteBd || current == kShimPushQueue ||
      RegisteredOperationName::lookup(current, getContext()))
    return ParseOpHook(parseRenamed);
  return std::nullopt;
}

} // namespace tessera
