#include "Destination.h"

#include <filesystem>

namespace tessera {

/// As many as Linux follows.
constexpr int kMaxLinks = 40;

std::optional<std::string> fileBehind(llvm::StringRef path) {
  namespace stdfs = std::filesystem;
  std::error_code ignored;
  if (path.empty() || path == "-" || stdfs::is_other(path.str(), ignored))
    return std::nullopt;
  stdfs::path file = stdfs::absolute(path.str(), ignored);
  for (int link = 0; link < kMaxLinks; ++link) {
    if (const stdfs::path folder = stdfs::canonical(file.parent_path(), ignored); !folder.empty())
      file = folder / file.filename();
    // /dev/stdout leads here, to a file that the shell holds open.
    if (file.native().starts_with("/proc/"))
      return std::nullopt;
    if (!stdfs::is_symlink(file, ignored))
      return file.string();
    file = file.parent_path() / stdfs::read_symlink(file, ignored);
  }
  // Opening it reports the loop.
  return std::nullopt;
}

} // namespace tessera
