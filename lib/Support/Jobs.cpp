#include "tessera/Support/Jobs.h"

#include "llvm/Support/ThreadPool.h"
#include "llvm/Support/raw_ostream.h"

#include <atomic>
#include <chrono>
#include <mutex>

namespace tessera {

void runJobs(size_t count, unsigned threads, llvm::StringRef label, std::optional<bool> progress,
             llvm::function_ref<bool(size_t)> job) {
  using Clock = std::chrono::steady_clock;
  const Clock::time_point longBuild = Clock::now() + std::chrono::milliseconds(500);
  const bool isTerminal = llvm::errs().is_displayed();
  std::mutex mutex;
  std::atomic<size_t> firstFailure = count;
  size_t done = 0;
  bool isShown = false;

  llvm::DefaultThreadPool pool(llvm::hardware_concurrency(threads));
  for (size_t index = 0; index < count; ++index)
    pool.async([&, index] {
      if (index > firstFailure)
        return;
      bool succeeded = job(index);
      std::scoped_lock lock(mutex);
      if (!succeeded)
        firstFailure = std::min<size_t>(firstFailure, index);
      ++done;
      isShown = progress.value_or(isTerminal && Clock::now() > longBuild);
      if (isShown)
        llvm::errs() << label << ": " << done << " of " << count << (isTerminal ? "\r" : "\n");
    });
  pool.wait();
  if (isShown && isTerminal)
    llvm::errs() << '\n';
}

} // namespace tessera
