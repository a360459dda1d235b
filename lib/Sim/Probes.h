// What the model tells of itself as it runs. It does not know who listens, or why. A probe may read
// any part's state, and may warn or fault, but changes nothing else.
#pragma once

#include "tessera/Sim/Names.h"
#include "tessera/Sim/Observer.h"

#include "llvm/ADT/SmallVector.h"

namespace tessera::sim {

class Channel;
class CoreUnit;
class Junction;
class Tile;
struct Task;

/// Hears of events that are rare, or as frequent as instructions.
class LaunchProbe {
public:
  virtual void launchBegins() {}
  /// The last instruction has ended, and data in flight is about to drain.
  virtual void sequenceEnded() {}
  virtual void launchDrained() {}
  /// Of a launch, a load or a configuration, however it ended.
  virtual void jobEnded() {}
  /// A load is about to replace every part of every tile.
  virtual void arrayResets() {}
  virtual void namesChanged() {}

  /// It is the last in the channel's queue.
  virtual void taskQueued(const Channel &, llvm::ArrayRef<int> descriptors) {}
  /// To a channel that is held in reset, or else to a full queue.
  virtual void taskLost(const Channel &, const Task &, bool isInReset, bool overflowedBefore) {}
  /// Repeats were skipped in which the channel would have been given tasks.
  virtual void tasksSkipped(const Channel &) {}
  /// One more slave port, and not the first, has used an arbiter. `users` has a bit for each.
  virtual void arbiterShared(TileCoord, uint32_t users) {}
  /// The token at its front has no route.
  virtual void tokenDropped(const Junction &, Unit sender) {}
  /// Before and after a control packet changes a register that routes.
  virtual void packetWillReroute() {}
  virtual void packetRerouted(const Tile &, uint32_t offset, uint32_t old) {}

protected:
  ~LaunchProbe() = default;
};

/// Hears of each word that is written through a tile's register map, before it takes effect.
class WriteProbe {
public:
  virtual void memoryWritten(const Tile &, uint32_t offset, size_t bytes) {}
  virtual void registerWritten(const Tile &, uint32_t offset, uint32_t old, uint32_t value) {}

protected:
  ~WriteProbe() = default;
};

/// Hears of all that units do with locks and tile memories. While one listens, transfers are slow.
class AccessProbe {
public:
  /// A register write has started a core's program, or given a channel a task.
  virtual void unitStarted(Unit) {}
  virtual void lockSet(LockRef, int value) {}
  /// Without a unit, by a register access.
  virtual void lockAcquired(std::optional<Unit>, LockRef, int request) {}
  virtual void lockReleased(std::optional<Unit>, LockRef, int amount) {}
  /// By a program that tells which pointer the address derives from.
  virtual void pointerAccessed(const CoreUnit &, const MemoryAccess &) {}
  /// By a channel, or by machine code.
  virtual void memoryAccessed(Unit, const MemoryAccess &, const SourcePlace &) {}

protected:
  ~AccessProbe() = default;
};

/// Probes hear of an event in the order in which they were added.
template <typename Probe>
class Probes {
public:
  void add(Probe &probe) { probes.push_back(&probe); }
  bool empty() const { return probes.empty(); }

  template <typename... Details>
  void tell(void (Probe::*event)(Details...), std::type_identity_t<Details>... details) const {
    for (Probe *probe : probes)
      (probe->*event)(details...);
  }

private:
  llvm::SmallVector<Probe *, 4> probes;
};

} // namespace tessera::sim
