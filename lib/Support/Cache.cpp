#include "tessera/Support/Cache.h"

#include "tessera/Support/Error.h"
#include "tessera/Support/Files.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/CachePruning.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

#include <atomic>
#include <cstdlib>
#include <fcntl.h>
#include <sys/stat.h>

namespace tessera::host {
namespace fs = llvm::sys::fs;

constexpr llvm::StringLiteral kDefaultSize = "1g";

struct Cache::Folder {
  std::string path;
  llvm::CachePruningPolicy policy;
  std::atomic<bool> hasGrown = false;

  ~Folder() {
    if (hasGrown)
      llvm::pruneCache(path, policy);
  }
  /// LLVM prunes only files with this prefix, so any others in the folder are safe.
  std::string pathOf(const CacheKey &key) const { return path + "/llvmcache-" + key.hex(); }
};

static llvm::Expected<llvm::CachePruningPolicy> policyFromEnvironment() {
  const llvm::StringRef given(std::getenv("TESSERA_CACHE_SIZE"));
  auto policy = llvm::expectedToOptional(
      llvm::parseCachePruningPolicy("prune_interval=0s:prune_after=0s:cache_size_bytes=" +
                                    (given.empty() ? kDefaultSize.str() : given.str())));
  if (!policy || policy->MaxSizeBytes == 0)
    return makeError("TESSERA_CACHE_SIZE is '{0}'; give a size above zero, such as 500m or 4g",
                     given);
  return *policy;
}

/// The key is part of it, so that an entry under another's name is damaged too.
static std::string sealOf(CacheKey key, llvm::StringRef content) { return key.add(content).hex(); }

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
    return makeError(
        "cannot write to the cache folder '{0}': {1}; set TESSERA_CACHE_DIR to another", path,
        error.message());
  auto opened = std::make_shared<Folder>();
  opened->path = path.str();
  if (llvm::Error problem = policyFromEnvironment().moveInto(opened->policy))
    return problem;
  return Cache(std::move(opened));
}

std::optional<std::string> Cache::find(const CacheKey &key) const {
  const std::string path = folder->pathOf(key);
  const auto entry = llvm::MemoryBuffer::getFile(path);
  if (!entry)
    return std::nullopt;
  const auto [seal, content] = (*entry)->getBuffer().split('\n');
  if (seal != sealOf(key, content))
    return std::nullopt;
  // Pruning goes by the time of access, which most file systems do not keep up to date.
  utimensat(AT_FDCWD, path.c_str(), nullptr, 0);
  return content.str();
}

llvm::Error Cache::store(const CacheKey &key, llvm::StringRef content) const {
  folder->hasGrown = true;
  if (llvm::Error error =
          writeFile(folder->pathOf(key), sealOf(key, content) + "\n" + content.str()))
    return makeError("{0}; make room, or set TESSERA_CACHE_DIR to another cache folder",
                     llvm::toString(std::move(error)));
  return llvm::Error::success();
}

llvm::Expected<std::string>
Cache::findOrMake(const CacheKey &key,
                  llvm::function_ref<llvm::Expected<std::string>()> make) const {
  if (std::optional<std::string> found = find(key))
    return std::move(*found);
  llvm::Expected<std::string> made = make();
  if (made)
    if (llvm::Error error = store(key, *made))
      return error;
  return made;
}

} // namespace tessera::host
