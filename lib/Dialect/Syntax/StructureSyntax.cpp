// The custom syntax of StructureOps.td, and the names that results print with.
#include "Syntax.h"
#include "tessera/Device/DeviceNames.h"
#include "tessera/Dialect/Queries.h"

using namespace mlir;

namespace tessera::aie {

static const Device *parseDeviceName(OpAsmParser &parser) {
  SMLoc loc = parser.getCurrentLocation();
  std::string name;
  if (parser.parseKeywordOrString(&name))
    return nullptr;
  if (name == "NPUDEVICE") {
    const Device *device = parser.getContext()->getLoadedDialect<AieDialect>()->placeholderDevice;
    if (!device)
      parser.emitError(loc, "NPUDEVICE is a placeholder for a build script to replace; name a "
                            "device here, or fill it in with --device NAME");
    return device;
  }
  if (name == "ipu" || name == "npu" || name == "npu1_4col")
    name = "npu1";
  llvm::Expected<const Device &> device = requireDevice(name);
  if (device)
    return &*device;
  parser.emitError(loc, toString(device.takeError()));
  return nullptr;
}

static void parseOptionalName(OpAsmParser &parser, OperationState &state) {
  StringAttr name;
  if (succeeded(parser.parseOptionalSymbolName(name)))
    state.addAttribute("sym_name", name);
}

ParseResult DeviceOp::parse(OpAsmParser &parser, OperationState &state) {
  if (parser.parseLParen())
    return failure();
  const Device *device = parseDeviceName(parser);
  if (!device || parser.parseRParen())
    return failure();
  state.addAttribute("device", parser.getBuilder().getI32IntegerAttr(device->enumValue));
  parseOptionalName(parser, state);
  Region &body = *state.addRegion();
  if (parser.parseRegion(body))
    return failure();
  ensureTerminator(body, parser.getBuilder(), state.location);
  return parseAttributes(parser, state);
}

void DeviceOp::print(OpAsmPrinter &printer) {
  printer << '(' << getTarget().name << ") ";
  if (getSymName() != "main") {
    printer.printSymbolName(getSymName());
    printer << ' ';
  }
  printer.printRegion(getBodyRegion(), /*printEntryBlockArgs=*/false,
                      /*printBlockTerminators=*/false);
  printAttributes(printer, *this, {"device", "sym_name"});
}

static RankedTensorType tensorLike(MemRefType type) {
  if (!type.hasStaticShape() || !TensorType::isValidElementType(type.getElementType()))
    return {};
  return RankedTensorType::get(type.getShape(), type.getElementType());
}

ParseResult BufferOp::parse(OpAsmParser &parser, OperationState &state) {
  parseOptionalName(parser, state);
  MemRefType type;
  if (parser.parseLParen() || parseHandle(parser, state) || parser.parseRParen() ||
      parseAttributes(parser, state) || parser.parseColonType(type))
    return failure();
  state.addTypes(type);
  SMLoc loc = parser.getCurrentLocation();
  if (failed(parser.parseOptionalEqual()))
    return success();
  if (!tensorLike(type))
    return parser.emitError(loc) << "a buffer of type " << type << " cannot have an initial value";
  ElementsAttr value;
  return parser.parseAttribute(value, tensorLike(type), "initial_value", state.attributes);
}

void BufferOp::print(OpAsmPrinter &printer) {
  ElementsAttr value = getInitialValueAttr();
  bool isTypeImplied = value && value.getType() == tensorLike(getType());
  printer << '(' << getTile() << ')';
  printAttributes(printer, *this, {isTypeImplied ? "initial_value" : ""});
  printer << " : " << getType();
  if (isTypeImplied) {
    printer << " = ";
    printer.printAttributeWithoutType(value);
  }
}

static ParseResult parseBlocking(OpAsmParser &parser, OperationState &state) {
  return parseEnumAttr(parser, state, "blocking", symbolizeLockBlocking, "Blocking or NonBlocking");
}

/// What follows the action: the value, which was once optional, and whether the op blocks.
static ParseResult parseLockTail(OpAsmParser &parser, OperationState &state) {
  if (failed(parser.parseOptionalComma()))
    return success();
  std::string keyword;
  SMLoc loc = parser.getCurrentLocation();
  if (succeeded(parser.parseOptionalKeywordOrString(&keyword))) {
    std::optional<LockBlocking> blocking = symbolizeLockBlocking(keyword);
    if (!blocking)
      return parser.emitError(loc, "expected the lock's value");
    state.addAttribute("blocking",
                       parser.getBuilder().getI32IntegerAttr(static_cast<int>(*blocking)));
    return success();
  }
  return failure(parseI32ValueOrAttr(parser, state, "value") ||
                 (succeeded(parser.parseOptionalComma()) && parseBlocking(parser, state)));
}

ParseResult UseLockOp::parse(OpAsmParser &parser, OperationState &state) {
  return failure(parser.parseLParen() || parseHandle(parser, state) || parser.parseComma() ||
                 parseEnumAttr(parser, state, "action", symbolizeLockAction,
                               "an action: Acquire, AcquireGreaterEqual or Release") ||
                 parseLockTail(parser, state) || parser.parseRParen() ||
                 parseAttributes(parser, state));
}

void UseLockOp::print(OpAsmPrinter &printer) {
  printer << '(' << getLock() << ", " << stringifyLockAction(getAction()) << ", " << getValue();
  if (std::optional<LockBlocking> blocking = getBlocking())
    printer << ", " << stringifyLockBlocking(*blocking);
  printer << ')';
  printAttributes(printer, *this, {"action", "blocking"});
}

ParseResult RuntimeSequenceOp::parse(OpAsmParser &parser, OperationState &state) {
  parseOptionalName(parser, state);
  SmallVector<OpAsmParser::Argument> arguments;
  Region &body = *state.addRegion();
  if (parseArguments(parser, arguments) ||
      parser.parseOptionalAttrDictWithKeyword(state.attributes) ||
      parser.parseRegion(body, arguments))
    return failure();
  if (body.empty())
    body.emplaceBlock();
  return parseAttributes(parser, state);
}

void RuntimeSequenceOp::print(OpAsmPrinter &printer) {
  if (getSymName() != "sequence") {
    printer << ' ';
    printer.printSymbolName(getSymName());
  }
  printArguments(printer, getBody());
  printAttributes(printer, *this, {"sym_name"}, /*withKeyword=*/true);
  printer << ' ';
  printer.printRegion(getBody(), /*printEntryBlockArgs=*/false);
}

static StringRef resultPrefix(std::optional<TileKind> kind) {
  constexpr StringLiteral kPrefixes[] = {"tile", "mem_tile", "shim_noc_tile", "shim_pl_tile"};
  return kPrefixes[static_cast<int>(kind.value_or(TileKind::Core))];
}

void TileOp::getAsmResultNames(OpAsmSetValueNameFn setName) {
  nameAfterTile(*this, resultPrefix(kindOf(getResult())), setName);
}

void LogicalTileOp::getAsmResultNames(OpAsmSetValueNameFn setName) {
  setName(getResult(), ("logical_" + resultPrefix(getTileType())).str());
}

void BufferOp::getAsmResultNames(OpAsmSetValueNameFn setName) {
  if (std::optional<StringRef> name = getSymName())
    return setName(getResult(), *name);
  nameAfterTile(*this, "buffer", setName);
}

void ExternalBufferOp::getAsmResultNames(OpAsmSetValueNameFn setName) {
  if (std::optional<StringRef> name = getSymName())
    setName(getResult(), *name);
}

void LockOp::getAsmResultNames(OpAsmSetValueNameFn setName) {
  if (std::optional<StringRef> name = getSymName())
    return setName(getResult(), *name);
  nameAfterTile(*this, "lock", setName);
}

void CoreOp::getAsmResultNames(OpAsmSetValueNameFn setName) {
  nameAfterTile(*this, "core", setName);
}

} // namespace tessera::aie
