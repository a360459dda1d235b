// What a kernel's object file, or an archive of them, defines.
#pragma once

#include "tessera/Toolchain/Host/Compiler.h"

namespace tessera::host {

bool isObjectOrArchive(llvm::StringRef content);

/// Fills in the symbols and the facts. Refuses code for any machine but the host.
llvm::Error readObjectOrArchive(llvm::MemoryBufferRef content, KernelObject &kernel);

} // namespace tessera::host
