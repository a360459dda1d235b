#include "Variation.h"

namespace tessera::sim {

Variation::Variation(const Options &options)
    : isSlowest(options.slowest), laggard(options.laggard),
      mostUnpolled(options.skipsRepeats ? options.stallCycles : 0) {
  if (options.scheduleSeed)
    random.emplace(*options.scheduleSeed);
}

Cycle Variation::coreSlowdown() {
  constexpr uint32_t kSpeeds = 5;
  return Cycle{1} << below(kSpeeds);
}

Cycle Variation::acquireDelay() {
  constexpr uint32_t kSpreadCycles = 128;
  return below(kSpreadCycles);
}

Cycle Variation::transferDelay(Unit channel) {
  constexpr uint32_t kSpreadCycles = 64;
  return below(kSpreadCycles) + (laggard ? lagOf(channel) : 0);
}

} // namespace tessera::sim
