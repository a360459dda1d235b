// What a running program asks of the array.
#include "CoreUnit.h"
#include "Tile.h"

namespace tessera::sim {

const Device &CoreUnit::device() const { return array.device; }
TileCoord CoreUnit::tile() const { return home.coord; }
llvm::MutableArrayRef<uint8_t> CoreUnit::memory(TileCoord owner) { return array.memory(owner); }

bool CoreUnit::catchUp() {
  const Cycle reached = readJournal();
  if (!isActive() || needsRestart || array.reporter.firstFault)
    return false;
  if (reached <= now())
    return true;
  showState();
  return scheduler.advanceFor(*this, reached);
}

bool CoreUnit::isOpen(Stall port) const {
  switch (port) {
  case Stall::StreamIn:
    return streamIn.nextArrival() <= now();
  case Stall::StreamOut:
    return streamOut && streamOut->nextRoom() <= now();
  case Stall::CascadeIn:
    return nextCascadeArrival() <= now();
  case Stall::CascadeOut:
    return cascadeOut.size() <
           size_t{array.timing.stream.cascadeWordsPerSide} * (cascadeTarget() ? 2 : 1);
  case Stall::Bus:
    return hasProcessorBus();
  default:
    llvm_unreachable("locks and banks are not ports");
  }
}

bool CoreUnit::stallOn(Stall reason) {
  stall = reason;
  if (reason == Stall::CascadeIn)
    wakeBy(nextCascadeArrival());
  streamChanged();
  return false;
}

bool CoreUnit::complete(Cycle cycles) {
  journal.advance(cycles);
  return !array.reporter.firstFault;
}

void CoreUnit::raise(CoreEvent event) {
  if (EventUnit *events = home.coreEvents())
    events->raise(event, clock(), 1);
}

void CoreUnit::noteDone(CoreEvent event) {
  raise(event);
  eventsDone |= bitOf(event);
}

void CoreUnit::retryStalled() {
  if (stall != Stall::None)
    wakeBy(now() + 1);
}

void CoreUnit::spendOnVectors(Cycle cycles) {
  cycles *= slowdown;
  if (hasListeners)
    journal.note(bitOf(CoreEvent::Vector), cycles);
  journal.advance(cycles);
}

void CoreUnit::event(int number) {
  if (hasListeners)
    journal.note(bitOf(number ? CoreEvent::Event1 : CoreEvent::Event0), 1);
  // The idle cycle keeps two events in a row from reading as one long one.
  journal.advance(2);
}

std::optional<LockRef> CoreUnit::lockNamed(int id) {
  for (const Window &window : windows)
    if (id >= window.lockBase && id < window.lockBase + home.spec.locks)
      return LockRef{window.owner, id - window.lockBase};
  fault(llvm::formatv("uses lock id {0}, which names no lock in its reach; its own locks start at "
                      "{1}",
                      id, windows.back().lockBase));
  return std::nullopt;
}

bool CoreUnit::requestLock(LockRef lock, LockRequest request) {
  if (log.current() != Activity::LockStall)
    raise(CoreEvent::LockAcquire);
  if (array.tile(lock.tile).locks.acquire(lock.id, request.value, this, Unit{home.coord}))
    return true;
  awaitedLock = lock;
  awaitedValue = request.value;
  awaitedWindow = request.id / home.spec.locks;
  return stallOn(Stall::Lock);
}

void CoreUnit::releaseLock(LockRef lock, int value) {
  array.tile(lock.tile).locks.release(lock.id, value, this, Unit{home.coord});
  noteDone(CoreEvent::LockRelease);
}

bool CoreUnit::acquire(int lockId, int value) {
  std::optional<LockRef> lock = catchUp() ? lockNamed(lockId) : std::nullopt;
  return lock && requestLock(*lock, {lockId, value}) &&
         complete(array.timing.core.lock + slowdown * array.variation.acquireDelay());
}

bool CoreUnit::release(int lockId, int value) {
  std::optional<LockRef> lock = catchUp() ? lockNamed(lockId) : std::nullopt;
  if (!lock)
    return false;
  releaseLock(*lock, value);
  return complete(array.timing.core.lock);
}

bool CoreUnit::access(const MemoryAccess &access) {
  if (!array.reporter.firstFault)
    array.accessProbes.tell(&AccessProbe::pointerAccessed, *this, access);
  return !array.reporter.firstFault;
}

void CoreUnit::connect(Link *link) {
  streamOut = link;
  link->writer = this;
}

void CoreUnit::streamChanged() {
  if (stall == Stall::StreamIn)
    scheduleAt(std::max(now(), streamIn.nextArrival()));
  else if (stall == Stall::StreamOut && streamOut)
    scheduleAt(std::max(now(), streamOut->nextRoom()));
}

void CoreUnit::pushStream(Beat beat) {
  streamOut->push(beat, now());
  noteDone(CoreEvent::StreamPut);
}

Beat CoreUnit::popStream() {
  const Beat beat = streamIn.pop(now());
  noteDone(CoreEvent::StreamGet);
  return beat;
}

bool CoreUnit::putStream(Beat beat) {
  if (!await(Stall::StreamOut))
    return false;
  pushStream(beat);
  return complete();
}

bool CoreUnit::getStream(Beat &beat) {
  if (!await(Stall::StreamIn))
    return false;
  beat = popStream();
  return complete();
}

Bundle CoreUnit::cascadeInput() const {
  uint32_t control = home.stored(home.spec.cascadeControl);
  return fields::cascade_control::kInputFromWest.get(control) ? Bundle::West : Bundle::North;
}

Bundle CoreUnit::cascadeOutput() const {
  uint32_t control = home.stored(home.spec.cascadeControl);
  return fields::cascade_control::kOutputToEast.get(control) ? Bundle::East : Bundle::South;
}

CoreUnit *CoreUnit::coreTowards(Bundle direction) const {
  TileCoord coord = neighbour(home.coord, direction);
  return array.device.contains(coord) ? array.tile(coord).core.get() : nullptr;
}

CoreUnit *CoreUnit::cascadeSource() const {
  CoreUnit *core = coreTowards(cascadeInput());
  return core && core->cascadeOutput() == opposite(cascadeInput()) ? core : nullptr;
}

CoreUnit *CoreUnit::cascadeTarget() const {
  CoreUnit *core = coreTowards(cascadeOutput());
  return core && core->cascadeInput() == opposite(cascadeOutput()) ? core : nullptr;
}

Cycle CoreUnit::nextCascadeArrival() const {
  const CoreUnit *source = cascadeSource();
  return source && !source->cascadeOut.empty() ? source->cascadeOut.front().arrival : kNever;
}

void CoreUnit::pushCascade(const CascadeWord &word) {
  cascadeOut.push_back({word, now() + 1});
  if (CoreUnit *target = cascadeTarget(); target && target->stall == Stall::CascadeIn)
    target->retryStalled();
  noteDone(CoreEvent::CascadePut);
}

CascadeWord CoreUnit::popCascade() {
  CoreUnit &source = *cascadeSource();
  const CascadeWord word = source.cascadeOut.front().word;
  source.cascadeOut.erase(source.cascadeOut.begin());
  if (source.stall == Stall::CascadeOut)
    source.retryStalled();
  noteDone(CoreEvent::CascadeGet);
  return word;
}

bool CoreUnit::putCascade(const CascadeWord &word) {
  if (!await(Stall::CascadeOut))
    return false;
  pushCascade(word);
  return complete();
}

bool CoreUnit::getCascade(CascadeWord &word) {
  if (!await(Stall::CascadeIn))
    return false;
  word = popCascade();
  return complete();
}

bool CoreUnit::hasProcessorBus() const { return home.stored(home.spec.processorBus) & 1; }

bool CoreUnit::isRegister(uint32_t offset) {
  if (offset % kWordBytes == 0 && offset < array.device.tileSpaceBytes())
    return true;
  fault(llvm::formatv("accesses register offset {0:x}, which is misaligned or outside its tile",
                      offset));
  return false;
}

void CoreUnit::useBus(BusAccess &bus) {
  if (bus.writes)
    home.write(bus.offset, bus.value);
  else
    bus.value = home.read(bus.offset);
  noteListeners();
  journal.advance(array.timing.core.busAccess);
}

bool CoreUnit::accessBus(BusAccess &bus) {
  if (!catchUp() || !isRegister(bus.offset) || !await(Stall::Bus))
    return false;
  useBus(bus);
  return !array.reporter.firstFault;
}

bool CoreUnit::readRegister(uint32_t offset, uint32_t &value) {
  BusAccess bus{offset, value};
  const bool isComplete = accessBus(bus);
  value = bus.value;
  return isComplete;
}

bool CoreUnit::writeRegister(uint32_t offset, uint32_t value) {
  BusAccess bus{offset, value, true};
  return accessBus(bus);
}

} // namespace tessera::sim
