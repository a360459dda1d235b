// Which objects of its fifos a core holds, as its acquires and releases tell.
#pragma once

#include "tessera/Cores/Host/Guards.h"
#include "tessera/Cores/Host/HostCore.h"

namespace tessera::host {

class HeldObjects {
public:
  explicit HeldObjects(const CoreBinding &binding);

  /// Back to holding nothing.
  void reset();
  /// These take a request to a lock that has succeeded.
  void acquired(int lock, int value);
  void released(int lock, int value, size_t site);

  /// For kUsableSymbol. It never moves.
  uint8_t *usable() { return holders.data(); }
  /// Continues "core (0, 2) ".
  std::string describe(const StrayAccess &access) const;

private:
  struct Position {
    size_t oldest = 0;
    int64_t held = 0; ///< Below 0 if the core has released more than it has acquired.
  };

  const CoreBinding &binding;
  std::vector<Position> positions; ///< By ring.
  /// These two go by Origin::buffer. The first counts the ends that hold a fifo's object.
  std::vector<uint8_t> holders;
  std::vector<size_t> releaseSites;
};

} // namespace tessera::host
