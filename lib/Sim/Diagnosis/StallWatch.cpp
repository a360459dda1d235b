#include "StallWatch.h"

#include "Diagnosis/Waits.h"
#include "Tile.h"

#include "llvm/ADT/SetVector.h"

namespace tessera::sim {

void StallWatch::followProgress() {
  const Moment progress{array.progressCycle, array.progressStep};
  if (std::exchange(lastProgress, progress) == progress)
    return;
  roundStart = progress;
  rounds = 0;
  isWatching = hasBusyCore = false;
}

Cycle StallWatch::roundCycles() const {
  const Options &options = array.options;
  return std::min(options.stallCycles, options.busyCycles - rounds * options.stallCycles);
}

Cycle StallWatch::deadline() {
  followProgress();
  return roundStart.cycle + roundCycles() / (isWatching ? 1 : 2);
}

bool StallWatch::hasRunOut(const Agent *awaited) {
  const Moment now{array.scheduler.now(), array.scheduler.steps()};
  if (now.cycle < deadline() &&
      now.step - roundStart.step < array.options.stallSteps / (isWatching ? 1 : 2))
    return false;
  if (!std::exchange(isWatching, true)) {
    for (Tile &tile : array.tiles())
      if (tile.core)
        tile.core->watchCourse();
    return false;
  }
  const auto isBusy = [](const Tile &tile) { return tile.core && tile.core->keepsChanging(); };
  if (llvm::none_of(array.tiles(), isBusy) || !mayStillCome(awaited))
    return true;
  hasBusyCore = array.options.busyCycles - rounds * array.options.stallCycles == roundCycles();
  if (hasBusyCore)
    return true;
  ++rounds;
  roundStart = now;
  isWatching = false;
  return false;
}

/// Whether the waits lead to anything that runs, without a lock on the way that nobody releases.
bool StallWatch::mayStillCome(const Agent *awaited) const {
  if (!awaited || llvm::any_of(array.tiles(), [](const Tile &tile) {
        return tile.core && tile.core->isActive() && tile.core->hasProcessorBus();
      }))
    return true;
  llvm::SetVector<const Agent *> involved;
  involved.insert(awaited);
  for (size_t next = 0; next < involved.size(); ++next) {
    const Wait wait = waitOf(*involved[next]);
    if (involved[next]->isScheduled() || wait.dependsOnAll)
      return true;
    involved.insert_range(wait.on);
    if (!wait.isMissingFromDesign)
      involved.insert_range(wait.perhapsOn);
  }
  return false;
}

} // namespace tessera::sim
