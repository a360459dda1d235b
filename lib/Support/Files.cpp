#include "tessera/Support/Files.h"

#include "tessera/Support/Error.h"

#include "llvm/ADT/ScopeExit.h"
#include "llvm/ADT/SmallString.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Signals.h"

#include <array>
#include <bit>

using namespace llvm;

namespace tessera {

static_assert(std::endian::native == std::endian::little, "words are stored as they lie in memory");

Expected<std::unique_ptr<MemoryBuffer>> readFile(StringRef path) {
  auto buffer = MemoryBuffer::getFileOrSTDIN(path);
  if (!buffer)
    return makeError("cannot read '{0}': {1}", path, buffer.getError().message());
  return std::move(*buffer);
}

Expected<std::vector<uint32_t>> readWordFile(StringRef path) {
  auto buffer = readFile(path);
  if (!buffer)
    return buffer.takeError();
  StringRef bytes = (*buffer)->getBuffer();
  if (bytes.size() % sizeof(uint32_t))
    return makeError("'{0}' has {1} bytes, which is not a whole number of 32-bit words; it is cut "
                     "off or not a binary for the device",
                     path, bytes.size());
  std::vector<uint32_t> words(bytes.size() / sizeof(uint32_t));
  llvm::copy(bytes, reinterpret_cast<char *>(words.data()));
  return words;
}

static Error cannotWrite(StringRef path, const std::error_code &cause) {
  return makeError("cannot write '{0}': {1}", path, cause.message());
}

static std::error_code writeInPlace(StringRef path, StringRef content) {
  std::error_code problem;
  raw_fd_ostream os(path, problem);
  if (problem)
    return problem;
  os << content;
  os.flush();
  problem = os.error();
  os.clear_error();
  return problem;
}

/// Standard output, a pipe or a device cannot be replaced by renaming.
static bool isStream(StringRef path) {
  sys::fs::file_status status;
  return path == "-" || (!sys::fs::status(path, status) && sys::fs::is_other(status));
}

template <typename Files>
static Error writeTogether(const Files &files) {
  SmallString<16> suffix;
  sys::fs::createUniquePath(".%%%%%%%%.tmp", suffix, /*MakeAbsolute=*/false);
  std::vector<std::pair<StringRef, std::string>> renames;
  scope_exit removeTemporaries([&] {
    for (const auto &[path, temporary] : renames) {
      sys::fs::remove(temporary);
      sys::DontRemoveFileOnSignal(temporary);
    }
  });
  for (const auto &[path, content] : files) {
    if (sys::fs::is_directory(path))
      return cannotWrite(path, std::make_error_code(std::errc::is_a_directory));
    std::string target(path);
    if (!isStream(path)) {
      target += suffix;
      sys::RemoveFileOnSignal(target);
      renames.emplace_back(path, target);
    }
    if (std::error_code problem = writeInPlace(target, content))
      return cannotWrite(path, problem);
  }
  for (const auto &[path, temporary] : renames)
    if (std::error_code problem = sys::fs::rename(temporary, path))
      return cannotWrite(path, problem);
  return Error::success();
}

Error writeFile(StringRef path, StringRef content) {
  return writeTogether(std::array{std::pair(path, content)});
}

void OutputFiles::add(std::string path, std::string content) {
  files.emplace_back(std::move(path), std::move(content));
}

Error OutputFiles::commit() const { return writeTogether(files); }

} // namespace tessera
