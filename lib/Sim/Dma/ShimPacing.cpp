#include "ShimPacing.h"

#include "tessera/Sim/State.h"

namespace tessera::sim {

Cycle ShimPacing::earliestPush(uint32_t address) const {
  const auto found = paces.find(address);
  return found == paces.end() ? 0 : found->second.earliestPush;
}

void ShimPacing::notePush(uint32_t queue, bool wasIdle, Cycle now) {
  paces[queue].earliestPush = now + (wasIdle ? timing.pushGapIfIdle : timing.pushGapIfBusy);
}

Cycle ShimPacing::beginTask(uint32_t queue, DmaDirection direction) {
  const auto &starts = direction == DmaDirection::MM2S ? timing.readStart : timing.writeStart;
  size_t &warmth = paces[queue].warmth;
  return starts[std::exchange(warmth, std::min(warmth + 1, starts.size() - 1))];
}

void ShimPacing::addTo(State &state) const {
  state.add(paces.size());
  for (const auto &[queue, pace] : paces) {
    state.add(queue, pace.warmth);
    state.addTime(pace.earliestPush);
  }
}

} // namespace tessera::sim
