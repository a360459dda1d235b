// The timing that hardware leaves open. Every part that could be faster or slower asks here.
#pragma once

#include "tessera/Sim/Simulator.h"

#include <random>

namespace tessera::sim {

/// By default nothing varies. Answers come from one random sequence, so their order matters.
class Variation {
public:
  explicit Variation(const Options &options);

  /// By which a core's computation takes longer, until the array is reset.
  Cycle coreSlowdown();
  /// How much longer the work after a core's acquire takes, before its slowdown.
  Cycle acquireDelay();
  /// How much later a descriptor's first word moves, as when memory is busy.
  Cycle transferDelay(Unit channel);
  /// How much later than its last word a descriptor that receives ends. A late start alone would
  /// not show if the data comes later still.
  Cycle landingDelay(Unit channel) const { return laggard ? lagOf(channel) : 0; }
  /// How long each packet lingers at an input before it asks for its arbiter.
  Cycle packetDelay(SwitchInput input) const { return lagOf(input); }
  /// How many of its `ports` an arbiter passes over as it begins a round.
  int turnsSkipped(int ports) { return static_cast<int>(below(ports)); }
  /// For how many of the cycles in which a register cannot change the sequence does not poll it.
  Cycle unpolledCycles(Cycle steadyCycles) const { return std::min(steadyCycles, mostUnpolled); }

private:
  uint32_t below(uint32_t limit) {
    return isSlowest ? limit - 1 : random ? (*random)() % limit : 0;
  }
  Cycle lagOf(const Laggard &part) const { return laggard == part ? kLagCycles : 0; }

  bool isSlowest;
  std::optional<Laggard> laggard;
  Cycle mostUnpolled;
  std::optional<std::mt19937> random;
};

} // namespace tessera::sim
