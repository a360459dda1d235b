// What a sequence leaves undone when it ends, or when it loads an image.
#pragma once

#include "Reporter.h"

namespace tessera::sim {

class Array;
class Channel;

class Leftovers {
public:
  explicit Leftovers(Array &array) : array(array) {}

  void beforeLaunch();
  /// Reports the host's transfers that a reset is about to cut off.
  void beforeReset();
  /// The array is new, so there is no earlier launch to compare with.
  void forget() { lockValues.clear(); }
  /// Notes the host's outputs that are unfinished after the last instruction.
  void beforeDrain();
  /// Reports those, and with Options::findsLeftovers, data that stays behind.
  void afterDrain();

private:
  void warnOfGrowth();

  Array &array;
  std::vector<std::pair<const Channel *, Finding>> unfinished;
  std::vector<int> lockValues; ///< At the end of the previous launch.
};

} // namespace tessera::sim
