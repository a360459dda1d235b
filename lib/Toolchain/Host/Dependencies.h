// All that a compilation read or looked for, so that the cache can tell without the preprocessor
// whether it would go the same way again.
#pragma once

#include "Clang.h"
#include "tessera/Support/Cache.h"

#include <set>

namespace tessera::host {

struct Dependencies {
  std::set<std::string> read;
  /// Where a new file would hide one that was read, or change what __has_include says.
  std::set<std::string> sought;
  /// False if the result depends on more: the time, or a file whose name cannot be told.
  bool isComplete = true;

  /// `rule` is what clang writes for -MD, and `searchList` what it prints for -v. `flags` are its
  /// arguments.
  static Dependencies of(llvm::StringRef rule, llvm::StringRef searchList, const Arguments &flags);

  std::string encode() const;
  static Dependencies decode(llvm::StringRef bytes);

  /// Adds the present state of each file.
  CacheKey addTo(CacheKey key) const;
};

/// The files that a Make rule of clang's depends on.
Arguments prerequisitesOf(llvm::StringRef rule);

/// The values of the variables that steer clang, on a line each.
std::string clangEnvironment();

} // namespace tessera::host
