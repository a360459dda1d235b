// A host program never asks for a report, so this library prints.
#pragma once

#include "Embedding.h"

#include "llvm/ADT/Twine.h"

namespace tessera::runtime {

/// This thread's, or null.
const xrt::embedding::listener *currentListener();

/// Writes to standard error in one piece.
void print(const llvm::Twine &text);
/// To standard output.
void printForCore(llvm::StringRef text);

} // namespace tessera::runtime
