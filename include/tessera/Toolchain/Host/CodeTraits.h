// How a kernel's host code was made. Each object carries this in a section of its own.
#pragma once

#include "llvm/ADT/StringRef.h"

#include <string>
#include <vector>

namespace llvm {
class Module;
} // namespace llvm

namespace tessera::host {

constexpr llvm::StringLiteral kTraitsSection = ".tessera.code";

/// The defaults are those of no code at all.
struct CodeTraits {
  std::vector<std::string> features; ///< Of the processor, that it may use.
  bool isWatched = true;             ///< It announces its accesses to the sanitizer.

  /// Adds the code of one object. Without a section, that may use all that this processor has.
  void addObject(llvm::StringRef section);
};

/// The last change to a kernel's IR, which is to be compiled for `processor`: has it watched if
/// `sanitize` is set, and adds the section.
void finishKernel(llvm::Module &module, llvm::StringRef processor, bool sanitize);

} // namespace tessera::host
