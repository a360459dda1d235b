// The counting locks of one tile.
#pragma once

#include "Reporter.h"

namespace tessera::sim {

class Tile;

class Locks {
public:
  explicit Locks(Tile &tile);

  int value(int id) const { return locks[id].value; }
  /// Null if no core or channel has released it, or a register access did so last.
  const Agent *lastReleaser(int id) const { return locks[id].lastReleaser; }
  void overwrite(int id, int value);
  bool grants(int id, int request) const {
    return request < 0 ? value(id) >= -request : value(id) == request;
  }
  /// On failure, `waiter` is woken in the cycle after the lock next changes.
  bool acquire(int id, int request, Agent *waiter, std::optional<Unit> by);
  /// Faults if the lock would leave its range. `by` is the unit behind `agent`, if any.
  void release(int id, int amount, const Agent *agent, std::optional<Unit> by);

  void addTo(State &state) const;

private:
  struct Lock {
    int value = 0;
    const Agent *lastReleaser = nullptr;
    llvm::SmallVector<Agent *, 2> waiters;
  };

  void change(Lock &lock, int value);

  Tile &tile;
  std::vector<Lock> locks;
};

} // namespace tessera::sim
