// What a running program asks of the array.
#include "CoreUnit.h"
#include "Tile.h"

namespace tessera::sim {

namespace {
/// Under a schedule seed, the work after an acquire takes up to this much longer.
constexpr uint32_t kLockSpread = 128;
} // namespace

const Device &CoreUnit::device() const { return array.device; }
TileCoord CoreUnit::tile() const { return home.coord; }
llvm::MutableArrayRef<uint8_t> CoreUnit::memory(TileCoord owner) { return array.memory(owner); }

bool CoreUnit::catchUp() {
  if (!isActive() || needsRestart || array.reporter.firstFault)
    return false;
  if (ownClock <= now())
    return true;
  showState();
  return scheduler.advanceFor(*this, ownClock);
}

bool CoreUnit::stallOn(Stall reason) {
  stall = reason;
  streamChanged();
  return false;
}

bool CoreUnit::complete(std::optional<CoreEvent> event, Cycle cycles) {
  if (event) {
    raise(*event);
    eventsDone |= uint64_t{1} << static_cast<int>(*event);
  }
  ownClock += cycles;
  return !array.reporter.firstFault;
}

void CoreUnit::raise(CoreEvent event, Cycle cycles) {
  if (EventUnit *events = home.coreEvents())
    events->raise(event, ownClock, cycles);
}

void CoreUnit::retryStalled() {
  if (stall != Stall::None)
    wakeBy(now() + 1);
}

void CoreUnit::spendOnVectors(Cycle cycles) {
  cycles *= slowdown;
  log.mark(Activity::Vector, ownClock, ownClock + cycles);
  raise(CoreEvent::Vector, cycles);
  ownClock += cycles;
}

void CoreUnit::event(int number) {
  log.mark(number ? Activity::Event1 : Activity::Event0, ownClock, ownClock + 1);
  raise(number ? CoreEvent::Event1 : CoreEvent::Event0);
  // The idle cycle keeps two events in a row from reading as one long one.
  ownClock += 2;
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

bool CoreUnit::acquire(int lockId, int value) {
  std::optional<LockRef> lock = catchUp() ? lockNamed(lockId) : std::nullopt;
  if (!lock)
    return false;
  if (log.current() != Activity::LockStall)
    raise(CoreEvent::LockAcquire);
  if (array.tile(lock->tile).locks.acquire(lock->id, value, this, Unit{home.coord}))
    return complete(std::nullopt, array.timing.core.lock + slowdown * array.vary(kLockSpread));
  awaitedLock = *lock;
  awaitedValue = value;
  awaitedWindow = lockId / home.spec.locks;
  return stallOn(Stall::Lock);
}

bool CoreUnit::release(int lockId, int value) {
  std::optional<LockRef> lock = catchUp() ? lockNamed(lockId) : std::nullopt;
  if (!lock)
    return false;
  array.tile(lock->tile).locks.release(lock->id, value, this, Unit{home.coord});
  return complete(CoreEvent::LockRelease, array.timing.core.lock);
}

bool CoreUnit::access(const MemoryAccess &access) {
  if (!array.sanitizer || array.reporter.firstFault)
    return !array.reporter.firstFault;
  const SourcePlace here = place();
  if (array.sanitizer->checkBounds({home.coord}, access, here))
    array.sanitizer->touch({home.coord}, access, here);
  std::optional<Finding> &fault = array.reporter.firstFault;
  if (const std::string function = fault ? program->accessor() : ""; !function.empty())
    fault->message += " (in `" + function + "`)";
  return !fault;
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

bool CoreUnit::putStream(Beat beat) {
  if (!catchUp())
    return false;
  if (!streamOut || streamOut->nextRoom() > now())
    return stallOn(Stall::StreamOut);
  streamOut->push(beat, now());
  return complete(CoreEvent::StreamPut);
}

bool CoreUnit::getStream(Beat &beat) {
  if (!catchUp())
    return false;
  if (streamIn.nextArrival() > now())
    return stallOn(Stall::StreamIn);
  beat = streamIn.pop(now());
  return complete(CoreEvent::StreamGet);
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

bool CoreUnit::putCascade(const CascadeWord &word) {
  if (!catchUp())
    return false;
  CoreUnit *target = cascadeTarget();
  if (cascadeOut.size() >= size_t{array.timing.stream.cascadeWordsPerSide} * (target ? 2 : 1))
    return stallOn(Stall::CascadeOut);
  cascadeOut.push_back({word, now() + 1});
  if (target && target->stall == Stall::CascadeIn)
    target->retryStalled();
  return complete(CoreEvent::CascadePut);
}

bool CoreUnit::getCascade(CascadeWord &word) {
  if (!catchUp())
    return false;
  CoreUnit *source = cascadeSource();
  if (!source || source->cascadeOut.empty())
    return stallOn(Stall::CascadeIn);
  if (Cycle arrival = source->cascadeOut.front().arrival; arrival > now()) {
    scheduleAt(arrival);
    return stallOn(Stall::CascadeIn);
  }
  word = source->cascadeOut.front().word;
  source->cascadeOut.erase(source->cascadeOut.begin());
  if (source->stall == Stall::CascadeOut)
    source->retryStalled();
  return complete(CoreEvent::CascadeGet);
}

bool CoreUnit::hasProcessorBus() const { return home.stored(home.spec.processorBus) & 1; }

bool CoreUnit::reachBus(uint32_t offset) {
  if (!catchUp())
    return false;
  if (offset % kWordBytes || offset >= array.device.tileSpaceBytes()) {
    fault(llvm::formatv("accesses register offset {0:x}, which is misaligned or outside its tile",
                        offset));
    return false;
  }
  return hasProcessorBus() || stallOn(Stall::Bus);
}

bool CoreUnit::readRegister(uint32_t offset, uint32_t &value) {
  if (!reachBus(offset))
    return false;
  value = home.read(offset);
  return complete(std::nullopt, array.timing.core.busAccess);
}

bool CoreUnit::writeRegister(uint32_t offset, uint32_t value) {
  if (!reachBus(offset))
    return false;
  home.write(offset, value);
  return complete(std::nullopt, array.timing.core.busAccess);
}

} // namespace tessera::sim
