#include "TraceUnit.h"
#include "tessera/Support/WarningNames.h"

#include "Tile.h"

namespace tessera::sim {

namespace reg = event_register;

namespace {
constexpr int kSlots = 8;
constexpr uint32_t kEventPc = 1, kExecution = 2;
/// Far more than the hardware holds, so that only a full trace buffer loses events.
constexpr size_t kMaxBacklogWords = 1 << 14;
} // namespace

TraceUnit::TraceUnit(Tile &tile) : sender(tile.array), tile(tile) {}

uint32_t TraceUnit::status() const { return static_cast<uint32_t>(state) << 8 | mode; }

bool TraceUnit::followsProgram() const {
  return state == State::Running && mode == kEventPc && slots &&
         tile.core->log.current() == Activity::Running && tile.core->programCounter();
}

int TraceUnit::slotEvent(const EventLayout &layout, int slot) const {
  uint32_t word = tile.stored(layout.block + reg::kTraceSlots + slot / 4 * kWordBytes);
  return word >> 8 * (slot % 4) & layout.selectorMask;
}

void TraceUnit::update(const EventLayout &layout, const EventSet &active, uint64_t timer) {
  uint32_t control = tile.stored(layout.block + reg::kTraceControl);
  sender.expectsMore = control != 0;
  bool starts = active[control >> 16 & layout.selectorMask];
  bool stops = active[control >> 24 & layout.selectorMask];
  if (state == State::Idle && starts && !stops)
    start(layout, timer);
  if (state == State::Overrun && stops)
    state = State::Idle;
  if (state != State::Running)
    return;

  uint8_t next = 0;
  for (int slot = 0; slot < kSlots; ++slot)
    next |= active[slotEvent(layout, slot)] << slot;
  const uint32_t address = mode == kEventPc ? tile.core->programCounter().value_or(0) : 0;
  if (next == slots && address == programCounter && !stops)
    return;
  encoder.hold(slots, sender.now() - slotsSince, programCounter);
  slots = next;
  programCounter = address;
  slotsSince = sender.now();
  if (stops) {
    // A unit that stops on an event that it also records does record it.
    encoder.hold(slots, 1, programCounter);
    encoder.stop();
    state = State::Idle;
  }
  sendPackets(layout);
}

void TraceUnit::start(const EventLayout &layout, uint64_t timer) {
  mode = layout.instruction ? tile.stored(layout.block + reg::kTraceControl) & 3 : 0;
  const bool hasMachineCode = tile.core && tile.core->holdsMachineCode();
  if (mode >= kExecution)
    return warn(std::string("execution trace records nothing, since ") +
                (hasMachineCode ? "its frames are not modelled; use event-PC mode"
                                : "host code has no program counter"));
  if (mode == kEventPc && !hasMachineCode)
    warn("event-PC trace gives every PC as 0, since host code has no program counter");
  for (int slot = 0; slot < kSlots; ++slot)
    if (int event = slotEvent(layout, slot);
        layout.isUnmodelled(event, tile.array.options.arbitratesBanks, hasMachineCode))
      tile.array.reporter.warn(
          {.kind = Finding::Kind::Unmodelled,
           .message = llvm::formatv("the trace asks for {0}, which the simulator never raises",
                                    layout.names[event]),
           .ownName = Warning::UnraisedEvent});
  state = State::Running;
  encoder = {};
  encoder.start(timer, mode == kEventPc);
  slots = 0;
  slotsSince = sender.now();
}

void TraceUnit::sendPackets(const EventLayout &layout) {
  namespace bits = fields::packet_header;
  if (encoder.words.size() < kTracePayloadWords)
    return;
  uint32_t header = tile.header(tile.stored(layout.block + reg::kTracePacket) &
                                (bits::kId.mask() | bits::kType.mask()));
  llvm::ArrayRef<uint32_t> unsent = encoder.words;
  bool overruns = sender.backlog() > kMaxBacklogWords;
  for (; unsent.size() >= kTracePayloadWords; unsent = unsent.drop_front(kTracePayloadWords))
    if (!overruns)
      sender.send(header, unsent.take_front(kTracePayloadWords));
  encoder.words = unsent.vec();
  if (overruns && state == State::Running)
    state = State::Overrun;
}

void TraceUnit::warn(std::string message) const {
  tile.array.reporter.warn({Finding::Kind::Unmodelled, std::move(message)});
}

} // namespace tessera::sim
