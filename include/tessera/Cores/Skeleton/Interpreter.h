// Runs skeletons as the programs of simulated cores.
#pragma once

#include "tessera/Cores/Skeleton/Skeleton.h"

namespace tessera::check {

/// What the cores of one run share.
struct Conditions {
  sim::Cycle kernelCycles = 0;
  uint64_t stepsLeft = 0;
  /// The run's fault is a core that could not go on, and no fault of the design.
  bool gaveUp = false;
  /// This core rests for `restCycles` after each thing that it does to a lock or a stream.
  std::optional<TileCoord> slowCore;
  sim::Cycle restCycles = 0;
  uint64_t counterEras = 0;
  /// The end of the latest work that is neither a spin nor an endless loop.
  sim::Cycle busyUntil = 0;
};

/// The conditions outlive the simulator.
sim::CoreLoader interpret(std::shared_ptr<const Skeleton> skeleton, Conditions &conditions);

} // namespace tessera::check
