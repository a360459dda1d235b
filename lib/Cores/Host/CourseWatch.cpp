#include "CourseWatch.h"

#include "llvm/ADT/Hashing.h"
#include "llvm/Support/xxhash.h"

namespace tessera::host {

/// Each costs a pass over the core's memories. A longer cycle of states passes for progress.
constexpr int kWatchedStates = 2048;

[[gnu::noinline]] static uint64_t digestOfCallers(const void *end) {
  return llvm::xxh3_64bits(llvm::ArrayRef(static_cast<const uint8_t *>(__builtin_frame_address(0)),
                                          static_cast<const uint8_t *>(end)));
}

[[gnu::noinline]] uint64_t digestOfFrames(const void *end) {
  // This puts the registers that calls preserve into the frame, which the barrier keeps alive.
  __builtin_unwind_init();
  const uint64_t digest = digestOfCallers(end);
  asm volatile("" ::: "memory");
  return digest;
}

void CourseWatch::start(std::vector<llvm::ArrayRef<uint8_t>> data) {
  *this = {};
  this->data = std::move(data);
  statesLeft = kWatchedStates;
}

void CourseWatch::noteState(uint64_t frames) {
  uint64_t state = frames;
  for (const llvm::ArrayRef<uint8_t> bytes : data)
    state = llvm::hash_combine(state, llvm::xxh3_64bits(bytes));
  hasRepeated = !seen.insert(state).second;
  statesLeft = hasRepeated ? 0 : statesLeft - 1;
}

sim::Course CourseWatch::course() const {
  if (hasRepeated)
    return sim::Course::Repeats;
  return seen.empty() ? sim::Course::Silent : sim::Course::Changes;
}

} // namespace tessera::host
