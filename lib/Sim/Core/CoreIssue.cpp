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
  llvm::SmallVector<MemoryAccess, kUsualAccesses> places;
  for (const DataAccess &access : bundle.accesses) {
    const std::optional<MemoryAccess> found = locate(access);
    if (!found)
      return false;
    places.push_back(*found);
  }
  const bool needsBanks = array.options.arbitratesBanks && !places.empty();
  if ((bundle.usesPorts() || needsBanks) && !catchUp())
    return false;
  if ((bundle.usesPorts() && !awaitPorts(bundle)) || (needsBanks && !awaitBanks(places)) ||
      (!array.accessProbes.empty() && !announce(places)))
    return false;

  journal.note(bundle.events, 1, program->programCounter());
  moveData(bundle.accesses, places);
  if (bundle.usesPorts())
    usePorts(bundle);
  else
    spend(1);
  return true;
}

std::optional<MemoryAccess> CoreUnit::locate(const DataAccess &access) {
  const int64_t size = std::ssize(access.bytes);
  for (const Window &window : windows)
    if (const int64_t offset = int64_t{access.address} - window.addressBase;
        offset >= 0 && offset + size <= home.spec.memoryBytes)
      return MemoryAccess{window.owner, offset, size, access.writes, offset};
  fault(llvm::formatv("{0} {1} at address {2:x}, outside the memory that it reaches; check its "
                      "pointers and loop bounds",
                      access.writes ? "writes" : "reads", counted(size, "byte"), access.address));
  return std::nullopt;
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

bool CoreUnit::awaitBanks(llvm::ArrayRef<MemoryAccess> places) {
  // A turn that has passed, while a port or the host held the core, is lost.
  if (!bankTurn || *bankTurn < now()) {
    bankTurn = now();
    for (const MemoryAccess &access : places)
      if (const Cycle turn = array.tile(access.owner).memory.claim(access.address, access.bytes);
          turn > *bankTurn) {
        bankTurn = turn;
        awaitedWindow =
            array.device.coreWindow(home.coord, access.owner)->lockBase / home.spec.locks;
      }
  }
  if (*bankTurn > now()) {
    scheduleAt(*bankTurn);
    return stallOn(Stall::Memory);
  }
  bankTurn.reset();
  return true;
}

// Machine code does not say which buffer a pointer came from, so bounds go unchecked.
bool CoreUnit::announce(llvm::ArrayRef<MemoryAccess> places) {
  for (const MemoryAccess &access : places)
    array.accessProbes.tell(&AccessProbe::memoryAccessed, Unit{home.coord}, access, place());
  return !array.reporter.firstFault;
}

void CoreUnit::moveData(llvm::ArrayRef<DataAccess> accesses, llvm::ArrayRef<MemoryAccess> places) {
  for (const auto &[access, at] : llvm::zip_equal(accesses, places))
    if (!access.writes)
      array.tile(at.owner).memory.load(at.address, access.bytes);
  for (const auto &[access, at] : llvm::zip_equal(accesses, places))
    if (access.writes)
      array.tile(at.owner).memory.store(at.address, access.bytes);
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
  if (bundle.bus || array.reporter.firstFault)
    quantumEnd = 0;
}

} // namespace tessera::sim
