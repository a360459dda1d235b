#include "tessera/Trace/Setup.h"

#include "tessera/Device/Events.h"
#include "tessera/Device/Registers.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/FormatVariadic.h"

namespace tessera::trace {
namespace {

/// Event and port selections are one byte each, four to a register.
constexpr int kBytesPerRegister = 4;
constexpr BitField byteOf(int selection) {
  return {static_cast<uint8_t>(8 * (selection % kBytesPerRegister)), 8};
}
constexpr BitField kPortIndex{0, 5};
constexpr BitField kPortIsMaster{5, 1};

std::string describe(const SwitchPort &at) {
  const bool isMaster = at.side == PortSide::Master;
  if (at.port.bundle == Bundle::DMA)
    return llvm::formatv(
        "{0}", DmaChannel{isMaster ? DmaDirection::S2MM : DmaDirection::MM2S, at.port.channel});
  return llvm::formatv("{0} {1} {2}", isMaster ? "to" : "from", nameOf(at.port.bundle),
                       at.port.channel);
}

} // namespace

void Setup::write(uint32_t address, uint32_t value, uint32_t mask) {
  uint32_t &word = registers[address];
  word = (word & ~mask) | (value & mask);
}

std::optional<uint32_t> Setup::written(UnitId unit, llvm::StringRef registerName) const {
  const Register *known = registerNamed(device.arch, unit.module, registerName);
  if (!known || !device.contains(unit.tile) ||
      !llvm::is_contained(modulesOf(device.kindOf(unit.tile)), unit.module))
    return std::nullopt;
  const auto entry = registers.find(device.address(unit.tile, known->offset));
  return entry == registers.end() ? std::nullopt : std::optional(entry->second);
}

uint32_t Setup::field(UnitId unit, llvm::StringRef registerName, llvm::StringRef fieldName) const {
  const std::optional<uint32_t> word = written(unit, registerName);
  const RegisterField *known =
      word ? registerNamed(device.arch, unit.module, registerName)->field(fieldName) : nullptr;
  return known ? known->bits.get(*word) : 0;
}

bool Setup::configures(UnitId unit) const {
  return written(unit, "Trace_Event0") || written(unit, "Trace_Event1");
}

uint32_t Setup::packetId(UnitId unit) const { return field(unit, "Trace_Control1", "ID"); }
uint32_t Setup::mode(UnitId unit) const { return field(unit, "Trace_Control0", "Mode"); }

std::optional<SwitchPort> Setup::watchedPort(UnitId unit, llvm::StringRef event) const {
  int number = 0;
  if (event.starts_with("PORT_") && !event.rsplit('_').second.getAsInteger(10, number)) {
    const SwitchSpec &spec = device.spec(unit.tile).streamSwitch;
    const auto word = registers.find(device.address(
        unit.tile, spec.portEventSelectionOffset() + number / kBytesPerRegister * kWordBytes));
    const uint32_t selection = word == registers.end() ? 0 : byteOf(number).get(word->second);
    const PortSide side = kPortIsMaster.get(selection) ? PortSide::Master : PortSide::Slave;
    if (const std::optional<Port> port = spec.portAt(side, kPortIndex.get(selection)))
      return SwitchPort{unit.tile, side, *port};
  }
  const bool isInput = event.consume_front("DMA_S2MM_");
  if ((isInput || event.consume_front("DMA_MM2S_")) && !event.consumeInteger(10, number))
    return SwitchPort{
        unit.tile, isInput ? PortSide::Master : PortSide::Slave, {Bundle::DMA, number}};
  return std::nullopt;
}

TrackInfo Setup::describeSlot(UnitId unit, int slot) const {
  const uint32_t number = byteOf(slot).get(
      written(unit, slot < kBytesPerRegister ? "Trace_Event0" : "Trace_Event1").value_or(0));
  const llvm::ArrayRef<llvm::StringRef> names = eventNames(device.arch, unit.module);
  TrackInfo track;
  track.event = number < names.size() && !names[number].empty() ? names[number].str()
                                                                : "EVENT_" + std::to_string(number);
  if (const std::optional<SwitchPort> port = watchedPort(unit, track.event)) {
    track.subject = describe(*port);
    if (const auto fifo = fifos.find(*port); fifo != fifos.end())
      track.fifo = fifo->second;
  }
  return track;
}

} // namespace tessera::trace
