// The bundles that a core will issue next, as far as they are certain and need nothing but memory.
#pragma once

#include "Action.h"

namespace tessera::machine {

/// The addresses of the bundles that may be in the pipeline, the newest first.
using History = std::array<uint16_t, kPipelineDepth>;
/// By address. Null for a bundle that has not run yet.
using Plans = std::vector<std::unique_ptr<Plan>>;

/// What decides the next addresses while no jump is under way.
struct Heading {
  uint32_t next = 0;
  uint32_t loopStart = 0, loopEnd = 0, loopCount = 0;
};

/// Where to go after its last bundle is left to the core. So that bundle alone may end a jump's
/// delay slots, or end a loop whose registers the path has changed.
struct Path {
  /// It may be empty.
  Path(const Plans &plans, const History &history, Heading heading);

  bool serves(Heading other) const {
    return other.next == heading.next && other.loopStart == heading.loopStart &&
           other.loopEnd == heading.loopEnd &&
           (leavesLoop ? other.loopCount == heading.loopCount
                       : trips == 0 || other.loopCount > trips);
  }

  Heading heading;
  std::vector<uint16_t> addresses;
  /// What the bundles before the last take from the loop's count.
  uint32_t trips = 0;
  bool leavesLoop = false;
  /// The last of those bundles to set up a loop.
  std::optional<uint32_t> loopSetUpAt;
  std::optional<unsigned> jumpCycle;
};

/// All that the pipeline does along a path.
struct Unrolled {
  Unrolled(const Plans &plans, const History &history, const Path &path);

  Actions actions;
  std::vector<sim::Stretch::Access> accesses;
  /// For each cycle.
  std::vector<uint16_t> programCounters;
  std::vector<sim::CoreEvents> events;
  History historyAfter;
};

} // namespace tessera::machine
