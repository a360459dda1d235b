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
  const TileMemory *foreseen = nullptr;
  Cycle foreseenUntil = 0;
  Cycle start = clock(), wait = 0; // Of cycle `passed`; and after that of the latest access.
  size_t latest = 0;
  const auto stall = [&] {
    passUntil(latest + 1);
    stallAhead(Activity::MemoryStall, std::exchange(wait, 0));
    start = clock();
  };

  for (const Stretch::Access &access : stretch.accesses) {
    if (wait && access.cycle != latest)
      stall();
    latest = access.cycle;
    TileMemory *memory = pageMemories[access.address / Stretch::kPageBytes];
    if (access.bytes == 0)
      continue;
    if (!memory) [[unlikely]] {
      passUntil(latest);
      start = clock();
      if (!missMemory(access.address, access.bytes, access.writes, access.isImplicit,
                      access.origin))
        return;
      continue;
    }
    const Cycle asked = start + (latest - passed) * slowdown;
    if (memory != foreseen || asked >= foreseenUntil) {
      foreseenUntil = memory->foreseeChannels(asked);
      foreseen = memory;
    }
    wait = std::max(wait, memory->claim(access.address % Stretch::kPageBytes, access.bytes, asked) -
                              asked);
  }
  if (wait)
    stall();
  passUntil(stretch.programCounters.size());
}

void CoreUnit::passCycles(const Stretch &stretch, size_t first, size_t count) {
  if (count == 0)
    return;
  const llvm::ArrayRef<uint16_t> counters = stretch.programCounters.slice(first, count);
  trail.push_back({clock(), counters.front(), counters.drop_front()});
  if (!hasListeners)
    return spend(count);
  for (size_t i = 0; i < count; ++i) {
    tellListeners(counters[i], stretch.events[first + i]);
    spend(1);
  }
}

} // namespace tessera::sim
