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

/// From now on, a signal that ends the process first removes the files that are half written. That
/// takes LLVM's signal handlers, so it is for a program to ask.
void removeDraftsOnSignals();

} // namespace tessera
