#include "tessera/Host/Cache.h"

#include "tessera/Support/Error.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FileUtilities.h"
#include "llvm/Support/Path.h"

#include <cstdlib>

namespace tessera::host {
namespace fs = llvm::sys::fs;

static llvm::Error unusable(llvm::StringRef folder, std::error_code error) {
  return makeError("cannot write to the cache folder '{0}': {1}; set TESSERA_CACHE_DIR to another",
                   folder, error.message());
}

CacheKey &CacheKey::add(llvm::StringRef part) {
  // The length keeps ("ab", "c") apart from ("a", "bc").
  hasher.update(std::to_string(part.size()) + ":");
  hasher.update(part);
  return *this;
}

std::string CacheKey::hex() const {
  return llvm::toHex(llvm::BLAKE3(hasher).final<20>(), /*LowerCase=*/true);
}

llvm::Expected<Cache> Cache::open(llvm::StringRef folder) {
  llvm::SmallString<128> path(folder.empty() ? std::getenv("TESSERA_CACHE_DIR") : folder);
  if (path.empty()) {
    if (!llvm::sys::path::cache_directory(path))
      return makeError("there is no home folder to keep compiled code in; set TESSERA_CACHE_DIR");
    llvm::sys::path::append(path, "tessera");
  }
  std::error_code error = fs::make_absolute(path);
  if (!error)
    error = fs::create_directories(path, /*IgnoreExisting=*/true, fs::owner_all);
  if (error)
    return unusable(path, error);
  return Cache(path.str().str());
}

std::string Cache::pathOf(const CacheKey &key, llvm::StringRef extension) const {
  return folder + "/" + key.hex() + extension.str();
}

llvm::Expected<std::string>
Cache::findOrMake(const CacheKey &key, llvm::StringRef extension,
                  llvm::function_ref<llvm::Error(llvm::StringRef)> make) const {
  std::string path = pathOf(key, extension);
  if (fs::exists(path))
    return path;
  llvm::SmallString<128> draft;
  // The pattern is only the suffix, since the folder's own name may hold a percent sign.
  fs::createUniquePath(".%%%%%%%%%%%%.tmp", draft, /*MakeAbsolute=*/false);
  draft.insert(draft.begin(), path.begin(), path.end());
  if (std::error_code error = fs::access(folder, fs::AccessMode::Write))
    return unusable(folder, error);
  llvm::FileRemover remover(draft);
  if (llvm::Error error = make(draft))
    return error;
  if (std::error_code error = fs::rename(draft, path))
    return unusable(folder, error);
  return path;
}

} // namespace tessera::host
