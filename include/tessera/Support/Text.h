// Text as editors and shells save it: UTF-8, or UTF-16 with a byte-order mark.
#pragma once

#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/Support/Error.h"

namespace tessera {

bool isUtf16(llvm::StringRef bytes);

/// Gives UTF-8 without a mark.
llvm::Expected<std::string> decodeText(llvm::StringRef bytes);

/// As readInPieces, with the pieces in UTF-8. One may end inside a character.
llvm::Error readTextInPieces(llvm::StringRef path,
                             llvm::function_ref<llvm::Error(llvm::StringRef)> take);

} // namespace tessera
