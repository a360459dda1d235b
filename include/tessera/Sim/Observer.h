// Ways to watch a run that need no trace unit and do not disturb it.
#pragma once

#include "tessera/Sim/Core.h"

namespace tessera::sim {

/// A core, or with `channel`, a DMA channel.
struct Unit {
  TileCoord tile;
  std::optional<DmaChannel> channel;
  auto operator<=>(const Unit &) const = default;
};

enum class Activity : uint8_t {
  // A unit is in one of these states at a time.
  Idle,    ///< Never reported.
  Running, ///< A core computes, or a channel moves one word each cycle.
  LockStall,
  StreamStall, ///< Starved if it reads the stream, held back if it writes.
  CascadeStall,
  // These lie over the states. All but Vector last one cycle.
  Vector,
  Event0,
  Event1,
  StartTask,
  FinishedBd,
  FinishedTask,
  /// A state, with Options::arbitratesBanks. It comes last as timelines number their tracks by
  /// this.
  MemoryStall,
};

/// The cycles from `begin` up to, but without, `end`.
struct Interval {
  Unit unit;
  Activity activity = Activity::Idle;
  Cycle begin = 0;
  Cycle end = 0;
  auto operator<=>(const Interval &) const = default;
};

class TimelineObserver {
public:
  virtual ~TimelineObserver() = default;
  /// Intervals of one unit and activity come in order. Open ones are cut when a launch ends.
  virtual void record(const Interval &interval) = 0;
};

/// Consecutive bytes that a channel reads (MM2S) or writes (S2MM).
struct DmaAccess {
  Unit unit;
  std::optional<TileCoord> owner; ///< Of the memory; none for a host buffer.
  int argument = 0;               ///< Of the host buffer.
  uint64_t offset = 0;
  uint64_t bytes = 0;
};

class MemoryObserver {
public:
  virtual ~MemoryObserver() = default;
  virtual void record(const DmaAccess &access) = 0;
};

} // namespace tessera::sim
