#pragma once


#include "tessera/Support/Files.h"

#include "mlir/IR/Operation.h"
#include "llvm/ADT/StringSet.h"

namespace tessera {

/// Collects files for one folder, and writes them together or not at all.
class OutputFolder {
public:
  explicit OutputFolder(llvm::StringRef path) : path(path) {}

  /// `name` may hold a user's symbols. `origin` is blamed if it is no file name, or is taken.
  mlir::LogicalResult add(mlir::Operation *origin, const llvm::Twine &name, std::string content);
  mlir::LogicalResult add(mlir::Operation *origin, const llvm::Twine &name,
                          llvm::ArrayRef<uint32_t> words);
  /// Creates the folder if need be.
  llvm::Error commit() const;

private:
  std::string path;
  llvm::StringSet<> names;
  OutputFiles files;
};

} // namespace tessera
