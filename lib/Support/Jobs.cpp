#include "tessera/Support/Jobs.h"

#include "llvm/Support/ThreadPool.h"

#include <atomic>
#include <mutex>

namespace tessera {

void runJobs(size_t count, unsigned threads, llvm::StringRef label, const JobProgress &progress,
             llvm::function_ref<bool(size_t)> job) {
  std::mutex mutex;
  std::atomic<size_t> firstFailure = count;
  size_t done = 0;
  const auto report = [&](bool isOver) {
    if (progress)
      progress({label, done, count, isOver});
  };

  report(/*isOver=*/false);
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
      report(/*isOver=*/false);
    });
  pool.wait();
  report(/*isOver=*/true);
}

} // namespace tessera
