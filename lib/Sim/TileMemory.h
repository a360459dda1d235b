// A tile's data memory, and the turns that cores and channels take at its banks.
#pragma once

#include "tessera/Sim/Core.h"

namespace tessera::sim {

class Tile;

class TileMemory {
public:
  /// What one bank serves in a cycle.
  static constexpr uint32_t kLineBytes = 16;

  explicit TileMemory(Tile &tile);

  /// Books the banks that hold these bytes for one cycle, and returns which: the first from now on
  /// in which all are free. Whoever loses a cycle is thus first in the next. Only with
  /// Options::arbitratesBanks.
  Cycle claim(uint32_t address, uint32_t size);

  // A core's accesses. With arbitration, they come after the words that channels have moved so far.

  void load(uint32_t address, llvm::MutableArrayRef<uint8_t> to);
  void store(uint32_t address, llvm::ArrayRef<uint8_t> from);

  /// They belong to the array, since a reset keeps them.
  const llvm::MutableArrayRef<uint8_t> bytes;

private:
  int bankOf(uint32_t address) const;
  void settle();

  Tile &tile;
  std::vector<Cycle> freeFrom; ///< By physical bank. Empty without arbitration.
};

} // namespace tessera::sim
