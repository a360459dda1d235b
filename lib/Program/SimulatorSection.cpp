#include "tessera/Program/SimulatorSection.h"

#include "tessera/Support/Error.h"

#include "llvm/Support/DataExtractor.h"
#include "llvm/Support/LEB128.h"

namespace tessera {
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
void visitFields(auto &visit, MaybeConst<host::BufferPlace> auto &place) {
  visit(place.owner, place.address);
}
void visitFields(auto &visit, MaybeConst<host::ObjectRing> auto &ring) {
  visit(ring.fifo, ring.acquiredLock, ring.releasedLock, ring.weight, ring.buffers);
}
void visitFields(auto &visit, MaybeConst<host::CoreBinding> auto &binding) {
  visit(binding.image, binding.buffers, binding.sites);
  if (visit.version >= 2)
    visit(binding.bufferNames, binding.rings);
}
void visitFields(auto &visit, MaybeConst<Program> auto &program) {
  visit(program.device, program.processorFeatures, program.warnings, program.images,
        program.placesByOutline, program.cores);
  if (visit.version >= 3)
    visit(program.hasUnwatchedCode);
}

/// Numbers are signed LEB128, and a string or a collection follows its length.
class PayloadWriter {
public:
  void operator()(const auto &...values) { (write(values), ...); }
  static constexpr uint32_t version = kSimulatorSectionVersion;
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
  void write(const Device *device) { write(device->name.str()); }
  void write(const CoreCode &code) { write(*std::get<HostCode>(code)); }
  void write(const std::map<uint32_t, DeviceImage> &images) {
    write(images.size());
    for (const auto &[id, image] : images)
      write(image.names);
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
  void read(const Device *&device) { device = Device::named(data.getBytes(cursor, number())); }
  void read(CoreCode &code) {
    host::CoreBinding binding;
    read(binding);
    code = std::make_shared<const host::CoreBinding>(std::move(binding));
  }
  void read(std::map<uint32_t, DeviceImage> &images) {
    for (uint64_t left = number(); left > 0 && cursor; --left)
      read(images[images.size() + 1].names);
  }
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

Payload writeSimulatorSection(const Program &program) {
  PayloadWriter writer;
  writer(program);
  return {kSimulatorSectionVersion, digestBefore(writer.bytes) + writer.bytes};
}

llvm::Expected<Program> readSimulatorSection(const Payload &section) {
  if (section.version < 1 || section.version > kSimulatorSectionVersion)
    return makeError("its simulator section has version {0}, but this Tessera reads 1 to {1}; "
                     "build it again",
                     section.version, kSimulatorSectionVersion);
  const llvm::StringRef body = llvm::StringRef(section.bytes).substr(sizeof(Uuid));
  Program program;
  bool isWhole = section.bytes.starts_with(digestBefore(body));
  if (isWhole) {
    PayloadReader reader(body, section.version);
    reader(program);
    isWhole = reader.readExactlyAll();
  }
  if (!isWhole)
    return makeError("its simulator section is cut off or corrupt; build it again");
  if (!program.device)
    return makeError("its simulator section names an unknown device; build it again");
  if (section.version < 3) {
    program.hasUnwatchedCode = !program.cores.empty();
    // These versions list their builder's features even where there is no code.
    if (program.cores.empty())
      program.processorFeatures.clear();
  }
  return program;
}

} // namespace tessera
