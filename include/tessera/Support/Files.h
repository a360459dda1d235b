// Reading and writing whole files. Errors name the path.
#pragma once

#include "llvm/ADT/ArrayRef.h"
#include "llvm/Support/Error.h"
#include "llvm/Support/MemoryBuffer.h"

#include <vector>

namespace tessera {

constexpr uint64_t kMaxFileBytes = uint64_t{1} << 32;
constexpr uint64_t kMaxDesignBytes = uint64_t{1} << 28;

/// "-" is standard input.
llvm::Expected<std::unique_ptr<llvm::MemoryBuffer>> readFile(llvm::StringRef path,
                                                             uint64_t maxBytes = kMaxFileBytes);

/// Replaces the file atomically. "-" is standard output.
llvm::Error writeFile(llvm::StringRef path, llvm::StringRef content);

inline llvm::StringRef bytesOf(llvm::ArrayRef<uint32_t> words) {
  return {reinterpret_cast<const char *>(words.data()), words.size() * sizeof(uint32_t)};
}

/// Files that appear together or not at all.
class OutputFiles {
public:
  void add(std::string path, std::string content);
  /// Writes each file under a temporary name, and renames them once all are written.
  llvm::Error commit() const;

private:
  std::vector<std::pair<std::string, std::string>> files;
};

} // namespace tessera
