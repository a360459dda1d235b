// A core's clock, and what it did while it computed, on their way to the array.
#pragma once

#include "tessera/Sim/Core.h"

#include <atomic>
#include <mutex>

namespace tessera::sim {

/// One thread may write it while another collects. The collector learns a lower bound of the clock,
/// and has every entry that begins before that bound, so the array may run up to there.
class CoreJournal {
public:
  struct Entry {
    Cycle begin = 0;
    Cycle cycles = 0;
    CoreEvents events = 0;
  };

  /// The bound lags the clock by less than this.
  static constexpr Cycle kLongestLag = 1024;

  // For the writer.

  Cycle clock() const { return time; }
  /// Adds an entry that begins at the clock.
  void note(CoreEvents events, Cycle cycles) { unpublished.push_back({time, cycles, events}); }
  void advance(Cycle cycles) {
    time += cycles;
    if (time - bound.load(std::memory_order_relaxed) >= kLongestLag)
      publish();
  }
  void publish();

  // For the array, while the core does not compute.

  bool hasEntries() const {
    return !unpublished.empty() || hasPublished.load(std::memory_order_relaxed);
  }
  /// After a stall, or at a reset.
  void setClock(Cycle now) {
    time = now;
    bound.store(now, std::memory_order_relaxed);
  }

  // For the collector.

  /// Visits the entries that were published since the last call, in order, and returns the bound.
  template <typename Visit>
  Cycle collect(Visit visit) {
    const Cycle reached = bound.load(std::memory_order_acquire);
    if (hasPublished.load(std::memory_order_acquire))
      for (const Entry &entry : takeOver())
        visit(entry);
    return reached;
  }

private:
  llvm::ArrayRef<Entry> takeOver();

  Cycle time = 0;
  std::vector<Entry> unpublished;

  std::atomic<Cycle> bound = 0;
  std::atomic<bool> hasPublished = false;
  std::mutex mutex;
  std::vector<Entry> published; ///< Under the mutex.

  std::vector<Entry> collected;
};

} // namespace tessera::sim
