#include "tessera/Device/Basics.h"

using namespace llvm;

namespace tessera {

Bundle opposite(Bundle direction) {
  int index = static_cast<int>(direction) - static_cast<int>(Bundle::South);
  return kCompass[(index + 2) % 4];
}

TileCoord neighbour(TileCoord tile, Bundle direction) {
  return {tile.col + (direction == Bundle::East) - (direction == Bundle::West),
          tile.row + (direction == Bundle::North) - (direction == Bundle::South)};
}

StringRef nameOf(Arch arch) {
  static constexpr StringLiteral kNames[] = {"AIE1", "AIE2", "AIE2P", "AIE2PS"};
  return kNames[static_cast<int>(arch) - 1];
}

StringRef nameOf(Bundle bundle) {
  static constexpr StringLiteral kNames[kBundleCount] = {"Core", "DMA",   "FIFO",       "South",
                                                         "West", "North", "East",       "PLIO",
                                                         "NOC",  "Trace", "TileControl"};
  return kNames[static_cast<int>(bundle)];
}

StringRef nameOf(DmaDirection direction) {
  return direction == DmaDirection::S2MM ? "S2MM" : "MM2S";
}

StringRef nameOf(TileKind kind) {
  static constexpr StringLiteral kNames[] = {"core tile", "mem tile", "shim NoC tile",
                                             "shim PL tile"};
  return kNames[static_cast<int>(kind)];
}

StringRef nameOf(TileModule module) {
  static constexpr StringLiteral kNames[] = {"core", "memory", "shim", "mem tile"};
  return kNames[static_cast<int>(module)];
}

std::optional<Bundle> bundleNamed(StringRef name) {
  for (int value = 0; value < kBundleCount; ++value)
    if (nameOf(static_cast<Bundle>(value)) == name)
      return static_cast<Bundle>(value);
  return std::nullopt;
}

raw_ostream &operator<<(raw_ostream &os, TileCoord tile) {
  return os << '(' << tile.col << ", " << tile.row << ')';
}

raw_ostream &operator<<(raw_ostream &os, Port port) {
  return os << nameOf(port.bundle) << " : " << port.channel;
}

raw_ostream &operator<<(raw_ostream &os, DmaChannel channel) {
  return os << nameOf(channel.direction) << ' ' << channel.index;
}

} // namespace tessera
