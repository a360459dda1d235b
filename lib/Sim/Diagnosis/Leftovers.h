// What a sequence leaves undone when it ends, or when it loads an image.
#pragma once

#include "Probes.h"
#include "tessera/Sim/Outcome.h"

#include "llvm/ADT/DenseMap.h"

namespace tessera::sim {

class Array;
class Racers;

/// The host's transfers that are cut off or not awaited are always reported.
class Leftovers final : public LaunchProbe {
public:
  /// With `findsData`, so is data that stays behind.
  Leftovers(Array &array, Racers &racers, bool findsData)
      : array(array), racers(racers), findsData(findsData) {}

  void launchBegins() override;
  void arrayResets() override;
  void sequenceEnded() override;
  void launchDrained() override;

private:
  /// What the channel will never finish.
  std::optional<Finding> leftoverOf(const Channel &channel, llvm::StringRef when) const;
  void reportCutTransfers();
  void warnOfGrowth();

  Array &array;
  Racers &racers;
  const bool findsData;
  /// What each channel of a shim had moved before this launch.
  llvm::DenseMap<const Channel *, uint64_t> earlierWords;
  /// The host's outputs that were unfinished after the last instruction.
  std::vector<std::pair<const Channel *, Finding>> unfinished;
  std::vector<int> lockValues; ///< At the end of the previous launch.
};

} // namespace tessera::sim
