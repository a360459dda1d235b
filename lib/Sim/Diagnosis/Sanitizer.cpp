#include "Sanitizer.h"

#include "Tile.h"

namespace tessera::sim {

static void joinClocks(std::vector<uint32_t> &into, llvm::ArrayRef<uint32_t> other) {
  into.resize(std::max(into.size(), other.size()));
  for (auto [mine, theirs] : llvm::zip(into, other))
    mine = std::max(mine, theirs);
}

Sanitizer::Sanitizer(Array &array)
    : array(array), actorsPerTile(1 + 2 * array.device.spec(TileKind::Core).channels),
      clocks(static_cast<size_t>(array.device.tileCount()) * actorsPerTile),
      shadows(array.device.tileCount()) {}

std::optional<uint16_t> Sanitizer::actorOf(Unit unit) const {
  if (array.device.kindOf(unit.tile) != TileKind::Core)
    return std::nullopt;
  int inTile =
      unit.channel ? 1 + 2 * unit.channel->index + static_cast<int>(unit.channel->direction) : 0;
  return array.device.indexOf(unit.tile) * actorsPerTile + inTile;
}

Unit Sanitizer::unitOf(uint16_t actor) const {
  Unit unit{array.device.tileAt(actor / actorsPerTile)};
  if (int channel = actor % actorsPerTile - 1; channel >= 0)
    unit.channel = DmaChannel{static_cast<DmaDirection>(channel % 2), channel / 2};
  return unit;
}

Sanitizer::Clock &Sanitizer::clockOf(uint16_t actor) {
  Clock &clock = clocks[actor];
  if (clock.empty()) {
    clock.resize(clocks.size());
    clock[actor] = 1;
  }
  return clock;
}

Sanitizer::Clock Sanitizer::present() {
  Clock now(clocks.size());
  for (auto [actor, clock] : llvm::enumerate(clocks))
    if (!clock.empty())
      now[actor] = clock[actor]++;
  return now;
}

void Sanitizer::unitStarted(Unit unit) {
  if (std::optional<uint16_t> actor = actorOf(unit))
    joinClocks(clockOf(*actor), present());
}

void Sanitizer::lockSet(LockRef lock, int value) {
  Handover &handover = handoverOf(lock);
  handover.all = present();
  handover.counts.assign(value, std::make_shared<const Clock>(handover.all));
}

void Sanitizer::lockAcquired(std::optional<Unit> unit, LockRef lock, int request) {
  Handover &handover = handoverOf(lock);
  std::optional<uint16_t> actor = unit ? actorOf(*unit) : std::nullopt;
  if (actor && request >= 0)
    joinClocks(clockOf(*actor), handover.all);
  for (; request < 0 && !handover.counts.empty(); ++request) {
    if (actor)
      joinClocks(clockOf(*actor), *handover.counts.front());
    handover.counts.pop_front();
  }
}

void Sanitizer::lockReleased(std::optional<Unit> unit, LockRef lock, int amount) {
  std::optional<uint16_t> actor = unit ? actorOf(*unit) : std::nullopt;
  if (unit && !actor)
    return;
  auto released = std::make_shared<const Clock>(actor ? clockOf(*actor) : present());
  if (actor)
    ++clockOf(*actor)[*actor];
  Handover &handover = handoverOf(lock);
  joinClocks(handover.all, *released);
  handover.counts.resize(std::max<int64_t>(0, std::ssize(handover.counts) + amount), released);
}

llvm::MutableArrayRef<Sanitizer::Byte> Sanitizer::shadowOf(TileCoord owner) {
  std::vector<Byte> &shadow = shadows[array.device.indexOf(owner)];
  if (shadow.empty() && array.device.kindOf(owner) == TileKind::Core)
    shadow.resize(array.device.spec(owner).memoryBytes);
  return shadow;
}

void Sanitizer::memoryWritten(const Tile &tile, uint32_t offset, size_t bytes) {
  if (llvm::MutableArrayRef<Byte> shadow = shadowOf(tile.coord); !shadow.empty())
    llvm::fill(shadow.slice(offset, bytes), Byte{.isWritten = true});
}

void Sanitizer::pointerAccessed(const CoreUnit &core, const MemoryAccess &access) {
  const Unit unit{core.home.coord};
  const SourcePlace place = core.place();
  if (checkBounds(unit, access, place))
    touch(unit, access, place);
  std::optional<Finding> &fault = array.reporter.firstFault;
  if (const std::string function = fault ? core.loadedProgram()->accessor() : ""; !function.empty())
    fault->message += " (in `" + function + "`)";
}

void Sanitizer::touch(Unit unit, const MemoryAccess &access, const SourcePlace &place) {
  std::optional<uint16_t> actor = actorOf(unit);
  if (!actor)
    return;
  const Clock &clock = clockOf(*actor);
  auto races = [&](Stamp other) { return other.epoch > clock[other.actor]; };
  llvm::MutableArrayRef<Byte> shadow = shadowOf(access.owner);
  std::optional<int64_t> unwritten;
  for (int64_t address = access.address; address < access.address + access.bytes; ++address) {
    Byte &byte = shadow[address];
    if (races(byte.write))
      return reportRace(unit, access, address, byte.write, true, place);
    if (access.writes && races(byte.read))
      return reportRace(unit, access, address, byte.read, false, place);
    if (!access.writes && !byte.isWritten && !unwritten)
      unwritten = address;
    (access.writes ? byte.write : byte.read) = {clock[*actor], *actor};
    byte.isWritten |= access.writes;
  }
  if (!unwritten)
    return;
  array.reporter.warn(
      {Finding::Kind::Uninitialised,
       llvm::formatv("{0} reads {1}, which nothing has written; it is 0 here, but "
                     "on a device it holds whatever was there before",
                     array.reporter.describe(unit), describeByte(access.owner, *unwritten)),
       place, access.owner});
  // One warning is enough for a buffer.
  const NamedPart *buffer = bufferAt(access.owner, *unwritten);
  for (Byte &byte : shadow.drop_front(buffer ? buffer->index : access.address)
                        .take_front(buffer ? buffer->bytes : access.bytes))
    byte.isWritten = true;
}

void Sanitizer::reportRace(Unit unit, const MemoryAccess &access, int64_t address, Stamp other,
                           bool otherWrites, const SourcePlace &place) {
  Reporter &reporter = array.reporter;
  reporter.fault(
      {Finding::Kind::Race,
       llvm::formatv("{0} {1} {2}, which {3} {4} with no lock between them; use an "
                     "object only after its acquire and before its release",
                     reporter.describe(unit), access.writes ? "writes" : "reads",
                     describeByte(access.owner, address), reporter.describe(unitOf(other.actor)),
                     otherWrites ? "writes" : "reads"),
       place, access.owner});
}

bool Sanitizer::checkBounds(Unit core, const MemoryAccess &access, const SourcePlace &place) {
  const NamedPart *buffer = bufferAt(access.owner, access.base);
  const int64_t first = buffer ? buffer->index : 0;
  const int64_t end = first + (buffer ? buffer->bytes : 0);
  if (access.address >= first && access.address + access.bytes <= end &&
      end <= array.device.spec(access.owner).memoryBytes)
    return true;
  std::string where =
      buffer
          ? llvm::formatv("byte {0} of `{1}`, which has {2}", access.address - first, buffer->name,
                          counted(buffer->bytes, "byte"))
                .str()
          : llvm::formatv("address {0:x} of tile {1}, through a pointer that has left its buffer",
                          access.address, access.owner)
                .str();
  array.reporter.fault(
      {Finding::Kind::Fault,
       llvm::formatv("{0} {1} {2} at {3}; check its indices and loop bounds",
                     array.reporter.describe(core), access.writes ? "writes" : "reads",
                     counted(access.bytes, "byte"), where),
       place, core.tile});
  return false;
}

const NamedPart *Sanitizer::bufferAt(TileCoord owner, int64_t address) {
  auto [entry, isNew] = buffers.try_emplace(owner);
  if (isNew)
    for (const NamedPart &part : array.reporter.names.parts)
      if (part.kind == NamedPart::Kind::Buffer && part.tile == owner)
        entry->second.emplace(part.index, part);
  auto after = entry->second.upper_bound(address);
  if (after == entry->second.begin())
    return nullptr;
  const NamedPart &part = std::prev(after)->second;
  return address - part.index < part.bytes ? &part : nullptr;
}

std::string Sanitizer::describeByte(TileCoord owner, int64_t address) {
  if (const NamedPart *buffer = bufferAt(owner, address); buffer && !buffer->name.empty())
    return llvm::formatv("byte {0} of `{1}`", address - buffer->index, buffer->name);
  return llvm::formatv("address {0:x} of tile {1}", address, owner);
}

} // namespace tessera::sim
