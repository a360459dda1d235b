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

/// A standard stream, a pipe or a device has no size, and cannot be replaced by renaming.
static bool isStream(StringRef path) {
  sys::fs::file_status status;
  return path == "-" || (!sys::fs::status(path, status) && sys::fs::is_other(status));
}

/// A pipe tells its size only by ending, and may never end.
static ErrorOr<std::unique_ptr<MemoryBuffer>> readStream(StringRef path, uint64_t maxBytes) {
  sys::fs::file_t file = sys::fs::getStdinHandle();
  if (path != "-")
    if (Error error = sys::fs::openNativeFileForRead(path).moveInto(file))
      return errorToErrorCode(std::move(error));
  const scope_exit close([&] {
    if (path != "-")
      (void)sys::fs::closeFile(file);
  });
  std::string content;
  std::vector<char> chunk(size_t{1} << 16);
  for (size_t count = 1; count > 0; content.append(chunk.data(), count)) {
    if (Error error = sys::fs::readNativeFile(file, chunk).moveInto(count))
      return errorToErrorCode(std::move(error));
    if (content.size() + count > maxBytes)
      return std::make_error_code(std::errc::file_too_large);
  }
  return MemoryBuffer::getMemBufferCopy(content, path == "-" ? "<stdin>" : path);
}

Expected<std::unique_ptr<MemoryBuffer>> readFile(StringRef path, uint64_t maxBytes) {
  ErrorOr<std::unique_ptr<MemoryBuffer>> buffer = std::make_error_code(std::errc::file_too_large);
  if (uint64_t size = 0; isStream(path))
    buffer = readStream(path, maxBytes);
  else if (sys::fs::file_size(path, size) || size <= maxBytes)
    buffer = MemoryBuffer::getFile(path);
  if (buffer.getError() == std::errc::file_too_large)
    return makeError("cannot read '{0}': it is larger than the limit of {1} bytes", path, maxBytes);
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

template <typename Files>
static Error writeTogether(const Files &files) {
  SmallString<16> suffix;
  sys::fs::createUniquePath(".%%%%%%%%.tmp", suffix, /*MakeAbsolute=*/false);
  std::vector<std::pair<StringRef, std::string>> renames;
  scope_exit removeTemporaries([&] {
    for (const auto &[path, temporary] : renames) {
      (void)sys::fs::remove(temporary);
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
