// A folder of files that are named after what they were made from.
#pragma once

#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/Support/BLAKE3.h"
#include "llvm/Support/Error.h"

#include <string>

namespace tessera::host {

/// A digest of a list of strings.
class CacheKey {
public:
  CacheKey &add(llvm::StringRef part);
  std::string hex() const;

private:
  llvm::BLAKE3 hasher;
};

/// An entry appears by a rename, whole or not at all. Threads and processes need no lock: two that
/// make the same entry at once make the same bytes.
class Cache {
public:
  /// Creates the folder if need be. Without one: TESSERA_CACHE_DIR, else the user's cache folder.
  static llvm::Expected<Cache> open(llvm::StringRef folder = {});

  std::string pathOf(const CacheKey &key, llvm::StringRef extension) const;
  /// Returns the entry's path. If it is missing, `make` first writes it under the path it is given.
  llvm::Expected<std::string>
  findOrMake(const CacheKey &key, llvm::StringRef extension,
             llvm::function_ref<llvm::Error(llvm::StringRef)> make) const;

private:
  explicit Cache(std::string folder) : folder(std::move(folder)) {}
  std::string folder;
};

} // namespace tessera::host
