// The vocabulary of an AI Engine array. Enum values are those of the `aie` dialect.
#pragma once

#include "llvm/ADT/DenseMapInfo.h"
#include "llvm/ADT/StringRef.h"
#include "llvm/Support/raw_ostream.h"

#include <compare>
#include <cstdint>
#include <optional>

namespace tessera {

enum class Arch : uint32_t { AIE1 = 1, AIE2, AIE2P, AIE2PS };
enum class TileKind : uint32_t { Core, Mem, ShimNoc, ShimPl };
enum class DmaDirection : uint32_t { S2MM, MM2S };
enum class Bundle : uint32_t {
  Core,
  DMA,
  FIFO,
  South,
  West,
  North,
  East,
  PLIO,
  NOC,
  Trace,
  TileControl
};
constexpr int kBundleCount = 11;

/// A slave port carries data into a switch, and a master port carries it out.
enum class PortSide : uint8_t { Slave, Master };

/// The halves of a tile that have their own events and trace unit. Values are trace packet types.
enum class TileModule : uint32_t { Core, Memory, Shim, MemTile };

constexpr int kWordBytes = 4;
constexpr int64_t kWordBits = int64_t{8} * kWordBytes;
/// The parameters that a host can hand to the command processor.
constexpr int kScratchpadWords = 32;
constexpr int kArbitersPerSwitch = 6;
constexpr int kSelectsPerArbiter = 4;
constexpr int kRulesPerSlave = 4;
constexpr int kPacketIdCount = 32;
constexpr int kPacketTypeCount = 8;
constexpr int kTaskQueueDepth = 4;
constexpr int kDefaultStackBytes = 0x400;

struct TileCoord {
  int col = 0;
  int row = 0;
  auto operator<=>(const TileCoord &) const = default;
};

struct Port {
  Bundle bundle = Bundle::Core;
  int channel = 0;
  auto operator<=>(const Port &) const = default;
};

struct DmaChannel {
  DmaDirection direction = DmaDirection::S2MM;
  int index = 0;
  auto operator<=>(const DmaChannel &) const = default;
};

constexpr bool isShim(TileKind kind) {
  return kind == TileKind::ShimNoc || kind == TileKind::ShimPl;
}

/// In the order of a core's address windows.
constexpr Bundle kCompass[] = {Bundle::South, Bundle::West, Bundle::North, Bundle::East};
constexpr bool isCompass(Bundle bundle) {
  return bundle >= Bundle::South && bundle <= Bundle::East;
}
/// Both take a compass bundle. The neighbour may lie off the device.
Bundle opposite(Bundle direction);
TileCoord neighbour(TileCoord tile, Bundle direction);

llvm::StringRef nameOf(Arch arch);
llvm::StringRef nameOf(Bundle bundle);
llvm::StringRef nameOf(DmaDirection direction);
/// For prose: "core tile", "mem tile", "shim NoC tile" or "shim PL tile".
llvm::StringRef nameOf(TileKind kind);
/// For prose: "core", "memory", "shim" or "mem tile".
llvm::StringRef nameOf(TileModule module);
std::optional<Bundle> bundleNamed(llvm::StringRef name);

/// These print "(0, 2)", "North : 1" and "MM2S 0", also through llvm::formatv.
llvm::raw_ostream &operator<<(llvm::raw_ostream &os, TileCoord tile);
llvm::raw_ostream &operator<<(llvm::raw_ostream &os, Port port);
llvm::raw_ostream &operator<<(llvm::raw_ostream &os, DmaChannel channel);

} // namespace tessera

template <>
struct llvm::DenseMapInfo<tessera::TileCoord> {
  static tessera::TileCoord getEmptyKey() { return {INT32_MIN, 0}; }
  static tessera::TileCoord getTombstoneKey() { return {INT32_MIN, 1}; }
  static unsigned getHashValue(tessera::TileCoord tile) {
    return static_cast<unsigned>(tile.col) * 37U + static_cast<unsigned>(tile.row);
  }
  static bool isEqual(tessera::TileCoord a, tessera::TileCoord b) { return a == b; }
};
