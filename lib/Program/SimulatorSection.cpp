#include "tessera/Program/SimulatorPayload.h"

#include "tessera/Support/Error.h"
#include "tessera/Support/Files.h"

#include "llvm/Support/DataExtractor.h"
#include "llvm/Support/LEB128.h"
#include "llvm/Support/xxhash.h"
#include "llvm/TargetParser/Host.h"

namespace tessera::host {
namespace {

using SharedCode = std::shared_ptr<const std::string>;

template <typename T, typename Plain>
concept MaybeConst = std::same_as<std::remove_const_t<T>, Plain>;
template <typename T>
concept Number = std::integral<T> || std::is_enum_v<T>;

// One list of fields serves both the writer and the reader.

void visitFields(auto &visit, MaybeConst<TileCoord> auto &tile) { visit(tile.col, tile.row); }
void visitFields(auto &visit, MaybeConst<sim::SourcePlace> auto &place) {
  visit(place.file, place.line, place.column);
}
void visitFields(auto &visit, MaybeConst<sim::NamedPart> auto &part) {
  visit(part.kind, part.tile, part.index, part.name, part.place, part.bytes);
  if (visit.version >= 2)
    visit(part.fifo, part.countsFree);
}
void visitFields(auto &visit, MaybeConst<sim::LockRef> auto &lock) { visit(lock.tile, lock.id); }
void visitFields(auto &visit, MaybeConst<sim::CoreBody> auto &body) {
  visit(body.acquired, body.released, body.readsStream, body.writesStream, body.readsCascade,
        body.writesCascade, body.callsFunctions);
}
void visitFields(auto &visit, MaybeConst<sim::DesignNames> auto &names) {
  visit(names.parts);
  if (visit.version >= 2)
    visit(names.bodies);
}
void visitFields(auto &visit, MaybeConst<StoredWarning> auto &warning) {
  visit(warning.text);
  if (visit.version >= 2)
    visit(warning.name, warning.notes);
}
void visitFields(auto &visit, MaybeConst<sim::SequenceNames> auto &names) {
  visit(names.instructions);
}
void visitFields(auto &visit, MaybeConst<BufferPlace> auto &place) {
  visit(place.owner, place.address);
}
void visitFields(auto &visit, MaybeConst<ObjectRing> auto &ring) {
  visit(ring.fifo, ring.acquiredLock, ring.releasedLock, ring.weight, ring.buffers);
}
void visitFields(auto &visit, MaybeConst<CoreBinding> auto &binding) {
  visit(binding.image, binding.buffers, binding.sites);
  if (visit.version >= 2)
    visit(binding.bufferNames, binding.rings);
}
void visitFields(auto &visit, MaybeConst<SimulatorPayload> auto &payload) {
  visit(payload.device, payload.processorFeatures, payload.warnings, payload.designs,
        payload.sequences, payload.programs);
}

/// Numbers are signed LEB128, and a string or a collection follows its length.
class PayloadWriter {
public:
  void operator()(const auto &...values) { (write(values), ...); }
  static constexpr uint32_t version = SimulatorPayload::kVersion;
  std::string bytes;

private:
  template <typename T>
  void write(const T &value) {
    if constexpr (Number<T>)
      llvm::encodeSLEB128(static_cast<int64_t>(value), os);
    else
      visitFields(*this, value);
  }
  void write(const std::string &text) {
    write(text.size());
    os << text;
  }
  void write(const SharedCode &code) {
    const auto [entry, isNew] = codeNumbers.try_emplace(*code, codeNumbers.size());
    write(entry->second);
    if (isNew)
      write(*code);
  }
  template <typename T>
  void write(const std::vector<T> &items) {
    write(items.size());
    for (const T &item : items)
      write(item);
  }
  template <typename Key, typename T, typename Less>
  void write(const std::map<Key, T, Less> &items) {
    write(items.size());
    for (const auto &[key, item] : items)
      (*this)(key, item);
  }

  llvm::raw_string_ostream os{bytes};
  llvm::DenseMap<llvm::StringRef, size_t> codeNumbers;
};

class PayloadReader {
public:
  PayloadReader(llvm::StringRef bytes, uint32_t version)
      : version(version), data(bytes, /*IsLittleEndian=*/true, 0) {}

  void operator()(auto &...values) { (read(values), ...); }
  bool readExactlyAll() { return !llvm::errorToBool(cursor.takeError()) && data.eof(cursor); }

  const uint32_t version;

private:
  uint64_t number() { return data.getSLEB128(cursor); }

  template <typename T>
  void read(T &value) {
    if constexpr (Number<T>)
      value = static_cast<T>(number());
    else
      visitFields(*this, value);
  }
  void read(std::string &text) { text = data.getBytes(cursor, number()); }
  void read(SharedCode &code) {
    if (const uint64_t known = number(); known < codes.size())
      code = codes[known];
    else
      code = codes.emplace_back(std::make_shared<std::string>(data.getBytes(cursor, number())));
  }
  template <typename T>
  void read(std::vector<T> &items) {
    for (uint64_t left = number(); left > 0 && cursor; --left)
      read(items.emplace_back());
  }
  template <typename Key, typename T, typename Less>
  void read(std::map<Key, T, Less> &items) {
    for (uint64_t left = number(); left > 0 && cursor; --left) {
      Key key;
      read(key);
      read(items[key]);
    }
  }

  llvm::DataExtractor data;
  llvm::DataExtractor::Cursor cursor{0};
  std::vector<SharedCode> codes;
};

/// Damaged code would crash the process that loads it, so a digest goes in front.
std::string digestBefore(llvm::StringRef body) {
  const Uuid digest = uuidOf(body);
  return {digest.begin(), digest.end()};
}

} // namespace

Payload encodePayload(const SimulatorPayload &payload) {
  PayloadWriter writer;
  writer(payload);
  return {SimulatorPayload::kVersion, digestBefore(writer.bytes) + writer.bytes};
}

llvm::Expected<SimulatorPayload> decodePayload(const Payload &payload) {
  if (payload.version < 1 || payload.version > SimulatorPayload::kVersion)
    return makeError("its simulator section has version {0}, but this Tessera reads 1 to {1}; "
                     "build it again",
                     payload.version, SimulatorPayload::kVersion);
  const llvm::StringRef body = llvm::StringRef(payload.bytes).substr(sizeof(Uuid));
  SimulatorPayload result;
  if (payload.bytes.starts_with(digestBefore(body))) {
    PayloadReader reader(body, payload.version);
    reader(result);
    if (reader.readExactlyAll())
      return result;
  }
  return makeError("its simulator section is cut off or corrupt; build it again");
}

uint64_t outlineOf(const InstructionStream &stream) {
  std::vector<uint32_t> words;
  for (const Instruction &instruction : stream.instructions) {
    words.push_back(instruction.index());
    std::visit(
        [&](const auto &op) {
          if constexpr (requires { requires std::same_as<decltype(op.address), uint32_t>; })
            words.push_back(op.address);
        },
        instruction);
  }
  return llvm::xxh3_64bits(bytesOf(words));
}

std::vector<std::string> hostProcessorFeatures() {
  std::vector<std::string> features;
  for (const auto &feature : llvm::sys::getHostCPUFeatures())
    if (feature.second)
      features.push_back(feature.first().str());
  llvm::sort(features);
  return features;
}

} // namespace tessera::host
