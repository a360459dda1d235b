#include "Trial.h"

#include "tessera/Support/Error.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/FormatVariadic.h"

#include <set>
#include <utility>

namespace tessera::check {
using sim::Finding;
using sim::Outcome;

/// The interpreter's steps that take about as long as one of the scheduler's.
constexpr uint64_t kCoreStepsPerWork = 8;
/// A core that worked within so many cycles may be in a transfer between two pieces of work.
constexpr sim::Cycle kRecentCycles = 1'000'000;

/// A lost task is wrong data even if nothing waits for it.
static void promoteLostTask(Outcome &outcome) {
  const auto lost = llvm::find_if(
      outcome.warnings, [](const Finding &each) { return each.kind == Finding::Kind::LostTask; });
  if (!outcome.done() || lost == outcome.warnings.end())
    return;
  outcome.status = Outcome::Status::Fault;
  outcome.report = {*lost};
  outcome.warnings.erase(lost);
}

bool callsKernels(const Subject &subject) {
  const auto calls = [](const auto &entry) { return entry.second->callsKernels; };
  return llvm::any_of(subject.programs, calls) ||
         llvm::any_of(subject.cores,
                      [&](const auto &image) { return llvm::any_of(image.second, calls); });
}

static std::vector<sim::MemoryRange> decisiveMemoryOf(const Subject &subject) {
  std::set<sim::MemoryRange> ranges;
  const auto addArrays = [&](const auto &skeletons) {
    for (const auto &skeleton : llvm::make_second_range(skeletons))
      for (const IntegerArray &array : skeleton->arrays)
        if (array.owner) {
          // What is known is decided word by word.
          const uint32_t first = llvm::alignDown(array.start, kWordBytes);
          const uint32_t end =
              llvm::alignTo(array.start + array.elements * array.elementBytes, kWordBytes);
          ranges.insert({*array.owner, first, end - first});
        }
  };
  addArrays(subject.programs);
  llvm::for_each(llvm::make_second_range(subject.cores), addArrays);
  const Device &device = *subject.device;
  for (const Instruction &instruction : subject.stream.instructions)
    if (const auto *poll = std::get_if<MaskPoll>(&instruction))
      if (const auto [tile, offset] = device.splitAddress(poll->address);
          device.contains(tile) &&
          std::cmp_less_equal(offset + kWordBytes, device.spec(tile).memoryBytes))
        ranges.insert({tile, offset, kWordBytes});
  return {ranges.begin(), ranges.end()};
}

Trial::Trial(const Subject &subject, sim::Cycle kernelCycles, uint64_t workLimit,
             Shortcuts *shortcuts)
    : subject(subject), workLimit(workLimit), shortcuts(shortcuts),
      conditions{kernelCycles, llvm::SaturatingMultiply(workLimit, kCoreStepsPerWork)} {}

llvm::Error Trial::start(sim::Options options) {
  options.countsOnly = options.findsLeftovers = true;
  options.workLimit = workLimit;
  options.skipsRepeats = shortcuts != nullptr;
  if (shortcuts)
    options.decisiveMemory = decisiveMemoryOf(subject);
  if (llvm::Error error = sim::Simulator::create(*subject.device, options).moveInto(simulator))
    return error;
  for (const auto &[hash, skeleton] : subject.programs)
    simulator->addProgram(hash, interpret(skeleton, conditions));
  for (auto [id, image] : subject.images) {
    if (const auto cores = subject.cores.find(id); cores != subject.cores.end())
      for (const auto &[tile, skeleton] : cores->second)
        image.cores[tile] = interpret(skeleton, conditions);
    simulator->addImage(id, std::move(image));
  }
  return llvm::Error::success();
}

Outcome Trial::launch() {
  const std::vector<Instruction> &instructions = subject.stream.instructions;
  Outcome loaded;
  if (instructions.empty() || !std::holds_alternative<LoadPdi>(instructions.front()))
    loaded = simulator->load(subject.ownImage);
  if (!loaded.done())
    return loaded;
  Outcome outcome =
      simulator->launch(shortcuts ? shortcuts->stream : subject.stream, subject.launch);
  if (shortcuts && simulator->statistics().editsInFlight)
    shortcuts->wereTooShort = true;
  outcome.warnings.insert(outcome.warnings.begin(), loaded.warnings.begin(), loaded.warnings.end());
  // These are about the simulator, not the design.
  llvm::erase_if(outcome.warnings,
                 [](const Finding &each) { return each.kind == Finding::Kind::Unmodelled; });
  promoteLostTask(outcome);
  return outcome;
}

void Trial::limitWork(uint64_t steps) {
  simulator->limitWork(steps);
  conditions.stepsLeft =
      std::min(conditions.stepsLeft, llvm::SaturatingMultiply(steps, kCoreStepsPerWork));
}

/// A core that may write its tile's registers from a kernel can start or unblock anything.
std::optional<TileCoord> Trial::coreWithProcessorBus() const {
  const Device &device = *subject.device;
  for (int index = 0; index < device.tileCount(); ++index)
    if (const TileCoord tile = device.tileAt(index);
        device.kindOf(tile) == TileKind::Core &&
        simulator->peek(device.address(tile, device.spec(tile).processorBus)) & 1)
      return tile;
  return std::nullopt;
}

std::optional<Finding> Trial::doubtAbout(const Outcome &outcome) const {
  if (outcome.done())
    return std::nullopt;
  if (conditions.gaveUp || outcome.report.front().kind == Finding::Kind::Undecided)
    return outcome.report.front();
  if (const sim::Statistics totals = simulator->statistics();
      llvm::is_contained(llvm::map_range(outcome.report, std::mem_fn(&Finding::kind)),
                         Finding::Kind::Limit) &&
      !totals.isLivelocked && conditions.busyUntil + kRecentCycles > totals.cycles)
    return Finding{Finding::Kind::Undecided,
                   "the wait is very long, but cores still work and do not repeat themselves",
                   outcome.report.front().place};
  if (const std::optional<TileCoord> tile = coreWithProcessorBus(); tile && callsKernels(subject))
    return Finding{Finding::Kind::Undecided,
                   llvm::formatv("a kernel of core {0} may write the registers of its tile", *tile),
                   {},
                   tile};
  return subject.assumption;
}

llvm::Error Trial::checkAtRest() {
  if (const std::optional<TileCoord> tile = simulator->tileAwaitingWords())
    return makeError("words may still be on their way to tile {0}", *tile);
  const uint64_t moved = simulator->statistics().wordsMoved;
  if (!simulator->configure({}).done() || conditions.gaveUp ||
      simulator->statistics().wordsMoved != moved || simulator->tileAwaitingWords())
    return makeError("the array may still be sending");
  return llvm::Error::success();
}

Finding summarise(const Outcome &outcome, Finding::Kind kind, llvm::StringRef lead) {
  const bool hasCause = outcome.status == Outcome::Status::Hang && outcome.report.size() > 1;
  Finding finding = outcome.report[hasCause];
  finding.kind = kind;
  finding.message.insert(0, lead);
  if (finding.place.file.empty())
    finding.place = outcome.report.front().place;
  return finding;
}

} // namespace tessera::check
