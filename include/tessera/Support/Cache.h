// A folder of files that are named after what they were made from.
#pragma once

#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/Support/BLAKE3.h"
#include "llvm/Support/Error.h"

#include <memory>
#include <optional>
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

/// An entry appears by a rename, whole or not at all, and carries a digest, so one that is damaged
/// counts as missing. Threads and processes need no lock: two that make the same entry at once make
/// the same bytes.
class Cache {
public:
  /// Creates the folder if need be. Without one: TESSERA_CACHE_DIR, else the user's cache folder.
  /// If anything is stored, the entries that were used longest ago go when the last copy of this
  /// object does, until the rest fit TESSERA_CACHE_SIZE.
  static llvm::Expected<Cache> open(llvm::StringRef folder = {});

  std::optional<std::string> find(const CacheKey &key) const;
  llvm::Error store(const CacheKey &key, llvm::StringRef content) const;
  llvm::Expected<std::string>
  findOrMake(const CacheKey &key, llvm::function_ref<llvm::Expected<std::string>()> make) const;

private:
  struct Folder;
  explicit Cache(std::shared_ptr<Folder> folder) : folder(std::move(folder)) {}
  std::shared_ptr<Folder> folder;
};

} // namespace tessera::host
