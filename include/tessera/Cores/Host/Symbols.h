// The names in a core's LLVM IR that do not depend on the core.
#pragma once

#include "llvm/ADT/StringRef.h"

#include <string>

namespace tessera::host {

/// `void()`: the core's program.
constexpr llvm::StringLiteral kEntrySymbol = "tessera.entry";

/// `void(i32)`: announces the op that comes next, by its place in CoreBinding::sites.
constexpr llvm::StringLiteral kSiteSymbol = "__tessera_at";

/// Metadata with such a place, or -1, on each access and division of the body, and on each call
/// that gives a kernel a pointer.
constexpr llvm::StringLiteral kSiteTag = "tessera.site";

/// What `tessera cc` writes defines this, followed by the name of the architecture. Users' scripts
/// may put a prefix before every symbol.
constexpr llvm::StringLiteral kBuiltForSymbol = "__tessera_built_for_";

/// For an object file, an archive or IR.
inline bool isBuiltForSimulator(llvm::StringRef content) {
  return content.contains(kBuiltForSymbol);
}

/// The buffers that a program's body uses are numbered, so that cores can share one program.
inline std::string bufferSymbol(size_t number) {
  return "tessera.buffer." + std::to_string(number);
}

} // namespace tessera::host
