#include "Untimed/Handovers.h"

#include "Tile.h"

namespace tessera::sim {

Handover *Handovers::claim(LockRef lock, Part &part, bool gives) {
  const Tile &tile = array.tile(lock.tile);
  const int value = tile.locks.value(lock.id);
  Handover &handover =
      locks.try_emplace({lock.tile, lock.id}, Handover{value, tile.spec.maxLockValue - value})
          .first->second;
  Part *&user = gives ? handover.giver : handover.taker;
  if (!user)
    user = &part;
  return user == &part ? &handover : nullptr;
}

void Handovers::pairUp() {
  std::map<std::pair<Part *, Part *>, Handover *> single; // By giver and taker.
  for (Handover &lock : llvm::make_second_range(locks)) {
    if (!lock.giver || !lock.taker)
      continue;
    Handover *other = std::exchange(single[{lock.taker, lock.giver}], nullptr);
    if (!other) {
      single[{lock.giver, lock.taker}] = &lock;
      continue;
    }
    // Neither can hold more than both do now, plus what each part gives before it has taken it.
    const int room = std::min(lock.credit - other->value, other->credit - lock.value);
    if (room < 0)
      continue;
    lock.credit = other->credit = room / 2;
    lock.partner = other;
    other->partner = &lock;
  }
}

void Handovers::publish() const {
  for (const auto &[place, lock] : locks)
    array.tile(place.first).locks.overwrite(place.second, lock.value);
}

void Handovers::addTo(State &state) const {
  for (const Handover &lock : llvm::make_second_range(locks))
    state.add(static_cast<uint64_t>(lock.credit) << 8 | lock.value);
}

} // namespace tessera::sim
