#include "tessera/Support/Files.h"

#include "Destination.h"
#include "tessera/Support/Error.h"
#include "tessera/Support/StreamedFiles.h"

#include "llvm/ADT/ScopeExit.h"
#include "llvm/ADT/SmallString.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Signals.h"

#include <atomic>
#include <bit>

using namespace llvm;

namespace tessera {

static_assert(std::endian::native == std::endian::little, "words are stored as they lie in memory");

static Error cannotRead(StringRef path, const std::error_code &cause) {
  return makeError("cannot read '{0}': {1}", path, cause.message());
}

Error readInPieces(StringRef path, function_ref<Error(StringRef)> take) {
  sys::fs::file_t file = sys::fs::getStdinHandle();
  if (path != "-")
    if (Error error = sys::fs::openNativeFileForRead(path).moveInto(file))
      return cannotRead(path, errorToErrorCode(std::move(error)));
  const scope_exit close([&] {
    if (path != "-")
      (void)sys::fs::closeFile(file);
  });
  std::vector<char> piece(size_t{1} << 16);
  while (true) {
    Expected<size_t> count = sys::fs::readNativeFile(file, piece);
    if (!count)
      return cannotRead(path, errorToErrorCode(count.takeError()));
    if (*count == 0)
      return Error::success();
    if (Error error = take({piece.data(), *count}))
      return error;
  }
}

Expected<std::unique_ptr<MemoryBuffer>> readFile(StringRef path, uint64_t maxBytes) {
  const auto tooLarge = [&] {
    return makeError("cannot read '{0}': it is larger than the limit of {1} bytes", path, maxBytes);
  };
  sys::fs::file_status status;
  if (path != "-" && (sys::fs::status(path, status) || !sys::fs::is_other(status))) {
    if (status.getSize() > maxBytes)
      return tooLarge();
    auto buffer = MemoryBuffer::getFile(path);
    if (!buffer)
      return cannotRead(path, buffer.getError());
    return std::move(*buffer);
  }
  // A pipe tells its size only by ending, and may never end.
  std::string content;
  if (Error error = readInPieces(path, [&](StringRef piece) -> Error {
        content += piece;
        return content.size() > maxBytes ? tooLarge() : Error::success();
      }))
    return error;
  return MemoryBuffer::getMemBufferCopy(content, path == "-" ? "<stdin>" : path);
}

static Error cannotWrite(StringRef path, const std::error_code &cause) {
  return makeError("cannot write '{0}': {1}", path, cause.message());
}

static std::atomic<bool> draftsHeedSignals = false;

void removeDraftsOnSignals() { draftsHeedSignals = true; }

namespace {

/// Files under temporary names, which take their places together or vanish.
class Drafts {
public:
  Drafts() = default;
  Drafts(const Drafts &) = delete;
  Drafts &operator=(const Drafts &) = delete;
  ~Drafts() {
    for (const Draft &draft : drafts) {
      (void)sys::fs::remove(draft.temporary);
      sys::DontRemoveFileOnSignal(draft.temporary);
    }
  }

  Error add(StringRef path, function_ref<Error(raw_ostream &)> write) {
    const std::optional<std::string> file = fileBehind(path);
    std::string target = path.str();
    sys::fs::file_status earlier;
    if (file) {
      if (!sys::fs::status(*file, earlier) && sys::fs::is_directory(earlier))
        return cannotWrite(path, std::make_error_code(std::errc::is_a_directory));
      // A rename would not ask.
      if (sys::fs::exists(earlier))
        if (const std::error_code problem = sys::fs::access(*file, sys::fs::AccessMode::Write))
          return cannotWrite(path, problem);
      SmallString<16> suffix;
      sys::fs::createUniquePath(".%%%%%%%%.tmp", suffix, /*MakeAbsolute=*/false);
      target = *file + suffix.c_str();
      if (draftsHeedSignals)
        sys::RemoveFileOnSignal(target);
      drafts.push_back({path.str(), *file, target});
    }
    std::error_code problem;
    raw_fd_ostream os(target, problem, sys::fs::OF_Append);
    if (problem)
      return cannotWrite(path, problem);
    if (sys::fs::exists(earlier))
      (void)sys::fs::setPermissions(target, earlier.permissions() & sys::fs::all_all);
    Error error = write(os);
    os.flush();
    problem = os.error();
    os.clear_error();
    return error || !problem ? std::move(error) : cannotWrite(path, problem);
  }

  Error add(StringRef path, StringRef content) {
    return add(path, [&](raw_ostream &os) {
      os << content;
      return Error::success();
    });
  }

  Error commit() const {
    for (const Draft &draft : drafts)
      if (const std::error_code problem = sys::fs::rename(draft.temporary, draft.file))
        return cannotWrite(draft.path, problem);
    return Error::success();
  }

private:
  struct Draft {
    std::string path; ///< As the user gave it.
    std::string file;
    std::string temporary;
  };
  std::vector<Draft> drafts;
};

} // namespace

Error writeFile(StringRef path, StringRef content) {
  Drafts drafts;
  Error error = drafts.add(path, content);
  return error ? std::move(error) : drafts.commit();
}

Error writeInPieces(StringRef path, function_ref<Error(raw_ostream &)> write) {
  Drafts drafts;
  Error error = drafts.add(path, write);
  return error ? std::move(error) : drafts.commit();
}

void OutputFiles::add(std::string path, std::string content) {
  files.emplace_back(std::move(path), std::move(content));
}

Error OutputFiles::commit() const {
  Drafts drafts;
  for (const auto &[path, content] : files)
    if (Error error = drafts.add(path, StringRef(content)))
      return error;
  return drafts.commit();
}

} // namespace tessera
