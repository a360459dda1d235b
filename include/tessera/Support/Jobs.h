#pragma once

#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/ADT/StringRef.h"

#include <optional>

namespace tessera {

/// Calls `job` with 0 to `count` - 1 on `threads` threads, where 0 means one for each processor.
/// Once a job returns false, later ones are skipped; all earlier ones still run, so the first
/// failure is the same at any number of threads. Unless `progress` says otherwise, a terminal shows
/// a count after `label` once the work takes long.
void runJobs(size_t count, unsigned threads, llvm::StringRef label, std::optional<bool> progress,
             llvm::function_ref<bool(size_t)> job);

} // namespace tessera
