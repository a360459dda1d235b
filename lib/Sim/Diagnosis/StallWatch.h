// Decides when to give up on an array that still runs, but brings the sequence no further.
#pragma once

#include "Scheduler/Scheduler.h"

namespace tessera::sim {

class Array;

/// Time without progress passes in rounds of Options::stallCycles or stallSteps. In the second half
/// of each, cores watch their own state. Another round follows only if one of them kept changing.
class StallWatch {
public:
  explicit StallWatch(Array &array) : array(array) {}

  /// When hasRunOut must next be asked.
  Cycle deadline();
  /// `awaited` is what the sequence waits for, if that is an agent.
  bool hasRunOut(const Agent *awaited);
  /// Whether it ran out at Options::busyCycles, with a core that may only be slow.
  bool gaveUpOnBusyCore() const { return hasBusyCore; }

private:
  struct Moment {
    Cycle cycle = 0;
    uint64_t step = 0;
    bool operator==(const Moment &) const = default;
  };

  void followProgress();
  Cycle roundCycles() const;
  bool mayStillCome(const Agent *awaited) const;

  Array &array;
  Moment lastProgress;
  Moment roundStart;
  uint64_t rounds = 0;
  bool isWatching = false;
  bool hasBusyCore = false;
};

} // namespace tessera::sim
