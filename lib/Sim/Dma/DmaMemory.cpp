#include "DmaMemory.h"

#include "Tile.h"

namespace tessera::sim {

DmaMemory::DmaMemory(Array &array, Unit unit) : unit(unit), array(array) {
  const TileSpec &spec = array.device.spec(unit.tile);
  if (isShim(spec.kind))
    return;
  uint64_t own = array.device.dmaWindow(unit.tile, unit.tile)->addressBase / kWordBytes;
  windows.push_back({own, array.memory(unit.tile), unit.tile});
  if (!spec.reachesNeighbours(unit.channel->index))
    return;
  for (int side : {-1, 1}) {
    TileCoord owner{unit.tile.col + side, unit.tile.row};
    windows.push_back(
        {own + side * int64_t{spec.memoryBytes / kWordBytes},
         array.device.contains(owner) ? array.memory(owner) : array.memoryBeside(owner), owner});
  }
}

void DmaMemory::begin(const AddressWalk &addresses, int descriptor, const SourcePlace &origin) {
  walk = addresses;
  claimedLine.reset();
  bd = descriptor;
  place = &origin;
}

DmaMemory::Region DmaMemory::regionAt(uint64_t address) const {
  for (const Region &window : windows)
    if (window.holds(address, address))
      return window;
  Region region;
  if (uint64_t slot = address * kWordBytes >> kHostWindowBits; slot && windows.empty()) {
    region.argument = static_cast<int>(slot - 1);
    region.first = hostAddressOf(region.argument) / kWordBytes;
    if (slot <= array.hostBuffers.size())
      region.bytes = array.hostBuffers[region.argument].bytes;
  }
  return region;
}

DmaMemory::Turn DmaMemory::claimNextLine() {
  constexpr uint32_t kLineWords = TileMemory::kLineBytes / kWordBytes;
  if (windows.empty())
    return {};
  const Block block = AddressWalk(walk).next(kLineWords);
  if (block.isPadding)
    return {.words = block.words};
  const uint32_t restOfLine = kLineWords - block.address % kLineWords;
  Turn turn{.words = block.step == 1 ? std::min(block.words, restOfLine) : 1};
  const uint64_t line = block.address / kLineWords;
  const Region region = regionAt(block.address);
  if (std::exchange(claimedLine, line) != line && region.owner &&
      array.device.contains(*region.owner))
    turn.cycle = array.tile(*region.owner)
                     .memory.claim((block.address - region.first) * kWordBytes, kWordBytes,
                                   array.scheduler.now());
  return turn;
}

void DmaMemory::occupyBanks(uint32_t words) const {
  TileMemory &memory = array.tile(unit.tile).memory;
  AddressWalk rest = walk;
  Cycle cycle = array.scheduler.now();
  std::optional<uint64_t> line;
  while (words > 0) {
    const Block block = rest.next(words);
    // A run that is in the middle of a line has asked for it already.
    if (!line && block.step == 1 && block.address * kWordBytes % TileMemory::kLineBytes != 0)
      line = block.address * kWordBytes / TileMemory::kLineBytes;
    for (uint32_t plane = 0; plane < block.planes; ++plane)
      for (uint32_t row = 0; row < block.rows; ++row)
        for (uint32_t word = 0; word < block.words; ++word, ++cycle, --words) {
          const uint64_t address = block.addressOf(word, row, plane) * kWordBytes;
          const uint64_t next = address / TileMemory::kLineBytes;
          if (std::exchange(line, next) != next && address < memory.bytes.size())
            memory.occupy(address, cycle);
        }
  }
}

template <typename Copy>
void DmaMemory::visit(uint32_t words, Copy copy) {
  array.statistics.wordsMoved += words;
  Region region;
  for (uint32_t done = 0; done < words;) {
    Block block = walk.next(words - done);
    if (block.isPadding) {
      copy(block, nullptr, done);
    } else {
      if (!region.holds(block.address, block.address))
        region = regionAt(block.address);
      if (region.holds(block.address, block.lastAddress()) && !array.options.memory &&
          array.accessProbes.empty())
        copy(block, &region.bytes[(block.address - region.first) * kWordBytes], done);
      else if (!visitWords(block, done, copy))
        return;
    }
    done += block.size();
  }
}

/// The slow way: for a block that is observed, spans two memories or leaves its own.
template <typename Copy>
bool DmaMemory::visitWords(const Block &block, uint32_t done, Copy copy) {
  for (uint32_t i = 0; i < block.size();) {
    uint32_t inRow = i % block.words, row = i / block.words;
    Block part{.address = block.addressOf(inRow, row % block.rows, row / block.rows)};
    Region region = regionAt(part.address);
    if (!region.holds(part.address, part.address)) {
      faultAt(part.address);
      return false;
    }
    uint64_t offset = (part.address - region.first) * kWordBytes;
    part.words = std::min<uint64_t>(block.step == 1 ? block.words - inRow : 1,
                                    (region.bytes.size() - offset) / kWordBytes);
    copy(part, &region.bytes[offset], done + i);
    if (array.options.memory)
      array.options.memory->record({unit, region.owner, std::max(region.argument, 0), offset,
                                    uint64_t{part.words} * kWordBytes});
    if (!array.accessProbes.empty() && region.owner)
      array.accessProbes.tell(&AccessProbe::memoryAccessed, unit,
                              {*region.owner, static_cast<int64_t>(offset),
                               int64_t{part.words} * kWordBytes,
                               unit.channel->direction == DmaDirection::S2MM},
                              place->file.empty() ? array.reporter.placeOf(unit) : *place);
    i += part.words;
  }
  return true;
}

void DmaMemory::read(uint32_t *stream, uint32_t words) {
  if (array.substitute && array.substitute->read(*this, stream, words))
    return;
  visit(words, [&](const Block &block, const uint8_t *memory, uint32_t done) {
    if (memory)
      gather(block, memory, stream + done);
    else
      std::fill_n(stream + done, block.size(), padWord);
  });
}

void DmaMemory::write(const uint32_t *stream, uint32_t words) {
  if (array.substitute && array.substitute->write(*this, stream, words))
    return;
  visit(words, [&](const Block &block, uint8_t *memory, uint32_t done) {
    if (memory)
      scatter(block, stream + done, memory);
  });
}

void DmaMemory::faultAt(uint64_t address) const {
  Region region = regionAt(address);
  std::string where;
  if (!windows.empty()) {
    where = llvm::formatv("address {0:x}, outside the memory that it reaches; check the "
                          "descriptor's offset, sizes and strides",
                          address * kWordBytes);
  } else if (region.argument < 0) {
    where = llvm::formatv("host address {0:x}, outside every host buffer; the descriptor needs an "
                          "address patch",
                          address * kWordBytes);
  } else if (static_cast<size_t>(region.argument) >= array.hostBuffers.size()) {
    where = llvm::formatv("argument {0}, but the launch has {1}; supply that argument",
                          region.argument, counted(array.hostBuffers.size(), "host buffer"));
  } else if (region.bytes.empty()) {
    where = llvm::formatv("argument {0}, whose buffer is missing or empty; supply that argument",
                          region.argument);
  } else {
    const std::string &name = array.hostBuffers[region.argument].name;
    where = llvm::formatv("byte {0} of argument {1}{2}, outside its {3}; pass a larger buffer, or "
                          "check the transfer's offset, sizes and strides",
                          static_cast<int64_t>(address - region.first) * kWordBytes,
                          region.argument, name.empty() ? "" : " (`" + name + "`)",
                          counted(region.bytes.size(), "byte"));
  }
  Reporter &reporter = array.reporter;
  reporter.fault(
      {Finding::Kind::Fault,
       llvm::formatv("descriptor {0} of {1} {2} {3}", bd, reporter.describe(unit),
                     unit.channel->direction == DmaDirection::S2MM ? "writes" : "reads", where),
       place->file.empty() ? reporter.placeOf(unit) : *place, unit.tile});
}

} // namespace tessera::sim
