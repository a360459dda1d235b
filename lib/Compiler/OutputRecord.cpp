#include "OutputRecord.h"

#include "tessera/Support/Files.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/xxhash.h"

#include <filesystem>

namespace tessera {
namespace {
namespace stdfs = std::filesystem;

/// Each further line has a digest, a series and a path.
constexpr llvm::StringLiteral kRecordHeading = "Tessera's outputs, version 1\n";

std::string recordDigestOf(llvm::StringRef bytes) {
  return llvm::utohexstr(llvm::xxh3_64bits(bytes), /*LowerCase=*/true, /*Width=*/16);
}

stdfs::path realFolderOf(const stdfs::path &file) {
  std::error_code ignored;
  return stdfs::weakly_canonical(stdfs::absolute(file, ignored).parent_path(), ignored);
}

} // namespace

OutputRecord::OutputRecord(llvm::StringRef path) : path(path) {
  const auto file = llvm::expectedToOptional(readFile(path));
  llvm::StringRef text = file ? (*file)->getBuffer() : "";
  found = text.consume_front(kRecordHeading);
  for (const llvm::StringRef line : llvm::split(found ? text : "", '\n')) {
    const auto [digest, rest] = line.split(' ');
    if (const auto [series, name] = rest.split(' '); !name.empty())
      entries[name.str()] = {digest.str(), series.str()};
  }
}

void OutputRecord::add(llvm::StringRef file, llvm::StringRef content, llvm::StringRef series) {
  const stdfs::path given(file.str());
  const std::string name =
      (realFolderOf(given) / given.filename()).lexically_relative(realFolderOf(path));
  if (name.find('\n') == std::string::npos)
    entries[name] = {recordDigestOf(content), recordDigestOf(series), /*isNew=*/true};
}

std::vector<std::string> OutputRecord::removeOutdated(std::optional<llvm::StringRef> series,
                                                      const InputFiles &inputs) {
  std::vector<std::string> remaining;
  std::erase_if(entries, [&](const auto &named) {
    const auto &[name, entry] = named;
    const stdfs::path file = stdfs::path(path).parent_path() / name;
    std::error_code ignored;
    const stdfs::file_status status = stdfs::symlink_status(file, ignored);
    if (entry.isNew || !stdfs::exists(status))
      return !entry.isNew;
    // What a build reads belongs to the user from then on.
    if (inputs.contains(file.string()))
      return true;
    if ((!series || recordDigestOf(*series) == entry.series) && stdfs::is_regular_file(status)) {
      const auto content = llvm::expectedToOptional(readFile(file.string()));
      if (content && recordDigestOf((*content)->getBuffer()) == entry.digest &&
          stdfs::remove(file, ignored))
        return true;
    }
    remaining.push_back(file.string());
    return false;
  });
  return remaining;
}

llvm::Error OutputRecord::save() const {
  std::string text = kRecordHeading.str();
  for (const auto &[name, entry] : entries)
    text += entry.digest + " " + entry.series + " " + name + "\n";
  std::error_code ignored;
  stdfs::create_directories(stdfs::path(path).parent_path(), ignored);
  return writeFile(path, text);
}

} // namespace tessera
