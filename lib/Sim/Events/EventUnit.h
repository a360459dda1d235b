// The events of one module, and what they drive: timer, counters, broadcast and the trace unit.
#pragma once

#include "EventLayout.h"
#include "Stream/Switch.h"
#include "TraceUnit.h"
#include "tessera/Device/TileSpec.h"
#include "tessera/Sim/Observer.h"

#include <queue>

namespace tessera::sim {

/// In the order of each selector's four events.
enum class LockEvent : uint8_t { AcquireEqual, AcquireAtLeast, Release, HoldsValue };

/// Evaluated at the end of each cycle in which an event may change; between those, all hold.
class EventUnit final : public Agent {
public:
  EventUnit(Tile &tile, TileModule module);

  static bool owns(const TileSpec &spec, TileModule module, uint32_t offset);
  /// Follows the tile's storing of the value.
  void write(uint32_t offset, uint32_t value);
  /// Only for registers that do not simply hold what was written.
  std::optional<uint32_t> peek(uint32_t offset) const;

  /// The state of a core, channel or lock has changed.
  void resample() { wakeBy(now()); }
  /// Links have changed, and have forgotten who watches them.
  void watchPorts();
  void raise(CoreEvent event, Cycle begin, Cycle cycles);
  void raise(DmaChannel channel, Activity event);
  void raise(int lock, LockEvent event);
  void raiseConflict(int bank, Cycle cycle) { pulse(layout.conflict + bank, cycle); }
  /// For a stall that a core takes while it is ahead of the array.
  void raiseStall(Activity stall, Cycle begin, Cycle cycles);
  bool watchesProgramCounter() const;
  /// The events of the addresses and ranges that PC_Event0 to PC_Event3 name.
  void raiseProgramCounter(uint32_t address, Cycle cycle);

  /// Whether an event may reset, enable or disable the core.
  bool drivesCore() const;

  void step() override;

  TraceUnit trace;

private:
  struct Change {
    Cycle time;
    int event;
    int delta;
    bool operator>(const Change &other) const { return time > other.time; }
  };
  struct Counter {
    uint32_t value = 0; ///< At the start of the cycle `evaluatedAt`.
    bool isRunning = false;
    bool counts = false; ///< In the cycles since then.
    bool isCleared = false;
  };

  void post(int event, Cycle time, int delta);
  void pulse(int event, Cycle begin, Cycle cycles = 1);
  /// Bits of an event register that select an event.
  int selected(uint32_t offset, int lowBit) const;
  bool isOn(int event) const { return event != 0 && active[event]; }

  // Sources, in EventSources.cpp.
  std::optional<int> slotOf(DmaChannel channel, int selector) const;
  const PortTap &tapOf(int selector) const;
  uint32_t lockSelection(int selector) const;
  void sampleCore();
  void sampleChannels();
  void sampleLocks();
  void samplePorts();

  void advanceClocks();
  void deriveGroups();
  void deriveLogic(const EventSet &previous);
  void driveClocks();
  void driveBroadcasts();
  void driveCore(const EventSet &previous);
  uint64_t timer() const { return timerIsHeld ? 0 : now() - timerZero; }
  uint64_t timerTrigger() const;
  uint32_t counterValue(const Counter &counter) const;
  uint32_t threshold(int counter) const;

  Tile &tile;
  const TileModule module;
  const EventLayout layout;
  std::priority_queue<Change, std::vector<Change>, std::greater<>> changes;
  std::array<int, kMaxEvents> raisedBy{};
  EventSet raised;
  EventSet active;
  EventSet latched;
  Cycle evaluatedAt;
  Cycle timerZero = 0;
  bool timerIsHeld = false;
  std::array<Counter, 4> counters;
  uint32_t drivenLines = 0;
  uint32_t usedLines = 0;
  std::array<std::vector<EventUnit *>, kBroadcastLines> listeners;
  uint32_t coreFlags = 0;
};

} // namespace tessera::sim
