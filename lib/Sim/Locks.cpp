#include "Locks.h"

#include "Tile.h"

namespace tessera::sim {

Locks::Locks(Tile &tile) : tile(tile), locks(tile.spec.locks) {}

void Locks::change(Lock &lock, int value) {
  lock.value = value;
  for (Agent *waiter : lock.waiters)
    waiter->wakeBy(waiter->now() + 1);
  lock.waiters.clear();
}

void Locks::overwrite(int id, int value) {
  change(locks[id], value);
  tile.array.accessProbes.tell(&AccessProbe::lockSet, {tile.coord, id}, value);
  if (EventUnit *events = tile.memoryEvents())
    events->resample();
}

bool Locks::acquire(int id, int request, Agent *waiter, std::optional<Unit> by) {
  Lock &lock = locks[id];
  if (!grants(id, request)) {
    if (waiter && !llvm::is_contained(lock.waiters, waiter))
      lock.waiters.push_back(waiter);
    return false;
  }
  if (request < 0)
    change(lock, lock.value + request);
  tile.array.accessProbes.tell(&AccessProbe::lockAcquired, by, {tile.coord, id}, request);
  if (EventUnit *events = tile.memoryEvents())
    events->raise(id, request < 0 ? LockEvent::AcquireAtLeast : LockEvent::AcquireEqual);
  return true;
}

void Locks::release(int id, int amount, const Agent *agent, std::optional<Unit> by) {
  Lock &lock = locks[id];
  int64_t value = int64_t{lock.value} + amount;
  if (value < 0 || value > tile.spec.maxLockValue) {
    Reporter &reporter = tile.array.reporter;
    SourcePlace place = reporter.placeOf(NamedPart::Kind::Lock, tile.coord, id);
    return reporter.fault(
        {Finding::Kind::Fault,
         llvm::formatv("{0} {1}: {2} releases it by {3} while it holds {4}, and a lock holds 0 to "
                       "{5}; match each release with an acquire",
                       reporter.describe(LockRef{tile.coord, id}),
                       value < 0 ? "underflows" : "overflows",
                       by ? reporter.describe(*by) : "a register access", amount, lock.value,
                       tile.spec.maxLockValue),
         place.file.empty() && by ? reporter.placeOf(*by) : place, tile.coord});
  }
  lock.lastReleaser = agent;
  tile.array.accessProbes.tell(&AccessProbe::lockReleased, by, {tile.coord, id}, amount);
  change(lock, static_cast<int>(value));
  if (EventUnit *events = tile.memoryEvents())
    events->raise(id, LockEvent::Release);
}

} // namespace tessera::sim
