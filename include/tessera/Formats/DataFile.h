// The files that fill host buffers and save them: NumPy's .npy by extension, else raw bytes.
#pragma once

#include "llvm/ADT/ArrayRef.h"
#include "llvm/Support/Error.h"

#include <vector>

namespace tessera::host {

/// How NumPy reads a run of bytes.
struct ArrayType {
  std::string dtype = "|u1"; ///< Byte order, kind and size, such as "<i4".
  std::vector<int64_t> shape;

  uint64_t elementBytes() const;
  uint64_t sizeBytes() const;
  bool operator==(const ArrayType &) const = default;
};

struct DataFile {
  std::vector<uint8_t> bytes;
  std::optional<ArrayType> type; ///< Of a .npy file.
};

llvm::Expected<DataFile> readDataFile(llvm::StringRef path);

/// The content of a file named `path`. Bytes that do not fill `type` exactly become a flat array.
std::string encodeDataFile(llvm::StringRef path, llvm::ArrayRef<uint8_t> bytes, ArrayType type);

} // namespace tessera::host
