// Stretches of machine code, which compute first and are timed afterwards.
#include "CoreUnit.h"
#include "Tile.h"

namespace tessera::sim {

static_assert(Stretch::kMostCycles <= TileMemory::kForesight);

bool CoreUnit::takesStretches() const {
  return !array.options.arbitratesBanks && array.accessProbes.empty();
}

void CoreUnit::commit(const Stretch &stretch) {
  size_t passed = 0;
  const auto passUntil = [&](size_t cycle) {
    passCycles(stretch, passed, cycle - passed);
    passed = cycle;
  };
  for (llvm::ArrayRef<Stretch::Access> rest = stretch.accesses; !rest.empty();) {
    const Cycle start = clock() - passed * slowdown;
    if (rest = claimWhileFree(rest, start); rest.empty())
      break;
    const size_t cycle = rest.front().cycle;
    const Cycle asked = start + cycle * slowdown;
    Cycle turn = asked;
    for (; !rest.empty() && rest.front().cycle == cycle; rest = rest.drop_front()) {
      const auto [address, bytes, origin, _, writes, isImplicit] = rest.front();
      if (TileMemory *memory = pageMemories[address / Stretch::kPageBytes]; memory && bytes) {
        memory->foreseeChannels(asked);
        turn = std::max(turn, memory->claim(address % Stretch::kPageBytes, bytes, asked));
      } else if (bytes) {
        passUntil(cycle);
        if (!missMemory(address, bytes, writes, isImplicit, origin))
          return;
      }
    }
    if (turn > asked) {
      passUntil(cycle + 1);
      stallAhead(Activity::MemoryStall, turn - asked);
    }
  }
  passUntil(stretch.programCounters.size());
}

/// Returns the accesses from the first that needs more than a free bank.
llvm::ArrayRef<Stretch::Access> CoreUnit::claimWhileFree(llvm::ArrayRef<Stretch::Access> accesses,
                                                         Cycle start) {
  return accesses.drop_while([&, pace = slowdown, present = now()](const Stretch::Access &access) {
    TileMemory *memory = pageMemories[access.address / Stretch::kPageBytes];
    const Cycle asked = start + access.cycle * pace;
    return memory && access.bytes && memory->hasForeseen(present, asked) &&
           memory->claimIfFree(access.address % Stretch::kPageBytes, access.bytes, asked);
  });
}

void CoreUnit::passCycles(const Stretch &stretch, size_t first, size_t count) {
  if (count == 0)
    return;
  const llvm::ArrayRef<uint16_t> counters = stretch.programCounters.slice(first, count);
  trail.emplace_back(clock(), counters.front(), counters.drop_front());
  if (!hasListeners)
    return spend(count);
  for (size_t i = 0; i < count; ++i) {
    tellListeners(counters[i], stretch.events[first + i]);
    spend(1);
  }
}

} // namespace tessera::sim
