#pragma once

#include "llvm/ADT/StringRef.h"

namespace tessera {

/// Decimal, or with 0x or 0b before it. A leading zero does not make it octal.
template <typename Integer>
bool parseInteger(llvm::StringRef text, Integer &value) {
  const llvm::StringRef digits = text.ltrim('-');
  const bool hasRadix =
      digits.starts_with_insensitive("0x") || digits.starts_with_insensitive("0b");
  return !text.getAsInteger(hasRadix ? 0 : 10, value);
}

} // namespace tessera
