// Keeps a command's outputs off its inputs.
#pragma once

#include "llvm/ADT/ArrayRef.h"
#include "llvm/Support/Error.h"
#include "llvm/Support/FileSystem/UniqueID.h"

#include <map>

namespace tessera {

/// Knows a file under every name: through `..`, symbolic links and hard links.
class InputFiles {
public:
  InputFiles() = default;
  /// "-" is whatever standard input comes from. A path that is no regular file is passed over.
  explicit InputFiles(llvm::ArrayRef<std::string> paths) { add(paths); }
  void add(llvm::ArrayRef<std::string> paths);

  bool contains(llvm::StringRef path) const;
  /// Refuses an output that is one of the inputs, and two that are one file.
  llvm::Error checkOutputs(llvm::ArrayRef<std::string> outputs) const;

private:
  std::map<llvm::sys::fs::UniqueID, std::string> names;
};

} // namespace tessera
