#include "tessera/Dialect/Attributes.h"

#include "Syntax/Syntax.h"
#include "TraceEvents.h"

#include "mlir/IR/Builders.h"
#include "mlir/IR/DialectImplementation.h"
#include "llvm/ADT/TypeSwitch.h"

#include "tessera/Dialect/Enums.cpp.inc"

#define GET_ATTRDEF_CLASSES
#include "tessera/Dialect/Attributes.cpp.inc"

using namespace mlir;

namespace tessera::aie {
namespace {

struct Field {
  StringRef key;
  std::optional<int64_t> value;
};

/// Parses `<key = 1, other = 2>`, in any order and with any left out.
ParseResult parseFields(AsmParser &parser, MutableArrayRef<Field> fields) {
  return parser.parseCommaSeparatedList(AsmParser::Delimiter::LessGreater, [&]() -> ParseResult {
    SMLoc loc = parser.getCurrentLocation();
    StringRef key;
    int32_t value = 0;
    if (parser.parseKeyword(&key) || parser.parseEqual() || parser.parseInteger(value))
      return failure();
    Field *field = llvm::find_if(fields, [&](const Field &field) { return field.key == key; });
    if (field == fields.end())
      return parser.emitError(loc)
             << "unknown field '" << key << "'; the fields are "
             << llvm::join(llvm::map_range(fields, [](const Field &f) { return f.key; }), ", ");
    if (field->value)
      return parser.emitError(loc) << "field '" << key << "' is given twice";
    field->value = value;
    return success();
  });
}

} // namespace

Attribute PacketInfoAttr::parse(AsmParser &parser, Type) {
  Field fields[] = {{"pkt_type"}, {"pkt_id"}};
  if (parseFields(parser, fields))
    return {};
  return get(parser.getContext(), static_cast<int>(fields[0].value.value_or(0)),
             std::optional<int>(fields[1].value));
}

void PacketInfoAttr::print(AsmPrinter &printer) const {
  printer << "<pkt_type = " << getPktType();
  if (std::optional<int> id = getPktId())
    printer << ", pkt_id = " << *id;
  printer << '>';
}

Attribute BdIterationAttr::parse(AsmParser &parser, Type) {
  SMLoc loc = parser.getCurrentLocation();
  Field fields[] = {{"size"}, {"stride"}, {"current"}};
  if (parseFields(parser, fields))
    return {};
  auto [size, stride, current] = fields;
  if (!size.value || !stride.value) {
    parser.emitError(loc, "an iteration needs a size and a stride");
    return {};
  }
  return get(parser.getContext(), *size.value, *stride.value, current.value.value_or(0));
}

void BdIterationAttr::print(AsmPrinter &printer) const {
  printer << "<size = " << getSize() << ", stride = " << getStride()
          << ", current = " << getCurrent() << '>';
}

Attribute TraceEventAttr::parse(AsmParser &parser, Type) {
  TraceEventAttr event;
  if (parser.parseLess() || parseEventName(parser, event) || parser.parseGreater())
    return {};
  return event;
}

void TraceEventAttr::print(AsmPrinter &printer) const {
  printer << '<';
  printer.printString(getSpelling());
  printer << '>';
}

StringRef TraceEventAttr::getName() const {
  return getSpelling().contains("::") ? getSpelling().split("::").second : getSpelling();
}

StringRef TraceEventAttr::getQualifier() const {
  return getSpelling().contains("::") ? getSpelling().split("::").first : "";
}

Attribute TransportAttr::parse(AsmParser &parser, Type) {
  FifoTransport kind{};
  PacketInfoAttr packet;
  if (parser.parseLess() || parseEnum(parser, kind, symbolizeFifoTransport, "a transport"))
    return {};
  if (succeeded(parser.parseOptionalComma()) &&
      (parser.parseKeyword("packet") || parser.parseEqual() ||
       parser.parseCustomAttributeWithFallback(packet)))
    return {};
  return parser.parseGreater() ? Attribute() : get(parser.getContext(), kind, packet);
}

void TransportAttr::print(AsmPrinter &printer) const {
  printer << '<' << stringifyFifoTransport(getKind());
  if (getPacket())
    printer << ", packet = " << getPacket();
  printer << '>';
}

Attribute EndPortAttr::parse(AsmParser &parser, Type) {
  Port port;
  if (parser.parseLess() || parseEnum(parser, port.bundle, symbolizeBundle, "a bundle") ||
      parser.parseColon() || parser.parseInteger(port.channel) || parser.parseGreater())
    return {};
  return get(parser.getContext(), port.bundle, port.channel);
}

void EndPortAttr::print(AsmPrinter &printer) const {
  printer << '<' << stringifyBundle(getBundle()) << " : " << getChannel() << '>';
}

} // namespace tessera::aie

#define GET_TYPEDEF_CLASSES
#include "tessera/Dialect/AieTypes.cpp.inc"

void tessera::aie::AieDialect::addAttributesAndTypes() {
  addAttributes<
#define GET_ATTRDEF_LIST
#include "tessera/Dialect/Attributes.cpp.inc"
      >();
  addTypes<ObjectFifoType, ObjectFifoSubviewType>();
}
