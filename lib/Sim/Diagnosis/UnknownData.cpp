#include "Diagnosis/UnknownData.h"

#include "Array.h"

#include <cstring>

namespace tessera::sim {

/// Filling this many words takes about as long as a step of the scheduler.
constexpr uint32_t kWordsPerStep = 128;

/// A host buffer without bytes.
static bool isOpaque(const DmaMemory::Region &region) {
  return region.argument >= 0 && region.bytes.empty();
}

static bool liesInTile(const DmaMemory::Region &region, const Block &block) {
  return region.owner && region.holds(block.address, block.lastAddress());
}

bool UnknownData::read(DmaMemory &memory, uint32_t *stream, uint32_t words) {
  if (!skip(memory, words))
    return false;
  std::memset(stream, kUnknownWord & 0xFF, size_t{words} * kWordBytes);
  return true;
}

bool UnknownData::skip(DmaMemory &memory, uint32_t words) {
  array.scheduler.charge(words / kWordsPerStep);
  const AddressWalk before = memory.walk;
  for (uint32_t done = 0; done < words;) {
    const Block block = memory.walk.next(words - done);
    done += block.size();
    array.scheduler.charge(1);
    if (block.isPadding)
      continue;
    const DmaMemory::Region region = memory.regionAt(block.address);
    if (isOpaque(region)) {
      warnBeyondType(memory, region, block);
    } else if (!liesInTile(region, block)) {
      // The host's bytes are known, or the block may be a fault.
      memory.walk = before;
      return false;
    } else if (memory.unit.channel->direction == DmaDirection::S2MM &&
               array.device.kindOf(memory.unit.tile) == TileKind::Core) {
      std::memset(&region.bytes[(block.address - region.first) * kWordBytes], kUnknownWord & 0xFF,
                  (block.lastAddress() - block.address + 1) * kWordBytes);
    }
  }
  array.statistics.wordsMoved += words;
  return true;
}

uint32_t UnknownData::passableWords(const DmaMemory &memory, uint32_t limit) const {
  constexpr int kMostBlocks = 16;
  // A core may read what its own channels have written.
  if (array.device.kindOf(memory.unit.tile) == TileKind::Core)
    return 0;
  AddressWalk ahead = memory.walk;
  uint32_t words = 0;
  for (int blocks = 0; words < limit && blocks < kMostBlocks; ++blocks) {
    const Block block = ahead.next(limit - words);
    const DmaMemory::Region region = memory.regionAt(block.address);
    if (!block.isPadding && !isOpaque(region) && !liesInTile(region, block))
      break;
    words += block.size();
  }
  return words;
}

void UnknownData::passOver(DmaMemory &memory, uint32_t words) {
  while (words > 0) {
    const Block block = memory.walk.next(words);
    words -= block.size();
    if (const DmaMemory::Region region = memory.regionAt(block.address); region.argument >= 0)
      warnBeyondType(memory, region, block);
  }
}

void UnknownData::warnBeyondType(const DmaMemory &memory, const DmaMemory::Region &region,
                                 const Block &block) {
  if (static_cast<size_t>(region.argument) >= array.hostBuffers.size())
    return;
  const std::optional<uint64_t> declared = array.hostBuffers[region.argument].declaredBytes;
  const auto end = static_cast<int64_t>(block.lastAddress() + 1 - region.first) * kWordBytes;
  if (!declared || end <= static_cast<int64_t>(llvm::alignTo(*declared, kWordBytes)) ||
      !overrunners.insert(memory.unit).second)
    return;
  array.reporter.warn(
      {Finding::Kind::HostOverrun,
       llvm::formatv("{0} reaches byte {1} of argument {2}, whose type has {3}; pass a larger "
                     "buffer, or check the transfer's offset, sizes and strides",
                     array.reporter.describe(memory.unit), end - 1, region.argument,
                     counted(*declared, "byte")),
       memory.origin(), memory.unit.tile});
}

bool UnknownData::stopsAt(std::optional<uint32_t> word, TileCoord tile, llvm::StringRef use) {
  if (word.value_or(kUnknownWord) != kUnknownWord)
    return false;
  array.reporter.fault({Finding::Kind::Undecided,
                        llvm::formatv("tile {0} takes {1} from data", tile, use),
                        array.reporter.instructionPlace, tile});
  return true;
}

} // namespace tessera::sim
