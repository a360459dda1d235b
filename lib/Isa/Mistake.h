#pragma once

#include "llvm/Support/Error.h"
#include "llvm/Support/FormatVariadic.h"

namespace tessera::code {

/// What is wrong at one character of the assembler's text.
struct Mistake : llvm::ErrorInfo<Mistake> {
  Mistake(const char *at, std::string text) : at(at), text(std::move(text)) {}
  void log(llvm::raw_ostream &os) const override { os << text; }
  std::error_code convertToErrorCode() const override { return llvm::inconvertibleErrorCode(); }

  static inline char ID = 0; // NOLINT(readability-identifier-naming): LLVM's name.
  const char *at;
  std::string text;
};

/// At the start of `where`, which must be a piece of that text.
template <typename... Args>
llvm::Error mistake(llvm::StringRef where, const char *format, Args &&...args) {
  return llvm::make_error<Mistake>(where.data(),
                                   llvm::formatv(format, std::forward<Args>(args)...).str());
}

} // namespace tessera::code
