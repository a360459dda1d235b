// The latencies around the shims' tasks, which are far longer than any inside the array.
#pragma once

#include "tessera/Device/Timing.h"
#include "tessera/Sim/Core.h"

#include <map>

namespace tessera::sim {

/// A channel is known by the array address of its queue register.
class ShimPacing {
public:
  explicit ShimPacing(const ShimTiming &timing) : timing(timing) {}

  /// Each launch finds the channels cold.
  void beginLaunch() { paces.clear(); }
  /// The sequence holds back a write to this address until then.
  Cycle earliestPush(uint32_t address) const;
  void notePush(uint32_t queue, bool wasIdle, Cycle now);
  /// Returns the cycles until the task's first word may move.
  Cycle beginTask(uint32_t queue, DmaDirection direction);
  void addTo(State &state) const;

private:
  struct Pace {
    Cycle earliestPush = 0;
    size_t warmth = 0; ///< The tasks that have begun, as far as more of them make a difference.
  };

  const ShimTiming &timing;
  std::map<uint32_t, Pace> paces;
};

} // namespace tessera::sim
