// Fixed-size records in and out of a container's bytes.
#pragma once

#include "tessera/Formats/Container.h"

#include "llvm/ADT/ArrayRef.h"
#include "llvm/Support/MathExtras.h"

#include <cstring>

namespace tessera {

template <typename Record>
llvm::StringRef bytesOfRecords(llvm::ArrayRef<Record> records) {
  static_assert(std::has_unique_object_representations_v<Record>, "padding would be undefined");
  return {reinterpret_cast<const char *>(records.data()), records.size() * sizeof(Record)};
}

template <typename Record>
llvm::StringRef bytesOfRecord(const Record &record) {
  return bytesOfRecords(llvm::ArrayRef(&record, 1));
}

inline void padTo(std::string &bytes, size_t alignment) {
  bytes.resize(llvm::alignTo(bytes.size(), alignment));
}

/// Appends at the next multiple of `alignment`, and returns that offset.
inline uint32_t appendAligned(std::string &bytes, llvm::StringRef more, size_t alignment) {
  padTo(bytes, alignment);
  size_t offset = bytes.size();
  bytes += more;
  return offset;
}

template <typename Record>
void overwrite(std::string &bytes, size_t offset, const Record &record) {
  bytes.replace(offset, sizeof(Record), bytesOfRecord(record));
}

/// A name field that is filled up with zeros. The last is kept.
template <size_t Size>
std::array<char, Size> fixedName(llvm::StringRef name) {
  std::array<char, Size> field{};
  llvm::copy(name.take_front(Size - 1), field.begin());
  return field;
}

/// A read out of bounds gives an empty result and marks the reader, so callers check once.
class RecordReader {
public:
  explicit RecordReader(llvm::StringRef bytes) : bytes(bytes), unread(bytes.size()) {}

  llvm::StringRef slice(uint64_t offset, uint64_t size) {
    // Nothing is read twice, which bounds the work that offsets pointing at each other can cause.
    broken |= offset > bytes.size() || size > bytes.size() - offset || size > unread;
    if (broken)
      return "";
    unread -= size;
    return bytes.substr(offset, size);
  }

  template <typename Record>
  std::vector<Record> array(uint64_t offset, uint32_t count) {
    llvm::StringRef source = slice(offset, uint64_t{count} * sizeof(Record));
    std::vector<Record> records(source.size() / sizeof(Record));
    llvm::copy(source, reinterpret_cast<char *>(records.data()));
    return records;
  }

  template <typename Record>
  Record at(uint64_t offset) {
    std::vector<Record> one = array<Record>(offset, 1);
    return one.empty() ? Record{} : one.front();
  }

  llvm::StringRef string(uint64_t offset) { return slice(offset, bytes.substr(offset).find('\0')); }

  bool isBroken() const { return broken; }

private:
  llvm::StringRef bytes;
  uint64_t unread;
  bool broken = false;
};

/// JSON in the shape of an xclbin's key-value section.
std::string encodeProvenance(const Provenance &provenance);
/// Nothing if the keys are not ours.
std::optional<Provenance> decodeProvenance(llvm::StringRef bytes);

std::string encodePayload(const Payload &payload);
/// Nothing if the bytes are someone else's.
std::optional<Payload> decodePayload(llvm::StringRef bytes);

} // namespace tessera
