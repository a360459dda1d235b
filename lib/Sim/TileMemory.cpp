#include "TileMemory.h"

#include "Tile.h"

namespace tessera::sim {

/// Physical banks for each one that the allocator sees.
constexpr int kBankHalves = 2;

TileMemory::TileMemory(Tile &tile) : bytes(tile.array.memory(tile.coord)), tile(tile) {
  if (tile.array.options.arbitratesBanks)
    freeFrom.resize(kBankHalves * tile.spec.banks);
}

// Consecutive lines go round all of a mem tile's banks, but round only a pair in a core tile.
int TileMemory::bankOf(uint32_t address) const {
  const uint32_t line = address / kLineBytes;
  if (tile.spec.kind == TileKind::Mem)
    return line % freeFrom.size();
  return address / tile.spec.bankBytes() * kBankHalves + line % kBankHalves;
}

Cycle TileMemory::claim(uint32_t address, uint32_t size) {
  const Cycle now = tile.array.scheduler.now();
  const auto forEachBank = [&](auto visit) {
    for (uint32_t line = address - address % kLineBytes; line < address + size; line += kLineBytes)
      visit(bankOf(line));
  };
  Cycle turn = now;
  forEachBank([&](int bank) {
    turn = std::max(turn, freeFrom[bank]);
    if (EventUnit *events = tile.memoryEvents(); events && freeFrom[bank] > now)
      events->raiseConflict(bank, freeFrom[bank] - now);
  });
  forEachBank([&](int bank) { freeFrom[bank] = turn + 1; });
  return turn;
}

void TileMemory::settle() {
  if (!freeFrom.empty())
    for (Channel &channel : tile.channels)
      channel.flush();
}

void TileMemory::load(uint32_t address, llvm::MutableArrayRef<uint8_t> to) {
  settle();
  llvm::copy(bytes.slice(address, to.size()), to.begin());
}

void TileMemory::store(uint32_t address, llvm::ArrayRef<uint8_t> from) {
  settle();
  llvm::copy(from, bytes.slice(address, from.size()).begin());
}

} // namespace tessera::sim
