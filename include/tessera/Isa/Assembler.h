// Assembly text to a core's program. docs/reference/assembly.md describes the language.
#pragma once

#include "tessera/Isa/CoreCode.h"
#include "tessera/Isa/InstructionSet.h"
#include "tessera/Support/Message.h"

#include "llvm/Support/Error.h"

namespace tessera::code {

struct AssemblyError : llvm::ErrorInfo<AssemblyError> {
  explicit AssemblyError(Message message) : message(std::move(message)) {}
  void log(llvm::raw_ostream &os) const override;
  std::error_code convertToErrorCode() const override { return llvm::inconvertibleErrorCode(); }

  static char ID; // NOLINT(readability-identifier-naming): LLVM's name.
  Message message;
};

/// `set` may be null if the text starts with `.arch`. The error joins an AssemblyError for each
/// line at fault, whose place is in `file`.
llvm::Expected<CoreCode> assemble(const InstructionSet *set, llvm::StringRef text,
                                  llvm::StringRef file = "<assembly>");

} // namespace tessera::code
