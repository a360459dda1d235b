// What a kernel's object file, or an archive of them, defines.
#pragma once

#include "tessera/Toolchain/Host/Compiler.h"

namespace tessera::host {

/// A kernel's function lies in a section of this and its name. That outlasts a renaming of the
/// symbol, and so leads to the function's facts.
constexpr llvm::StringLiteral kEntrySectionPrefix = ".text.";

bool isObjectOrArchive(llvm::StringRef content);

/// Fills in the symbols and the facts. Refuses code for any machine but the host.
llvm::Error readObjectOrArchive(llvm::MemoryBufferRef content, KernelObject &kernel);

} // namespace tessera::host
