#include "EventUnit.h"

#include "Tile.h"

namespace tessera::sim {

namespace reg = event_register;

namespace {
constexpr uint32_t kZeroTimerNow = 1U << 31;
constexpr uint32_t kEnableOccurred = 1 << 7, kDisableOccurred = 1 << 15;
} // namespace

/// The index of a register in a run of `count` that starts at `first`.
static std::optional<int> indexIn(uint32_t offset, uint32_t first, int count) {
  uint32_t index = (offset - first) / kWordBytes;
  return index < static_cast<uint32_t>(count) ? std::optional<int>(index) : std::nullopt;
}

EventUnit::EventUnit(Tile &tile, TileModule module)
    : Agent(tile.array.scheduler, Turn::Late), trace(tile), tile(tile), module(module),
      layout(tile.array.device.arch, module), evaluatedAt(now()) {
  resample();
}

bool EventUnit::owns(const TileSpec &spec, TileModule module, uint32_t offset) {
  const ModuleRegisters &registers = ModuleRegisters::of(module);
  if (offset - registers.block < reg::kEnd ||
      offset - registers.counterBlock < counter_register::kEnd)
    return true;
  if (module != TileModule::Memory &&
      indexIn(offset, spec.streamSwitch.portEventSelectionOffset(), 2))
    return true;
  if (module == TileModule::Core)
    return indexIn(offset, spec.coreControl + kCoreEnableEvents, 2).has_value();
  return (spec.locks && indexIn(offset, spec.lockEventSelection, 8)) ||
         (module == TileModule::MemTile && offset == kChannelSelectionOffset);
}

void EventUnit::write(uint32_t offset, uint32_t value) {
  uint32_t local = offset - layout.block;
  if (local == reg::kGenerate) {
    pulse(value & layout.selectorMask, now());
  } else if (local == reg::kTimerControl && value & kZeroTimerNow) {
    timerZero = now();
  } else if (std::optional<int> line = indexIn(local, reg::kBroadcast, kBroadcastLines)) {
    usedLines |= 1U << *line;
  } else if (std::optional<int> word = indexIn(local, reg::kStatus, kMaxEvents / 32)) {
    latched &= ~(EventSet(value) << 32 * *word);
  } else if (std::optional<int> counter =
                 indexIn(offset, layout.counterBlock + counter_register::kValue, layout.counters)) {
    counters[*counter].value += value - counterValue(counters[*counter]);
  } else if (local >= reg::kBroadcastBlock && local < reg::kTraceControl && local % 16 == 0 &&
             value) {
    tile.array.reporter.warn({Finding::Kind::Unmodelled,
                              "broadcasts reach every module: their block masks have no effect"});
  } else if (tile.core && offset == tile.spec.coreControl + kCoreEnableEvents) {
    coreFlags &= ~value;
  }
  if (layout.port)
    watchPorts();
  resample();
}

std::optional<uint32_t> EventUnit::peek(uint32_t offset) const {
  uint32_t local = offset - layout.block;
  if (std::optional<int> half = indexIn(local, reg::kTimer, 2))
    return timer() >> 32 * *half;
  if (std::optional<int> half = indexIn(local, reg::kTimerTrigger, 2))
    return timerTrigger() >> 32 * *half;
  if (std::optional<int> word = indexIn(local, reg::kStatus, kMaxEvents / 32))
    return (latched >> 32 * *word & EventSet(UINT32_MAX)).to_ulong();
  if (std::optional<int> counter =
          indexIn(offset, layout.counterBlock + counter_register::kValue, layout.counters))
    return counterValue(counters[*counter]);
  if (local == reg::kTraceStatus)
    return trace.status();
  if (module == TileModule::Core && offset == tile.spec.coreControl + kCoreEnableEvents)
    return (tile.stored(offset) & ~(kEnableOccurred | kDisableOccurred)) | coreFlags;
  return std::nullopt;
}

void EventUnit::post(int event, Cycle time, int delta) {
  changes.push({time, event, delta});
  wakeBy(time);
}

void EventUnit::pulse(int event, Cycle begin, Cycle cycles) {
  post(event, begin, 1);
  post(event, begin + cycles, -1);
}

int EventUnit::selected(uint32_t offset, int lowBit) const {
  return tile.stored(offset) >> lowBit & layout.selectorMask;
}

void EventUnit::step() {
  for (; !changes.empty() && changes.top().time <= now(); changes.pop()) {
    const Change &change = changes.top();
    raisedBy[change.event] += change.delta;
    raised[change.event] = raisedBy[change.event] > 0;
  }
  if (!changes.empty())
    wakeBy(changes.top().time);

  const EventSet previous = active;
  active.reset();
  active[kTrueEvent] = true;
  if (layout.stall)
    sampleCore();
  if (layout.dma)
    sampleChannels();
  if (layout.lock)
    sampleLocks();
  if (layout.port)
    samplePorts();
  active |= raised;
  advanceClocks();
  deriveGroups();
  deriveLogic(previous);
  active[kTimerSyncEvent] = isOn(selected(layout.block + reg::kTimerControl, 8));
  deriveGroups();
  active[0] = false;

  latched |= active;
  // Captures from hardware show the time before the start event zeroed the timer.
  const uint64_t time = timer();
  driveClocks();
  driveBroadcasts();
  if (module == TileModule::Core)
    driveCore(previous);
  trace.update(layout, active, time);
  if (trace.followsProgram())
    wakeBy(now() + 1);
}

uint64_t EventUnit::timerTrigger() const {
  uint32_t low = layout.block + reg::kTimerTrigger;
  return uint64_t{tile.stored(low + kWordBytes, UINT32_MAX)} << 32 | tile.stored(low, UINT32_MAX);
}

uint32_t EventUnit::counterValue(const Counter &counter) const {
  if (counter.isCleared && now() > evaluatedAt)
    return counter.counts;
  return counter.value + (counter.counts ? now() - evaluatedAt : 0);
}

uint32_t EventUnit::threshold(int counter) const {
  return tile.stored(layout.counterBlock + counter_register::kThreshold + kWordBytes * counter);
}

void EventUnit::advanceClocks() {
  if (std::exchange(timerIsHeld, false))
    timerZero = std::max(evaluatedAt, now() - 1);
  if (timer() == timerTrigger()) {
    active[kTimerReachedEvent] = true;
    wakeBy(now() + 1);
  }
  for (int index = 0; index < layout.counters; ++index) {
    Counter &counter = counters[index];
    counter.value = counterValue(counter);
    if (counter.counts && counter.value == threshold(index)) {
      active[kFirstCounterEvent + index] = true;
      wakeBy(now() + 1);
    }
  }
  evaluatedAt = now();
}

void EventUnit::driveClocks() {
  timerIsHeld = active[kTimerSyncEvent];
  if (uint64_t distance = timerTrigger() - timer(); distance && distance < kEndless)
    wakeBy(now() + distance);

  for (int index = 0; index < layout.counters; ++index) {
    Counter &counter = counters[index];
    uint32_t control = layout.counterBlock + counter_register::kControl + index / 2 * kWordBytes;
    int start = selected(control, 16 * (index % 2)), stop = selected(control, 16 * (index % 2) + 8);
    counter.isRunning = start != stop && (isOn(start) || counter.isRunning) && !isOn(stop);
    counter.counts = start == stop ? isOn(start) : counter.isRunning;
    counter.isCleared = isOn(selected(layout.counterBlock + counter_register::kReset, 8 * index));
    if (counter.isCleared)
      counter.value = 0;
    if (counter.counts && threshold(index) > counter.value)
      wakeBy(now() + (threshold(index) - counter.value));
  }
}

void EventUnit::deriveGroups() {
  for (auto [index, group] : llvm::enumerate(layout.groups)) {
    uint32_t mask = tile.stored(layout.block + reg::kGroupMasks + kWordBytes * index, UINT32_MAX) &
                    llvm::maskTrailingOnes<uint32_t>(group.members);
    active[group.event] =
        raised[group.event] || (active >> (group.event + 1) & EventSet(mask)).any();
  }
}

void EventUnit::deriveLogic(const EventSet &previous) {
  constexpr int kEdgeDetectors = 2;
  constexpr uint32_t kRising = 1 << 9, kFalling = 1 << 10;
  for (int index = 0; index < kEdgeDetectors; ++index) {
    int source = selected(layout.block + reg::kEdges, 16 * index);
    uint32_t control = tile.stored(layout.block + reg::kEdges) >> 16 * index;
    if (isOn(source) != previous[source] && control & (isOn(source) ? kRising : kFalling)) {
      active[layout.edge + index] = true;
      wakeBy(now() + 1);
    }
  }

  auto combine = [&](int index, int first, int second) {
    constexpr uint32_t kNegates = 1, kIsOr = 2;
    uint32_t logic = tile.stored(layout.block + reg::kComboControl) >> 8 * index;
    bool x = isOn(first), y = isOn(second) != ((logic & kNegates) != 0);
    if (logic & kIsOr ? x || y : x && y)
      active[layout.combo + index] = true;
  };
  uint32_t inputs = layout.block + reg::kComboInputs;
  combine(0, selected(inputs, 0), selected(inputs, 8));
  combine(1, selected(inputs, 16), selected(inputs, 24));
  combine(2, layout.combo, layout.combo + 1);
}

void EventUnit::driveBroadcasts() {
  forEachPort(usedLines, [&](int line) {
    bool isDriven = isOn(selected(layout.block + reg::kBroadcast + kWordBytes * line, 0));
    if (isDriven == (drivenLines >> line & 1))
      return;
    drivenLines ^= 1U << line;
    // A unit that is made while the line is high must not see only its fall.
    std::vector<EventUnit *> &hearers = listeners[line];
    if (isDriven)
      hearers = tile.array.eventUnits;
    for (EventUnit *unit : hearers)
      if (unit != this || module != TileModule::Shim)
        unit->post(unit->layout.broadcast + line, now() + tile.array.timing.broadcast,
                   isDriven ? 1 : -1);
  });
}

bool EventUnit::drivesCore() const {
  return tile.core && (tile.stored(tile.spec.coreControl + kCoreResetEvent) ||
                       tile.stored(tile.spec.coreControl + kCoreEnableEvents));
}

void EventUnit::driveCore(const EventSet &previous) {
  namespace bits = fields::core_control;
  auto rises = [&](uint32_t offset, int lowBit) {
    int event = selected(tile.spec.coreControl + offset, lowBit);
    return isOn(event) && !previous[event];
  };
  CoreUnit &core = *tile.core;
  if (rises(kCoreResetEvent, 0)) {
    uint32_t control = core.readControl();
    core.writeControl(control | bits::kReset.mask());
    core.writeControl(control);
  }
  if (rises(kCoreEnableEvents, 0)) {
    coreFlags |= kEnableOccurred;
    core.writeControl(core.readControl() | bits::kEnable.mask());
  }
  if (rises(kCoreEnableEvents, 8)) {
    coreFlags |= kDisableOccurred;
    core.writeControl(core.readControl() & ~bits::kEnable.mask());
  }
}

} // namespace tessera::sim
