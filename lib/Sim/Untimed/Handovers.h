// The locks that the parts of a run without time use.
#pragma once

#include "Untimed/Part.h"
#include "tessera/Sim/Names.h"

#include <map>

namespace tessera::sim {

class Array;

class Handovers {
public:
  explicit Handovers(Array &array) : array(array) {}

  /// Null if another part already uses the lock in that way.
  Handover *claim(LockRef lock, Part &part, bool gives);
  /// Once, before any is used: finds the partners among those that have been claimed.
  void pairUp();
  /// Writes their values to the array's locks.
  void publish() const;
  void addTo(State &state) const;

private:
  Array &array;
  std::map<std::pair<TileCoord, int>, Handover> locks;
};

} // namespace tessera::sim
