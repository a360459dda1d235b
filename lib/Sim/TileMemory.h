// A tile's data memory, and the turns that cores and channels take at its banks.
#pragma once

#include "tessera/Sim/Core.h"

namespace tessera::sim {

class Tile;

class TileMemory {
public:
  /// What one bank serves in a cycle.
  static constexpr uint32_t kLineBytes = 16;
  /// How far machine code may run ahead of the array, and so book its turns.
  static constexpr Cycle kForesight = 64;

  explicit TileMemory(Tile &tile);

  /// Books the banks that hold these bytes for one cycle, and returns which: the first from `from`
  /// on in which all are free. Whoever loses a cycle is thus first in the next.
  Cycle claim(uint32_t address, uint32_t size, Cycle from) {
    const BankSet banks = banksOf(address, size);
    Cycle turn = from;
    while ((bookingAt(turn).wanted() & banks) && !makeRoom(banks, turn))
      ++turn;
    bookingAt(turn).taken |= banks;
    return turn;
  }
  /// For a channel that never stalls. It takes a cycle that the cores leave free, and goes before
  /// them only when its patience has run out.
  void occupy(uint32_t address, Cycle cycle) {
    bookingAt(cycle + patience).overdue |= banksOf(address, 1);
  }
  /// Has the tile's channels occupy what they will use if they go on as they move now. Returns the
  /// end of what is foreseen, which is past `cycle`.
  Cycle foreseeChannels(Cycle cycle);

  // The usual case of a claim, which calls nothing.

  bool hasForeseen(Cycle now, Cycle cycle) const {
    return foreseenAt == now && cycle < foreseenUntil;
  }
  bool claimIfFree(uint32_t address, uint32_t size, Cycle cycle) {
    const BankSet banks = banksOf(address, size);
    Booking &booking = bookingAt(cycle);
    if (booking.wanted() & banks)
      return false;
    booking.taken |= banks;
    return true;
  }

  /// With Options::arbitratesBanks, a core's accesses come after the words that have moved so far.
  void settle();

  /// They belong to the array, since a reset keeps them.
  const llvm::MutableArrayRef<uint8_t> bytes;

private:
  /// A bit for each physical bank.
  using BankSet = uint32_t;
  struct Booking {
    BankSet wanted() const { return taken | overdue; }

    Cycle cycle = 0;
    BankSet taken = 0;
    BankSet overdue = 0; ///< Channels take these, unless they were free in the cycles before.
  };

  // Consecutive lines go round all of a mem tile's banks, but round only a pair in a core tile.
  BankSet banksOf(uint32_t address, uint32_t size) const {
    const BankSet round = size > kLineBytes ? (1U << roundBanks) - 1
                                            : 1U << (address / kLineBytes & (roundBanks - 1));
    return round << (address >> roundShift) * roundBanks;
  }
  Booking &bookingAt(Cycle cycle) {
    Booking &booking = bookings[cycle % bookings.size()];
    if (booking.cycle != cycle)
      booking = {cycle};
    return booking;
  }
  /// Settles when the channels have used these banks, and returns whether all are then free.
  bool makeRoom(BankSet banks, Cycle cycle);
  void raiseConflicts(BankSet banks, Cycle cycle);

  Tile &tile;
  const Cycle patience;
  uint32_t roundBanks;
  uint32_t roundShift; ///< From an address to the number of its round of banks.
  std::array<Booking, 4 * kForesight> bookings;
  Cycle foreseenAt = 0, foreseenUntil = 0;
};

} // namespace tessera::sim
