#include "TileMemory.h"

#include "Tile.h"

#include <bit>

namespace tessera::sim {

/// Physical banks for each one that the allocator sees.
constexpr int kBankHalves = 2;

TileMemory::TileMemory(Tile &tile)
    : bytes(tile.array.memory(tile.coord)), tile(tile), patience(tile.array.timing.bankPatience) {
  const bool hasPairs = tile.spec.kind == TileKind::Core;
  roundBanks = hasPairs ? kBankHalves : kBankHalves * tile.spec.banks;
  roundShift = hasPairs ? std::countr_zero<uint32_t>(tile.spec.bankBytes()) : 31;
}

bool TileMemory::makeRoom(BankSet banks, Cycle cycle) {
  Booking &booking = bookingAt(cycle);
  BankSet unserved = booking.overdue & banks;
  booking.overdue &= ~banks;
  for (Cycle earlier = cycle - patience; unserved && earlier < cycle; ++earlier) {
    BankSet &taken = bookingAt(earlier).taken;
    unserved &= std::exchange(taken, taken | unserved);
  }
  booking.taken |= unserved;
  raiseConflicts(booking.taken & banks, cycle);
  return !(booking.taken & banks);
}

void TileMemory::raiseConflicts(BankSet banks, Cycle cycle) {
  if (EventUnit *events = tile.memoryEvents())
    for (; banks; banks &= banks - 1)
      events->raiseConflict(std::countr_zero(banks), cycle);
}

// Stalls carry a stretch of machine code past the usual foresight.
Cycle TileMemory::foreseeChannels(Cycle cycle) {
  const Cycle now = tile.array.scheduler.now();
  if (!hasForeseen(now, cycle)) {
    foreseenAt = now;
    foreseenUntil = now + llvm::alignTo(cycle + 1 - now, kForesight);
    for (Channel &channel : tile.channels)
      channel.occupyBanks(std::min<Cycle>(foreseenUntil - now, bookings.size()));
  }
  return foreseenUntil;
}

void TileMemory::settle() {
  for (Channel &channel : tile.channels)
    channel.flush();
}

} // namespace tessera::sim
