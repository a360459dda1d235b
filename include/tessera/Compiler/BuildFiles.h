#pragma once

#include "tessera/Compiler/Outputs.h"

#include "mlir/IR/Operation.h"

#include <map>

namespace tessera {

/// Collects the files that were asked for.
class BuildFiles {
public:
  explicit BuildFiles(std::vector<OutputRequest> requests) : requests(std::move(requests)) {}

  bool wants(Output kind) const;
  /// Whether it was asked for by name, and so may not be left out.
  bool demands(Output kind) const;
  void leaveOut(Output kind);
  /// The first request's path. Empty if there is none.
  std::string pathOf(Output kind, llvm::StringRef device, llvm::StringRef item = "") const;

  /// Does nothing for a kind that is not wanted. `origin` is blamed if `device` or `item` cannot be
  /// part of a file's name, or if the file is taken.
  mlir::LogicalResult add(Output kind, mlir::Operation *origin, llvm::StringRef device,
                          llvm::StringRef item, llvm::StringRef content);

  /// In the order of their paths.
  std::vector<OutputFile> take();

private:
  struct File : OutputFile {
    mlir::Operation *origin;
  };

  std::vector<OutputRequest> requests;
  std::map<std::string, File> files; ///< By canonical path.
};

} // namespace tessera
