// Bundles of machine code, which commit whole or stall.
#include "CoreUnit.h"
#include "Tile.h"

namespace tessera::sim {

Readiness CoreUnit::readinessOf(const Issue &bundle) {
  if (!bundle.usesPorts())
    return Readiness::Ready;
  if (!catchUp() || !namesOnlyWhatExists(bundle))
    return Readiness::NotYet;
  return obstacleTo(bundle) == Stall::None ? Readiness::Ready : Readiness::Blocked;
}

bool CoreUnit::issue(const Issue &bundle) {
  if (clock() >= quantumEnd)
    return false;
  llvm::SmallVector<Landing, kUsualAccesses> places;
  for (const DataAccess &access : bundle.accesses) {
    const std::optional<Landing> found = locate(access);
    if (!found)
      return false;
    places.push_back(*found);
  }
  const bool usesPorts = bundle.usesPorts();
  const bool keepsStep = array.options.arbitratesBanks && !places.empty();
  if ((usesPorts || keepsStep) && !catchUp())
    return false;
  if ((usesPorts && !awaitPorts(bundle)) || (keepsStep && !awaitBanks(bundle, places)) ||
      (!array.accessProbes.empty() && !announce(bundle, places)))
    return false;

  // Ports are used at the array's time, so the wait for banks comes last.
  const Cycle bankWait = keepsStep ? 0 : claimBanks(bundle, places) - clock();
  noteBundle(bundle.events);
  moveData(bundle, places);
  if (usesPorts)
    usePorts(bundle);
  else
    spend(1);
  if (bankWait)
    stallAhead(Activity::MemoryStall, bankWait);
  return true;
}

std::optional<CoreUnit::Landing> CoreUnit::locate(const DataAccess &access) {
  for (size_t i = 0; i < windows.size(); ++i)
    if (const uint32_t offset = access.address - windows[i].addressBase;
        offset + access.bytes.size() <= windowMemories[i]->bytes.size())
      return Landing{&windows[i], windowMemories[i], offset};
  if (!missMemory(access.address, std::ssize(access.bytes), access.writes, access.isImplicit,
                  access.origin))
    return std::nullopt;
  return Landing{};
}

// A compiler's loop loads for trips that will never come, and the hardware lets it.
bool CoreUnit::missMemory(uint32_t address, int64_t bytes, bool writes, bool isImplicit,
                          std::optional<uint32_t> origin) {
  constexpr uint32_t kReadAheadBytes = 1024;
  const auto isNear = [&](const Window &window) {
    return address + kReadAheadBytes - window.addressBase <
           home.spec.memoryBytes + 2 * kReadAheadBytes;
  };
  const std::string deed =
      llvm::formatv("{0} {1} at address {2:x}, outside the memory that it reaches",
                    writes ? "writes" : "reads", counted(bytes, "byte"), address);
  if (writes || llvm::none_of(windows, isNear)) {
    faultAt(deed + "; check its pointers and loop bounds", origin);
    return false;
  }
  if (!isImplicit)
    warnAt(deed + ", and gets zeros; that is harmless only if a loop loads ahead of its last trip",
           origin);
  return true;
}

bool CoreUnit::namesOnlyWhatExists(const Issue &bundle) {
  return (!bundle.acquire || lockNamed(bundle.acquire->id)) &&
         (!bundle.release || lockNamed(bundle.release->id)) &&
         (!bundle.bus || isRegister(bundle.bus->offset));
}

CoreUnit::Stall CoreUnit::obstacleTo(const Issue &bundle) {
  if (bundle.acquire) {
    const LockRef lock = *lockNamed(bundle.acquire->id);
    if (!array.tile(lock.tile).locks.grants(lock.id, bundle.acquire->value))
      return Stall::Lock;
  }
  const std::pair<const void *, Stall> ports[] = {{bundle.getStream, Stall::StreamIn},
                                                  {bundle.putStream, Stall::StreamOut},
                                                  {bundle.getCascade, Stall::CascadeIn},
                                                  {bundle.putCascade, Stall::CascadeOut},
                                                  {bundle.bus, Stall::Bus}};
  for (const auto &[use, port] : ports)
    if (use && !isOpen(port))
      return port;
  return Stall::None;
}

bool CoreUnit::awaitPorts(const Issue &bundle) {
  if (!namesOnlyWhatExists(bundle))
    return false;
  const Stall obstacle = obstacleTo(bundle);
  // The request fails, and so has the lock wake this core.
  if (obstacle == Stall::Lock)
    return requestLock(*lockNamed(bundle.acquire->id), *bundle.acquire);
  return obstacle == Stall::None || stallOn(obstacle);
}

Cycle CoreUnit::claimBanks(const Issue &bundle, llvm::ArrayRef<Landing> places) {
  Cycle last = clock();
  for (const auto &[access, at] : llvm::zip(bundle.accesses, places)) {
    if (!at.memory)
      continue;
    if (!array.options.arbitratesBanks)
      at.memory->foreseeChannels(clock());
    if (const Cycle turn = at.memory->claim(at.offset, access.bytes.size(), clock()); turn > last) {
      last = turn;
      awaitedWindow = at.window->lockBase / home.spec.locks;
    }
  }
  return last;
}

bool CoreUnit::awaitBanks(const Issue &bundle, llvm::ArrayRef<Landing> places) {
  // A turn that has passed, while a port or the host held the core, is lost.
  if (!bankTurn || *bankTurn < now())
    bankTurn = claimBanks(bundle, places);
  if (*bankTurn > now()) {
    scheduleAt(*bankTurn);
    return stallOn(Stall::Memory);
  }
  bankTurn.reset();
  for (const Landing &at : places)
    if (at.memory)
      at.memory->settle();
  return true;
}

void CoreUnit::stallAhead(Activity reason, Cycle cycles) {
  if (hasListeners) {
    log.mark(reason, clock(), clock() + cycles);
    if (EventUnit *events = home.coreEvents())
      events->raiseStall(reason, clock(), cycles);
  }
  journal.advance(cycles);
}

// Machine code does not say which buffer a pointer came from, so bounds go unchecked.
bool CoreUnit::announce(const Issue &bundle, llvm::ArrayRef<Landing> places) {
  for (const auto &[access, at] : llvm::zip(bundle.accesses, places))
    if (at.memory && !access.isImplicit)
      array.accessProbes.tell(&AccessProbe::memoryAccessed, Unit{home.coord},
                              MemoryAccess{at.window->owner, at.offset, std::ssize(access.bytes),
                                           access.writes, at.offset},
                              place());
  return !array.reporter.firstFault;
}

void CoreUnit::noteBundle(CoreEvents events) {
  const uint32_t address = program->programCounter().value_or(0);
  trail.push_back({clock(), address, {}});
  tellListeners(address, events);
}

void CoreUnit::tellListeners(uint32_t address, CoreEvents events) {
  if (hasListeners && events)
    journal.note(events, 1);
  if (watchesProgramCounter)
    home.coreEvents()->raiseProgramCounter(address, clock());
}

void CoreUnit::moveData(const Issue &bundle, llvm::ArrayRef<Landing> places) {
  for (const auto &[access, at] : llvm::zip(bundle.accesses, places))
    if (!at.memory)
      llvm::fill(access.bytes, 0);
    else if (!access.writes)
      llvm::copy(at.memory->bytes.slice(at.offset, access.bytes.size()), access.bytes.begin());
  for (const auto &[access, at] : llvm::zip(bundle.accesses, places))
    if (access.writes)
      llvm::copy(access.bytes, &at.memory->bytes[at.offset]);
}

void CoreUnit::usePorts(const Issue &bundle) {
  if (bundle.acquire)
    requestLock(*lockNamed(bundle.acquire->id), *bundle.acquire);
  if (bundle.release)
    releaseLock(*lockNamed(bundle.release->id), bundle.release->value);
  if (bundle.getStream)
    *bundle.getStream = popStream();
  if (bundle.putStream)
    pushStream(*bundle.putStream);
  if (bundle.getCascade)
    *bundle.getCascade = popCascade();
  if (bundle.putCascade)
    pushCascade(*bundle.putCascade);
  // Last, since a write may stop or reset this very core.
  if (bundle.bus)
    useBus(*bundle.bus);
  else
    spend(1);
  // A lock answers a cycle later, even if it grants at once.
  if (bundle.acquire || bundle.release)
    stallAhead(Activity::LockStall, 1);
  if (bundle.bus || array.reporter.firstFault)
    quantumEnd = 0;
}

} // namespace tessera::sim
