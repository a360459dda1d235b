#pragma once

#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/ADT/StringRef.h"

#include <functional>

namespace tessera {

struct JobCount {
  llvm::StringRef label; ///< Such as "Compiling kernels".
  size_t done = 0;
  size_t total = 0;
  bool isOver = false;
};

/// Is called before the first job, after each and once they are over, by one thread at a time.
using JobProgress = std::function<void(const JobCount &)>;

/// Calls `job` with 0 to `count` - 1 on `threads` threads, where 0 means one for each processor.
/// Once a job returns false, later ones are skipped; all earlier ones still run, so the first
/// failure is the same at any number of threads. `progress` may be empty.
void runJobs(size_t count, unsigned threads, llvm::StringRef label, const JobProgress &progress,
             llvm::function_ref<bool(size_t)> job);

} // namespace tessera
