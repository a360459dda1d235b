// Memory as one DMA channel sees it. Every word that a channel reads or writes passes here.
#pragma once

#include "AddressWalk.h"
#include "Reporter.h"

namespace tessera::sim {

class Array;

/// Where shim channels find a host buffer. Buffers lie far apart, with room on both sides, so that
/// a stray address still tells which one it missed.
constexpr int kHostWindowBits = 40;
constexpr uint32_t kMaxHostBuffers = 255;
constexpr uint64_t hostAddressOf(uint32_t argument) {
  return (2 * uint64_t{argument} + 3) << (kHostWindowBits - 1);
}

class DmaMemory {
public:
  struct Region {
    uint64_t first = 0; ///< A word address.
    llvm::MutableArrayRef<uint8_t> bytes;
    std::optional<TileCoord> owner;
    int argument = -1;

    bool holds(uint64_t low, uint64_t high) const {
      return low >= first && high - first < bytes.size() / kWordBytes;
    }
  };

  DmaMemory(Array &array, Unit unit);

  /// What the channel finds at a word address. Its owner may lie off the device.
  Region regionAt(uint64_t address) const;
  /// `origin` is where the task came from, for faults.
  void begin(const AddressWalk &addresses, int descriptor, const SourcePlace &origin);
  void read(uint32_t *stream, uint32_t words);
  void write(const uint32_t *stream, uint32_t words);
  const SourcePlace &origin() const { return *place; }

  /// The next words that lie in one line of a bank, and the cycle from which they may move.
  struct Turn {
    Cycle cycle = 0;
    uint32_t words = UINT32_MAX;
  };
  /// For Options::arbitratesBanks. Books the line's bank, unless the word before was in that line.
  Turn claimNextLine();
  /// For a core tile's channel. Books the line of each of the next words, at one word a cycle.
  void occupyBanks(uint32_t words) const;

  const Unit unit;
  AddressWalk walk; ///< Over the words that are still to come.
  uint32_t padWord = 0;

private:
  /// Calls `copy(block, memory, wordsDone)`, with null memory for padding.
  template <typename Copy>
  void visit(uint32_t words, Copy copy);
  template <typename Copy>
  bool visitWords(const Block &block, uint32_t done, Copy copy);
  void faultAt(uint64_t address) const;

  Array &array;
  llvm::SmallVector<Region, 3> windows; ///< Empty on a shim.
  std::optional<uint64_t> claimedLine;
  int bd = 0;
  const SourcePlace *place = nullptr;
};

} // namespace tessera::sim
