// Takes a core's host code from one build to a container of another. A transaction or control
// packets hold only the stand-in, so the code goes through the cache.
#pragma once

#include "tessera/Program/Program.h"
#include "tessera/Support/Cache.h"

namespace tessera {

/// Stores each of the program's cores under the hash in its stand-in.
llvm::Error storeCores(const Program &program, const host::Cache &cache);

/// A program with only that core, from the default cache.
llvm::Expected<Program> findStoredCore(uint64_t hash);

} // namespace tessera
