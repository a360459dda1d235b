#include "tessera/Sim/Names.h"

#include "tessera/Support/Error.h"

namespace json = llvm::json;

namespace tessera::sim {

constexpr llvm::StringLiteral kKindNames[] = {"core", "lock",       "buffer",     "s2mm",
                                              "mm2s", "descriptor", "packet_flow"};

const NamedPart *DesignNames::find(NamedPart::Kind kind, TileCoord tile, int index) const {
  for (const NamedPart &part : parts)
    if (part.kind == kind && part.tile == tile && part.index <= index &&
        index - part.index < std::max(part.bytes, 1))
      return &part;
  return nullptr;
}

static json::Value toJSON(const SourcePlace &place) {
  return json::Object{{"file", json::isUTF8(place.file) ? place.file : json::fixUTF8(place.file)},
                      {"line", place.line},
                      {"column", place.column}};
}

static json::Value toJSON(const NamedPart &part) {
  return json::Object{{"kind", kKindNames[static_cast<int>(part.kind)]},
                      {"col", part.tile.col},
                      {"row", part.tile.row},
                      {"index", part.index},
                      {"name", json::isUTF8(part.name) ? part.name : json::fixUTF8(part.name)},
                      {"place", part.place},
                      {"bytes", part.bytes}};
}

static bool fromJSON(const json::Value &value, SourcePlace &place, json::Path path) {
  json::ObjectMapper object(value, path);
  return object && object.map("file", place.file) && object.map("line", place.line) &&
         object.map("column", place.column);
}

static bool fromJSON(const json::Value &value, NamedPart::Kind &kind, json::Path path) {
  const auto *found = llvm::find(kKindNames, value.getAsString().value_or(""));
  if (found == std::end(kKindNames)) {
    path.report("unknown kind of part");
    return false;
  }
  kind = static_cast<NamedPart::Kind>(found - kKindNames);
  return true;
}

static bool fromJSON(const json::Value &value, NamedPart &part, json::Path path) {
  json::ObjectMapper object(value, path);
  return object && object.map("kind", part.kind) && object.map("col", part.tile.col) &&
         object.map("row", part.tile.row) && object.map("index", part.index) &&
         object.map("name", part.name) && object.map("place", part.place) &&
         object.map("bytes", part.bytes);
}

json::Value NameTable::toJson() const {
  return json::Object{
      {"version", kVersion}, {"parts", design.parts}, {"instructions", sequence.instructions}};
}

llvm::Expected<NameTable> NameTable::parse(llvm::StringRef text) {
  llvm::Expected<json::Value> value = json::parse(text);
  if (!value)
    return value.takeError();
  json::Path::Root root("the table of names");
  json::ObjectMapper object(*value, root);
  int version = 0;
  if (!object || !object.map("version", version))
    return root.getError();
  if (version != kVersion)
    return makeError("the table of names has version {0}, but only {1} can be read; compile the "
                     "design again",
                     version, kVersion);
  NameTable table;
  if (!object.map("parts", table.design.parts) ||
      !object.map("instructions", table.sequence.instructions))
    return root.getError();
  return table;
}

} // namespace tessera::sim
