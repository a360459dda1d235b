// Tells a core that computes from one that spins: only the second comes back to an earlier state.
#pragma once

#include "tessera/Sim/Core.h"

#include <unordered_set>

namespace tessera::host {

/// A digest of the caller's registers, and of its stack up to `end`.
uint64_t digestOfFrames(const void *end);

class CourseWatch {
public:
  /// Forgets what it has seen. `data` is all the program's memory but its stack.
  void start(std::vector<llvm::ArrayRef<uint8_t>> data);
  bool wantsState() const { return statesLeft > 0; }
  /// Call it whenever the program calls the simulator, while it is wanted.
  void noteState(uint64_t frames);
  sim::Course course() const;

private:
  std::vector<llvm::ArrayRef<uint8_t>> data;
  std::unordered_set<uint64_t> seen;
  int statesLeft = 0;
  bool hasRepeated = false;
};

} // namespace tessera::host
