#include "Untimed/PulledCore.h"

#include "Tile.h"

namespace tessera::sim {

/// A program that yields has computed for at most as long as this many steps take.
constexpr int64_t kStepsPerQuantum = 2000;

PulledCore::PulledCore(Allowance &allowance, Handovers &locks, Array &array, TileCoord coord,
                       const CoreLoader &loader)
    : Part(allowance), array(array), coord(coord) {
  if (llvm::errorToBool(loader(*this).moveInto(program)) || !program) {
    allowance.revoke();
    return;
  }
  const int perTile = array.device.spec(coord).locks;
  const std::vector<LockUse> uses = program->lockUses();
  for (const Window &window : array.device.coreWindows(coord))
    for (const auto &[id, releases] : uses) {
      if (id < window.lockBase || id >= window.lockBase + perTile)
        continue;
      std::vector<Handover *> &byId = releases ? given : taken;
      byId.resize(std::max<size_t>(byId.size(), id + 1));
      byId[id] = locks.claim({window.owner, id - window.lockBase}, *this, releases);
    }
}

const Device &PulledCore::device() const { return array.device; }

llvm::MutableArrayRef<uint8_t> PulledCore::memory(TileCoord owner) {
  allowance.revoke();
  return array.memory(owner);
}

bool PulledCore::step() {
  if (!program)
    return false;
  hasReleased = isBlocked = false;
  if (program->resume() == CoreProgram::State::Done)
    program.reset();
  else if (!isBlocked)
    allowance.steps -= kStepsPerQuantum;
  return hasReleased || !isBlocked;
}

static Handover *handoverAt(llvm::ArrayRef<Handover *> byId, int id) {
  return static_cast<size_t>(id) < byId.size() ? byId[id] : nullptr;
}

bool PulledCore::acquire(int lockId, int value) {
  Handover *lock = handoverAt(taken, lockId);
  if (!lock || value >= 0)
    return allowance.revoke();
  isBlocked = (hasReleased && lock->value < -value) || !lock->take(-value);
  return !isBlocked;
}

bool PulledCore::release(int lockId, int value) {
  Handover *lock = handoverAt(given, lockId);
  if (!lock || value < 0 || value > INT16_MAX || !lock->give(value))
    return allowance.revoke();
  --allowance.steps;
  hasReleased = true;
  return true;
}

void PulledCore::addTo(State &state) {
  state.add(program != nullptr);
  if (program)
    program->addTo(state);
}

} // namespace tessera::sim
