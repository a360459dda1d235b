#include "tessera/Formats/Container.h"

#include "Records.h"
#include "tessera/Support/Error.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/Support/BLAKE3.h"
#include "llvm/Support/Endian.h"
#include "llvm/Support/JSON.h"

using namespace llvm;

namespace tessera {

constexpr StringLiteral kVersionKey = "tessera.version";
constexpr StringLiteral kFlagsKey = "tessera.flags";
constexpr StringLiteral kPayloadMagic = "TESSERA-LOAD";

Uuid uuidOf(StringRef content) {
  Uuid uuid = BLAKE3::hash<sizeof(Uuid)>(arrayRefFromStringRef(content));
  uuid[6] = (uuid[6] & 0x0F) | 0x80; // The version.
  uuid[8] = (uuid[8] & 0x3F) | 0x80; // The variant.
  return uuid;
}

std::string formatUuid(const Uuid &uuid) {
  std::string text = toHex(uuid, /*LowerCase=*/true);
  for (size_t dash : {8, 13, 18, 23})
    text.insert(dash, "-");
  return text;
}

Expected<std::vector<uint32_t>> toWords(StringRef bytes, StringRef what) {
  if (bytes.size() % sizeof(uint32_t))
    return makeError("{0} has {1} bytes, which is not a whole number of 32-bit words; it is cut "
                     "off or not a binary for the device",
                     what, bytes.size());
  return RecordReader(bytes).array<uint32_t>(0, bytes.size() / sizeof(uint32_t));
}

std::string encodeProvenance(const Provenance &provenance) {
  auto entry = [](StringRef key, StringRef value) {
    return json::Object{{"key", key}, {"value", json::fixUTF8(value)}};
  };
  json::Array entries{entry(kVersionKey, provenance.version), entry(kFlagsKey, provenance.flags)};
  return formatv("{0}", json::Value(json::Object{{"key_values", std::move(entries)}}));
}

std::optional<Provenance> decodeProvenance(StringRef bytes) {
  // The parser recurses, and ours nests three deep.
  constexpr size_t kMaxBrackets = 256;
  if (bytes.count('[') + bytes.count('{') > kMaxBrackets)
    return std::nullopt;
  std::optional<json::Value> root = expectedToOptional(json::parse(bytes));
  const json::Object *object = root ? root->getAsObject() : nullptr;
  const json::Array *entries = object ? object->getArray("key_values") : nullptr;
  if (!entries)
    return std::nullopt;
  StringMap<std::string> values;
  for (const json::Value &entry : *entries)
    if (const json::Object *pair = entry.getAsObject())
      values[pair->getString("key").value_or("")] = pair->getString("value").value_or("");
  if (!values.contains(kVersionKey))
    return std::nullopt;
  return Provenance{values[kVersionKey], values[kFlagsKey]};
}

std::string encodePayload(const Payload &payload) {
  return (kPayloadMagic + bytesOfRecord(payload.version) + payload.bytes).str();
}

std::optional<Payload> decodePayload(StringRef bytes) {
  if (!bytes.consume_front(kPayloadMagic) || bytes.size() < sizeof(uint32_t))
    return std::nullopt;
  return Payload{support::endian::read32le(bytes.data()), bytes.drop_front(sizeof(uint32_t)).str()};
}

} // namespace tessera
