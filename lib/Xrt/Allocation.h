// The memory behind buffers, and what the host and the device are sure to see of it.
#pragma once

#include "Queue.h"
#include "Warner.h"

#include "llvm/ADT/ArrayRef.h"
#include "llvm/Support/Memory.h"

namespace tessera::runtime {

/// The simulator works on the host's bytes in place, as an NPU does. An NPU does not see the
/// processor's caches, so a second copy keeps what it is sure to see, and a list keeps what it has
/// written behind the processor's back. Every range below lies in bytes().
class Allocation {
public:
  using Range = llvm::MutableArrayRef<uint8_t>;

  /// Without `memory`, it has pages of zeros, which take no room until they are written.
  Allocation(size_t size, void *memory);
  /// Warns of results that the host could read through a pointer, and never synced.
  ~Allocation();

  Range bytes() const { return whole; }
  void noteMapping() { isMapped = true; }

  void syncToDevice(Range range);
  void syncFromDevice(Range range);
  /// Warns if a run has written any of it since the last sync.
  void checkRead(Range range);
  /// Nothing while a run that uses the range may be writing it.
  std::optional<size_t> firstUnsyncedByte(Range range);

  void lend(Range range, std::shared_ptr<Command> command);
  /// Call it as a launch ends. `role` names the argument that the range was.
  void noteLaunch(Range range, const std::string &role, const std::shared_ptr<Warner> &warner);

private:
  struct Result {
    Range range;
    const uint8_t *origin = nullptr; ///< Of the argument, for messages.
    std::string role;
    std::shared_ptr<Warner> warner;
    bool isPassedOn = false; ///< To another argument, so that it may not be meant for the host.
  };
  struct Loan {
    Range range;
    std::shared_ptr<Command> command;
  };

  uint8_t *copyOf(Range range) const { return synced + (range.data() - whole.data()); }
  void forget(Range range);
  void awaitRuns(Range range);

  llvm::sys::OwningMemoryBlock ownBytes, ownCopy;
  Range whole;
  uint8_t *synced = nullptr;
  std::atomic<bool> isMapped = false;
  bool wasFetched = false;

  std::mutex mutex;
  std::vector<Result> results;
  std::vector<Loan> loans;
};

} // namespace tessera::runtime
