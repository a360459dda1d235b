// Resolves the registers of all switches into links.
#pragma once

#include "Reporter.h"
#include "Switch.h"

#include <set>

namespace tessera::sim {

class Fabric final : public Agent {
public:
  explicit Fabric(Array &array);

  /// A register that routes has changed. Links follow in the next cycle.
  void invalidate() { wakeBy(now() + 1); }
  void step() override;

  /// The tiles whose control port a packet from some shim DMA can reach.
  std::set<TileCoord> controllableTiles() const;
  /// A tile that words are still on their way to.
  std::optional<TileCoord> tileAwaitingWords() const;

private:
  struct SlaveRef {
    Tile *tile;
    int index;
  };
  /// A link in the making.
  struct Path {
    uint32_t capacity = 0;
    uint32_t latency = 0;
    llvm::SmallVector<PortTap *, 16> taps;
  };

  void disconnect(Tile &tile);
  void connectSources(Tile &tile);
  void connectJunction(SlaveRef slave);
  Link &fromSlave(SlaveRef slave, Path &path);
  Link &fromMaster(Tile &tile, int master, Path &path);
  /// The slave that a master feeds, unless it leaves the switches.
  std::optional<SlaveRef> slaveAfter(Tile &tile, Port master) const;
  void addControllable(SlaveRef slave, uint32_t packetIds, int hopsLeft,
                       std::set<TileCoord> &tiles) const;

  Array &array;
  std::vector<SlaveRef> reachedJunctions;
  std::vector<PortSet> isReached; ///< By tile.
};

} // namespace tessera::sim
