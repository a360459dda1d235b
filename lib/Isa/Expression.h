// Integer expressions, with the operators and the precedence of C.
#pragma once

#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Error.h"

#include <optional>

namespace tessera::code {

/// Nothing while it depends on a label whose address is not known yet.
using Value = std::optional<int64_t>;
using SymbolLookUp = llvm::function_ref<llvm::Expected<Value>(llvm::StringRef name)>;

/// The symbol's name that the text starts with, or an empty piece.
llvm::StringRef leadingName(llvm::StringRef text);

/// Of all of the text. Errors are Mistakes.
llvm::Expected<Value> evaluate(llvm::StringRef text, SymbolLookUp lookUp);

} // namespace tessera::code
