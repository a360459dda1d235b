// What a kernel's object file, or an archive of them, defines.
#pragma once

#include "llvm/ADT/StringSet.h"
#include "llvm/Support/Error.h"
#include "llvm/Support/MemoryBufferRef.h"

namespace tessera::host {

bool isObjectOrArchive(llvm::StringRef content);

/// Refuses code for any machine but the host.
llvm::Expected<llvm::StringSet<>> definedSymbolsOf(llvm::MemoryBufferRef content);

} // namespace tessera::host
