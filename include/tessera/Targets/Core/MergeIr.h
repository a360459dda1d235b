// Joins files of LLVM IR for Peano, which has no tool for that.
#pragma once

#include "llvm/ADT/ArrayRef.h"
#include "llvm/Support/Error.h"

#include <string>

namespace tessera {

struct IrFile {
  std::string name;
  std::string bytes; ///< Text or bitcode.
  bool isKernel = false;
};

/// One module, as text that Peano reads. A later definition replaces an earlier one, since cores
/// that call the same function each bring a copy. The first file is a core's.
llvm::Expected<std::string> mergeForPeano(llvm::ArrayRef<IrFile> files, unsigned stackAlignment);

} // namespace tessera
