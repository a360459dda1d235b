// Files that may be larger than memory.
#pragma once

#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/Support/Error.h"

namespace tessera {

/// Stops at the first error of `take`. "-" is standard input.
llvm::Error readInPieces(llvm::StringRef path,
                         llvm::function_ref<llvm::Error(llvm::StringRef)> take);

/// As writeFile. If `write` fails, an earlier file stays as it was.
llvm::Error writeInPieces(llvm::StringRef path,
                          llvm::function_ref<llvm::Error(llvm::raw_ostream &)> write);

} // namespace tessera
