// Who is to blame when a lock cannot be acquired.
#include "Diagnosis/Transfers.h"
#include "Diagnosis/Waits.h"
#include "Tile.h"

namespace tessera::sim {
namespace {

/// The cores that can reach the lock.
llvm::SmallVector<const Tile *, 4> coresAround(const Array &array, LockRef lock) {
  llvm::SmallVector<const Tile *, 4> found;
  for (const Tile &tile : array.tiles())
    if (tile.core && array.device.coreWindow(tile.coord, lock.tile))
      found.push_back(&tile);
  return found;
}

/// The core that takes the objects which would come back through this lock of a fifo.
std::optional<TileCoord> keeperOfObjects(const Reporter &reporter, LockRef lock,
                                         const FifoLock &fifo) {
  for (const auto &[core, body] : reporter.names.bodies)
    for (const LockRef taken : body.acquired)
      if (const std::optional<FifoLock> other = reporter.fifoOf(taken);
          other && taken.tile == lock.tile && other->fifo == fifo.fifo &&
          other->countsFree != fifo.countsFree)
        return core;
  return std::nullopt;
}

void blameFifoEnd(const Reporter &reporter, LockRef lock, const FifoLock &fifo, Wait &wait) {
  // A kernel is handed a fifo's objects, but not its locks.
  wait.isMissingFromDesign = true;
  if (const std::optional<TileCoord> keeper = keeperOfObjects(reporter, lock, fifo)) {
    const std::string core = reporter.describe(Unit{*keeper});
    wait.finding.message +=
        llvm::formatv("; {0} acquires `{1}` but never releases it", core, fifo.fifo);
    wait.fix = llvm::formatv("add a release of `{0}` to {1}{2}", fifo.fifo, core,
                             describeLine(reporter.placeOf(Unit{*keeper})));
    return;
  }
  // Such a fifo gives its initial values, and no more.
  wait.finding.isPlannedEnd = !fifo.countsFree;
  const llvm::StringRef end = fifo.countsFree ? "consumer" : "producer";
  wait.finding.message += llvm::formatv("; its {0} never acquires it", end);
  wait.fix = llvm::formatv("acquire and release `{0}` in a core at its {1} end, or link it there",
                           fifo.fifo, end);
}

void addReleasers(const Array &array, LockRef lock, int request, const Agent &waiter, Wait &wait) {
  const Tile &tile = array.tile(lock.tile);
  const auto expect = [&](const Agent *agent) {
    if (agent && agent != &waiter && !llvm::is_contained(wait.on, agent))
      wait.on.push_back(agent);
  };
  expect(tile.locks.lastReleaser(lock.id));
  for (const Tile &other : array.tiles()) {
    if (std::abs(other.coord.col - tile.coord.col) + std::abs(other.coord.row - tile.coord.row) > 1)
      continue;
    for (const Channel &channel : other.channels) {
      if (mayRelease(channel, lock))
        expect(&channel);
      // An equality can also come true through another's acquire.
      else if (request >= 0)
        wait.perhapsOn.push_back(&channel);
    }
  }
  llvm::SmallVector<const Agent *, 4> unknownCores;
  for (const Tile *other : coresAround(array, lock)) {
    const CoreBody *body = array.reporter.names.bodyOf(other->coord);
    if (other->core->isActive())
      wait.perhapsOn.push_back(other->core.get());
    if (body && llvm::is_contained(body->released, lock))
      expect(other->core.get());
    else if (!body && other->core->hasStarted())
      unknownCores.push_back(other->core.get());
    // It may have released the lock for an earlier design.
    else if (!other->core->hasStarted() && !array.reporter.isNamed(Unit{other->coord}))
      llvm::erase(wait.on, other->core.get());
  }
  if (wait.on.empty() && llvm::is_contained(unknownCores, tile.core.get()))
    expect(tile.core.get());
  if (wait.on.empty() && request < 0)
    llvm::for_each(unknownCores, expect);
}

bool isReleasedBy(const Array &array, LockRef lock, const Agent &agent) {
  return array.tile(lock.tile).locks.lastReleaser(lock.id) == &agent ||
         llvm::any_of(coresAround(array, lock), [&](const Tile *other) {
           const CoreBody *body = array.reporter.names.bodyOf(other->coord);
           return other->core.get() == &agent && body && llvm::is_contained(body->released, lock);
         });
}

/// The place of an instruction that is still to come in this launch and writes the register.
std::optional<SourcePlace> laterWriteTo(const Sequencer &sequencer, uint32_t address) {
  const llvm::ArrayRef<Instruction> instructions = sequencer.instructions();
  for (size_t index = sequencer.position() + 1; index < instructions.size(); ++index) {
    if (std::holds_alternative<LoadPdi>(instructions[index]))
      break;
    if (const auto *write = std::get_if<Write>(&instructions[index]);
        write && write->address == address)
      return sequencer.placeOf(index);
  }
  return std::nullopt;
}

} // namespace

void addLockWait(const Array &array, LockRef lock, int request, const Agent &waiter, Wait &wait) {
  const Tile &tile = array.tile(lock.tile);
  const int value = tile.locks.value(lock.id);
  const std::string name = array.reporter.describe(lock);
  const std::optional<FifoLock> fifo = request < 0 ? array.reporter.fifoOf(lock) : std::nullopt;
  std::string &message = wait.finding.message;
  if (fifo) {
    message += llvm::formatv("waits for {0} of `{1}`, and {2} has {3}",
                             counted(-request, fifo->countsFree ? "free object" : "filled object"),
                             fifo->fifo, name, value);
    if (fifo->countsFree)
      wait.fix = llvm::formatv("make `{0}` deeper, or have its consumer release objects sooner",
                               fifo->fifo);
  } else {
    wait.plainLock = name;
    message += llvm::formatv("waits for {0} to be {1}{2}, and it is {3}", name,
                             request < 0 ? "at least " : "", std::abs(int64_t{request}), value);
  }
  if (wait.finding.place.file.empty())
    wait.finding.place = array.reporter.placeOf(NamedPart::Kind::Lock, lock.tile, lock.id);
  if (!tile.locks.lastReleaser(lock.id))
    wait.need = {Need::Kind::FirstRelease, fifo ? "an object of `" + fifo->fifo + "`" : name};

  addReleasers(array, lock, request, waiter, wait);
  if (!wait.on.empty())
    return;
  wait.isEnd = true;
  if (const std::optional<SourcePlace> later = laterWriteTo(
          array.sequencer, array.device.address(tile.coord, tile.spec.lockValue[lock.id]))) {
    message += "; the sequence sets it only later" + describeLine(*later);
    wait.fix = llvm::formatv("set {0} before this wait", name);
  } else if (isReleasedBy(array, lock, waiter)) {
    message += "; nothing else releases it";
    wait.fix = fifo ? llvm::formatv("have {0} release objects of `{1}` before it waits for them",
                                    wait.subject, fifo->fifo)
                          .str()
                    : llvm::formatv("have {0} release {1} before it waits, or give the lock "
                                    "another initial value",
                                    wait.subject, name)
                          .str();
  } else if (fifo) {
    blameFifoEnd(array.reporter, lock, *fifo, wait);
  } else {
    message += "; nothing that runs releases it";
    wait.fix = llvm::formatv("release {0} somewhere, or give it another initial value", name);
  }
}

} // namespace tessera::sim
