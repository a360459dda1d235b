#include "Diagnosis/UnknownData.h"

#include "Tile.h"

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

static llvm::MutableArrayRef<uint8_t> spanOf(const DmaMemory::Region &region, const Block &block) {
  return region.bytes.slice((block.address - region.first) * kWordBytes,
                            (block.lastAddress() - block.address + 1) * kWordBytes);
}

const Channel &UnknownData::channelOf(const DmaMemory &memory) const {
  return *array.tile(memory.unit.tile).channel(*memory.unit.channel);
}

const uint8_t *UnknownData::firstWordOf(const DmaMemory &memory) const {
  const Channel &channel = channelOf(memory);
  if (channel.tile.spec.kind != TileKind::Mem ||
      channel.state().phase != ChannelState::Phase::Data || channel.state().wordsDone)
    return nullptr;
  const Block first = AddressWalk(memory.walk).next(1);
  const DmaMemory::Region region = memory.regionAt(first.address);
  return !first.isPadding && liesInTile(region, first) ? spanOf(region, first).data() : nullptr;
}

bool UnknownData::read(DmaMemory &memory, uint32_t *stream, uint32_t words) {
  array.scheduler.charge(words / kWordsPerStep);
  const std::optional<uint32_t> first = kept.empty() ? std::nullopt : kept.at(firstWordOf(memory));
  if (!skip(memory, words))
    return false;
  std::memset(stream, kUnknownWord & 0xFF, size_t{words} * kWordBytes);
  if (first)
    stream[0] = *first;
  return true;
}

bool UnknownData::write(DmaMemory &memory, const uint32_t *stream, uint32_t words) {
  array.scheduler.charge(words / kWordsPerStep);
  // Of a stand-in, the masks are known. A channel that takes them as data counts their words.
  if (expanders.contains(memory.unit) &&
      channelOf(memory).state().phase == ChannelState::Phase::Data &&
      std::cmp_not_equal(std::count(stream, stream + words, kUnknownWord), words))
    stopsAt(kUnknownWord, memory.unit.tile, kCompressedLength);
  const uint8_t *place = stream[0] == kUnknownWord ? nullptr : firstWordOf(memory);
  if (!skip(memory, words)) {
    kept.clear();
    return false;
  }
  if (place)
    kept.keep(place, stream[0]);
  return true;
}

bool UnknownData::standInForCompression(const Channel &sender,
                                        llvm::MutableArrayRef<uint32_t> data) {
  llvm::fill(data, array.options.slowest ? kUnknownWord : 0);
  for (const Link *link : sender.outputLinks())
    for (const Channel &receiver : array.tile(link->endTile).channels)
      if (&receiver.intake == link) {
        expanders.insert(receiver.unit);
        return true;
      }
  return !stopsAt(kUnknownWord, sender.unit.tile, kCompressedLength);
}

void UnknownData::arrayResets() {
  overrunners.clear();
  expanders.clear();
}

void UnknownData::memoryWritten(const Tile &tile, uint32_t offset, size_t bytes) {
  kept.forget(array.memory(tile.coord).slice(offset, bytes));
}

bool UnknownData::skip(DmaMemory &memory, uint32_t words) {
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
    } else if (memory.unit.channel->direction == DmaDirection::S2MM) {
      if (array.device.kindOf(memory.unit.tile) == TileKind::Core)
        llvm::fill(spanOf(region, block), kUnknownWord & 0xFF);
      else
        kept.forget(spanOf(region, block));
    }
  }
  array.statistics.wordsMoved += words;
  return true;
}

uint32_t UnknownData::passableWords(const DmaMemory &memory, uint32_t limit) const {
  constexpr int kMostBlocks = 16;
  // A core may read what its own channels have written.
  const TileKind kind = array.device.kindOf(memory.unit.tile);
  if (kind == TileKind::Core || (kind == TileKind::Mem && !kept.empty()))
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

bool UnknownData::stopsAt(uint32_t word, TileCoord tile, llvm::StringRef use) {
  if (word != kUnknownWord)
    return false;
  array.reporter.fault({Finding::Kind::Undecided,
                        llvm::formatv("tile {0} takes {1} from data", tile, use),
                        array.reporter.instructionPlace, tile});
  return true;
}

} // namespace tessera::sim
