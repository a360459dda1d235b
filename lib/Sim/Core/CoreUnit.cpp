// A core's life: enable, reset, load, run and finish.
#include "CoreUnit.h"

#include "Tile.h"

#include "llvm/ADT/SmallVectorExtras.h"

#include <bit>

namespace tessera::sim {

namespace core_bits = fields::core_control;

CoreUnit::CoreUnit(Tile &home)
    : Agent(home.array.scheduler), home(home), log(home.array.options.timeline, {home.coord}),
      array(home.array), windows(array.device.coreWindows(home.coord)) {
  slowdown = array.variation.coreSlowdown();
  streamIn.reader = this;
}

uint32_t CoreUnit::readControl() const {
  return core_bits::kEnable.put(isEnabled) | core_bits::kReset.put(isInReset);
}

// The program may be the writer, so it is restarted only in a later step.
void CoreUnit::writeControl(uint32_t value) {
  bool wasActive = isActive();
  isEnabled = core_bits::kEnable.get(value);
  isInReset = core_bits::kReset.get(value);
  if (isInReset) {
    needsRestart = true;
    hasReturned = false;
    stall = Stall::None;
    bankTurn.reset();
    journal.setClock(now());
  }
  if (isInReset || isEnabled)
    isDone = false;
  if (isActive() != wasActive)
    scheduleAt(isActive() ? now() + 1 : kNever);
  if (!isActive())
    showState();
}

uint32_t CoreUnit::status() const {
  constexpr int kFirstMemoryStall = 2, kFirstLockStall = 6, kDone = 20;
  constexpr int kStallBits[] = {0, kFirstLockStall, 10, 12, 14, 15, 21, kFirstMemoryStall};
  uint32_t word = readControl() | uint32_t{isDone} << kDone;
  const int side = stall == Stall::Lock || stall == Stall::Memory ? awaitedWindow : 0;
  if (stall != Stall::None && isActive())
    word |= 1U << (kStallBits[static_cast<int>(stall)] + side);
  return word;
}

uint32_t CoreUnit::readProgram(uint32_t word) const {
  return word < programMemory.size() ? programMemory[word] : 0;
}

void CoreUnit::writeProgram(uint32_t word, uint32_t value) {
  if (word >= programMemory.size())
    programMemory.resize(word + 1);
  programMemory[word] = value;
  ++programWrites;
  needsLoad = true;
}

llvm::ArrayRef<uint8_t> CoreUnit::fetch(uint32_t address) const {
  const llvm::ArrayRef bytes(reinterpret_cast<const uint8_t *>(programMemory.data()),
                             programMemory.size() * kWordBytes);
  return bytes.drop_front(std::min<size_t>(address, bytes.size()));
}

void CoreUnit::step() {
  if (!isActive())
    return;
  if (clock() > now())
    return scheduleAt(clock());
  journal.setClock(now());
  trail.clear();
  if (needsRestart && !prepareProgram())
    return;
  noteListeners();
  if (hasReturned) {
    isDone = true;
    return showState();
  }
  stall = Stall::None;
  quantumEnd = now() + TileMemory::kForesight;
  hasReturned = program->resume() == CoreProgram::State::Done && !needsRestart;
  const Cycle reached = readJournal();
  if (stall == Stall::None && isActive())
    scheduleAt(std::max(reached, now() + 1));
  showState();
}

void CoreUnit::noteListeners() {
  const EventUnit *events = home.coreEvents();
  hasListeners = array.options.timeline || events;
  watchesProgramCounter = events && !windowMemories.empty() && events->watchesProgramCounter();
}

Cycle CoreUnit::replayJournal() {
  journal.publish();
  return journal.collect([this](const CoreJournal::Entry &entry) { replay(entry); });
}

void CoreUnit::replay(const CoreJournal::Entry &entry) {
  constexpr std::pair<CoreEvent, Activity> kOnTimeline[] = {{CoreEvent::Event0, Activity::Event0},
                                                            {CoreEvent::Event1, Activity::Event1},
                                                            {CoreEvent::Vector, Activity::Vector}};
  for (const auto &[event, activity] : kOnTimeline)
    if (entry.events & bitOf(event))
      log.mark(activity, entry.begin, entry.begin + entry.cycles);
  if (EventUnit *events = home.coreEvents())
    for (unsigned rest = entry.events; rest; rest &= rest - 1)
      events->raise(static_cast<CoreEvent>(std::countr_zero(rest)), entry.begin, entry.cycles);
}

bool CoreUnit::prepareProgram() {
  needsRestart = false;
  array.accessProbes.tell(&AccessProbe::unitStarted, Unit{home.coord});
  if (program && !needsLoad) {
    program->restart();
    return true;
  }
  needsLoad = false;
  program.reset();
  if (llvm::Error error = loadProgram().moveInto(program))
    fault("cannot load its program: " + llvm::toString(std::move(error)));
  hasReturned = !program;
  return program || !array.reporter.firstFault;
}

bool CoreUnit::holdsMachineCode() const {
  return array.options.machineLoader && !programMemory.empty() && readProgram(0) != kStandInMagic &&
         !(array.image && array.image->cores.contains(home.coord));
}

llvm::Expected<std::unique_ptr<CoreProgram>> CoreUnit::loadProgram() {
  if (holdsMachineCode()) {
    programMemory.resize(home.spec.programBytes / kWordBytes);
    windowMemories = llvm::map_to_vector<4>(
        windows, [&](const Window &window) { return &array.tile(window.owner).memory; });
    for (const auto &[window, memory] : llvm::zip(windows, windowMemories))
      pageMemories[window.addressBase / Stretch::kPageBytes] = memory;
    return array.options.machineLoader(*this);
  }
  if (const CoreLoader *loader = findLoader())
    return (*loader)(*this);
  return nullptr;
}

const CoreLoader *CoreUnit::findLoader() {
  if (readProgram(0) == kStandInMagic) {
    uint64_t hash = uint64_t{readProgram(2)} << 32 | readProgram(1);
    array.adoptNamesFor(home.coord, standInImage(hash, 0));
    auto found = array.programs.find(hash);
    if (found != array.programs.end())
      return &found->second;
    llvm::Expected<CoreLoader> loader = array.findProgram
                                            ? array.findProgram(hash)
                                            : llvm::createStringError("compile the design again");
    if (loader)
      return &(array.programs[hash] = std::move(*loader));
    fault("holds the stand-in for a program that was not supplied: " +
          llvm::toString(loader.takeError()));
    return nullptr;
  }
  if (array.image)
    if (auto found = array.image->cores.find(home.coord); found != array.image->cores.end())
      return &found->second;
  array.reporter.warn(
      {Finding::Kind::Unmodelled,
       llvm::formatv("core {0} is enabled but does nothing: {1}", home.coord,
                     programMemory.empty()
                         ? "it has no program"
                         : "its program is machine code, which the simulator cannot run"),
       place(), home.coord});
  return nullptr;
}

void CoreUnit::watchCourse() {
  if (program)
    program->watchCourse();
}

bool CoreUnit::keepsChanging() const {
  const Course course = program && isActive() ? program->course() : Course::Unknown;
  // A silent core that is not stalled has reported a long stretch of work in one piece.
  return course == Course::Changes || (course == Course::Silent && stall == Stall::None);
}

void CoreUnit::showState() {
  constexpr Activity kByStall[] = {
      Activity::Running,      Activity::LockStall,    Activity::StreamStall, Activity::StreamStall,
      Activity::CascadeStall, Activity::CascadeStall, Activity::Running,     Activity::MemoryStall};
  if (log.set(isActive() ? kByStall[static_cast<int>(stall)] : Activity::Idle, now()))
    if (EventUnit *events = home.coreEvents())
      events->resample();
}

void CoreUnit::faultAt(std::string message, std::optional<uint32_t> address) {
  quantumEnd = 0;
  array.reporter.fault(
      {Finding::Kind::Fault,
       array.reporter.describe(Unit{home.coord}) + " " + message + describeAddress(address),
       place(), home.coord});
}

void CoreUnit::warnAt(std::string message, std::optional<uint32_t> address) {
  array.reporter.warn(
      {Finding::Kind::Unmodelled,
       array.reporter.describe(Unit{home.coord}) + " " + message + describeAddress(address),
       place(), home.coord});
}

SourcePlace CoreUnit::place() const {
  SourcePlace exact = program ? program->place() : SourcePlace{};
  return exact.file.empty() ? array.reporter.placeOf(Unit{home.coord}) : exact;
}

} // namespace tessera::sim
