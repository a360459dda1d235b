#include "Tile.h"

#include "llvm/Support/Endian.h"

namespace tessera::sim {

namespace endian = llvm::support::endian;

Tile::Tile(Array &array, TileCoord coord)
    : array(array), coord(coord), spec(array.device.spec(coord)), memory(*this), locks(*this),
      descriptors(spec), streamSwitch(*this), controlPort(*this), tokenPort(array) {
  for (DmaDirection direction : {DmaDirection::S2MM, DmaDirection::MM2S})
    for (int index = 0; index < spec.channels; ++index)
      channels.emplace_back(*this, DmaChannel{direction, index});
  if (spec.kind == TileKind::Core)
    core = std::make_unique<CoreUnit>(*this);
}

uint32_t Tile::header(uint32_t bits) const {
  return withOddParity(
      bits | fields::packet_header::kSourceRow.put(coord.row) |
      fields::packet_header::kSourceCol.put(coord.col + array.device.firstPhysicalCol));
}

Channel *Tile::channel(DmaChannel id) {
  if (id.index < 0 || id.index >= spec.channels || id.direction > DmaDirection::MM2S)
    return nullptr;
  return &channels[static_cast<int>(id.direction) * spec.channels + id.index];
}

bool Tile::routesWith(uint32_t offset) const {
  auto isMux = [&](const ShimMuxPath &path) { return path.field.width && path.offset == offset; };
  return streamSwitch.routesWith(offset) ||
         (spec.kind == TileKind::ShimNoc && llvm::any_of(array.device.archSpec().shimMux, isMux));
}

bool Tile::followsTransfers(uint32_t offset) const {
  return isMemory(offset) || llvm::any_of(channels, [&](const Channel &channel) {
           return channel.receives() && offset == spec.wordsWritten[channel.unit.channel->index];
         });
}

void Tile::flushChannels() {
  for (Channel &channel : channels)
    channel.flush();
}

bool Tile::writeMemory(uint32_t offset, llvm::ArrayRef<uint32_t> words) {
  const size_t bytes = words.size() * kWordBytes;
  if (offset + bytes > memory.bytes.size())
    return false;
  flushChannels();
  array.writeProbes.tell(&WriteProbe::memoryWritten, *this, offset, bytes);
  llvm::copy(words, reinterpret_cast<llvm::support::ulittle32_t *>(&memory.bytes[offset]));
  return true;
}

void Tile::write(uint32_t offset, uint32_t value) {
  if (writeMemory(offset, value))
    return;
  if (isProgram(offset))
    return core->writeProgram((offset - spec.programOffset) / kWordBytes, value);

  uint32_t old = std::exchange(written[offset], value);
  array.writeProbes.tell(&WriteProbe::registerWritten, *this, offset, old, value);
  if (descriptors.holds(offset))
    return descriptors.write(offset, value);
  if (writeChannel(offset, value))
    return;
  if (std::optional<int> id = lockAt(offset))
    return locks.overwrite(*id, fields::lock::kValue.get(value));
  if (routesWith(offset)) {
    if (streamSwitch.routesWith(offset))
      streamSwitch.write(offset, value);
    if (value != old)
      array.fabric.invalidate();
    return;
  }
  if (offset == spec.streamSwitch.controlPacketErrorsOffset())
    controlPort.errorFlags &= ~value;
  else if (EventUnit *events = eventUnitFor(offset))
    events->write(offset, value);
  else if (core)
    writeCore(offset, value);
}

bool Tile::writeChannel(uint32_t offset, uint32_t value) {
  for (Channel &channel : channels) {
    DmaChannel id = *channel.unit.channel;
    if (offset == spec.queueOffset(id))
      channel.push(value);
    else if (offset == spec.controlOffset(id))
      channel.writeControl(value);
    else if (offset == spec.statusOffset(id))
      channel.clearStatus(value & fields::channel_status::kQueueOverflow.mask());
    else if (id.direction == DmaDirection::MM2S && spec.padValue.base &&
             offset == spec.padValue[id.index])
      channel.setPadWord(value);
    else
      continue;
    return true;
  }
  return false;
}

void Tile::writeCore(uint32_t offset, uint32_t value) {
  if (offset == spec.coreControl)
    return core->writeControl(value);
  if (offset != spec.processorBus && offset != spec.cascadeControl)
    return;
  core->retryStalled();
  for (Bundle direction : kCompass)
    if (TileCoord next = neighbour(coord, direction);
        array.device.contains(next) && array.tile(next).core)
      array.tile(next).core->retryStalled();
}

std::optional<int> Tile::lockAt(uint32_t offset) const {
  uint32_t distance = offset - spec.lockValue.base;
  if (distance >= spec.lockValue.stride * spec.locks || distance % spec.lockValue.stride)
    return std::nullopt;
  return distance / spec.lockValue.stride;
}

std::optional<uint32_t> Tile::requestLock(uint32_t offset) {
  constexpr BitField kValue{2, 7}, kAcquire{9, 1}, kId{10, 22};
  uint32_t request = offset - spec.lockRequests;
  int id = kId.get(request), value = llvm::SignExtend32(kValue.get(request), kValue.width);
  if (id >= spec.locks)
    return std::nullopt;
  if (kAcquire.get(request))
    return locks.acquire(id, value, nullptr, std::nullopt);
  locks.release(id, value, nullptr, std::nullopt);
  return 1;
}

uint32_t Tile::read(uint32_t offset) {
  flushChannels();
  if (std::optional<uint32_t> granted = requestLock(offset))
    return *granted;
  for (int index = 0; index < spec.channels; ++index)
    if (offset == spec.finishOnTlastCount[index])
      return channel({DmaDirection::S2MM, index})->popCount();
  eventUnitFor(offset);
  return peek(offset);
}

std::optional<uint32_t> Tile::peekChannel(uint32_t offset) const {
  for (const Channel &channel : channels) {
    DmaChannel id = *channel.unit.channel;
    if (offset == spec.statusOffset(id))
      return channel.status();
    if (id.direction == DmaDirection::S2MM && offset == spec.wordsWritten[id.index])
      return channel.wordsWritten();
    if (id.direction == DmaDirection::S2MM && offset == spec.finishOnTlastCount[id.index])
      return channel.peekCount();
  }
  return std::nullopt;
}

uint32_t Tile::peek(uint32_t offset) const {
  if (isMemory(offset))
    return endian::read32le(&memory.bytes[offset]);
  if (isProgram(offset))
    return core->readProgram((offset - spec.programOffset) / kWordBytes);
  if (descriptors.holds(offset))
    return descriptors.read(offset);
  if (std::optional<int> id = lockAt(offset))
    return locks.value(*id);
  if (std::optional<uint32_t> value = peekChannel(offset))
    return *value;
  if (core && offset == spec.coreControl)
    return core->readControl();
  if (core && offset == spec.coreControl + kWordBytes)
    return core->status();
  if (offset == spec.streamSwitch.controlPacketErrorsOffset())
    return controlPort.errorFlags;
  for (const std::unique_ptr<EventUnit> &events : eventUnits)
    if (std::optional<uint32_t> value = events ? events->peek(offset) : std::nullopt)
      return *value;
  if (std::optional<uint32_t> value = core ? core->peekProgram(offset) : std::nullopt)
    return *value;
  return stored(offset);
}

void Tile::addRegisters(std::map<uint32_t, uint32_t> &registers) const {
  auto add = [&](uint32_t offset) {
    if (uint32_t value = peek(offset))
      registers[array.device.address(coord, offset)] = value;
  };
  for (auto [offset, value] : written)
    add(offset);
  for (int id = 0; id < spec.locks; ++id)
    add(spec.lockValue[id]);
}

EventUnit *Tile::eventUnitFor(uint32_t offset) {
  for (int port = 0; port < (core ? 2 : 1); ++port) {
    TileModule module = core                ? (port ? TileModule::Memory : TileModule::Core)
                        : isShim(spec.kind) ? TileModule::Shim
                                            : TileModule::MemTile;
    if (!EventUnit::owns(spec, module, offset))
      continue;
    if (!eventUnits[port]) {
      eventUnits[port] = std::make_unique<EventUnit>(*this, module);
      array.eventUnits.push_back(eventUnits[port].get());
      array.fabric.invalidate();
    }
    return eventUnits[port].get();
  }
  return nullptr;
}

} // namespace tessera::sim
