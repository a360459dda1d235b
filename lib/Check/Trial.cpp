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

static llvm::SmallVector<const Skeleton *> skeletonsOf(const Program &program) {
  llvm::SmallVector<const Skeleton *> skeletons;
  const auto addAll = [&](const auto &cores) {
    for (const CoreCode &code : llvm::make_second_range(cores))
      if (const auto *skeleton = std::get_if<SkeletonCode>(&code))
        skeletons.push_back(skeleton->get());
  };
  addAll(program.cores);
  for (const DeviceImage &image : llvm::make_second_range(program.images))
    addAll(image.cores);
  return skeletons;
}

bool callsKernels(const Program &program) {
  return llvm::any_of(skeletonsOf(program), std::mem_fn(&Skeleton::callsKernels));
}

static std::vector<sim::MemoryRange> decisiveMemoryOf(const Program &program,
                                                      const Sequence &sequence) {
  std::set<sim::MemoryRange> ranges;
  for (const Skeleton *skeleton : skeletonsOf(program))
    for (const IntegerArray &array : skeleton->arrays)
      if (array.owner) {
        // What is known is decided word by word.
        const uint32_t first = llvm::alignDown(array.start, kWordBytes);
        const uint32_t end =
            llvm::alignTo(array.start + array.elements * array.elementBytes, kWordBytes);
        ranges.insert({*array.owner, first, end - first});
      }
  const Device &device = *program.device;
  for (const Instruction &instruction : sequence.stream.instructions)
    if (const auto *poll = std::get_if<MaskPoll>(&instruction))
      if (const auto [tile, offset] = device.splitAddress(poll->address);
          device.contains(tile) &&
          std::cmp_less_equal(offset + kWordBytes, device.spec(tile).memoryBytes))
        ranges.insert({tile, offset, kWordBytes});
  return {ranges.begin(), ranges.end()};
}

Trial::Trial(const Program &program, const Sequence &sequence, sim::Cycle kernelCycles,
             uint64_t workLimit, Shortcuts *shortcuts)
    : program(program), sequence(sequence), workLimit(workLimit), shortcuts(shortcuts),
      conditions{kernelCycles, llvm::SaturatingMultiply(workLimit, kCoreStepsPerWork)} {}

llvm::Error Trial::start(sim::Options options) {
  options.countsOnly = options.findsLeftovers = true;
  options.workLimit = workLimit;
  untimed = options.untimed;
  options.skipsRepeats = shortcuts != nullptr;
  if (shortcuts)
    options.decisiveMemory = decisiveMemoryOf(program, sequence);
  return Session::create(program, options, &conditions).moveInto(session);
}

Outcome Trial::launch() { return conclude(session->launch(sequence, {})); }

std::optional<Outcome> Trial::launchWithin(uint64_t work) {
  session->start(sequence, {});
  std::optional<Outcome> outcome = session->runUntil([&] { return workDone() >= work; });
  return outcome ? std::optional(conclude(std::move(*outcome))) : std::nullopt;
}

Outcome Trial::conclude(Outcome outcome) {
  if (shortcuts && session->array().statistics().editsInFlight)
    shortcuts->wereTooShort = true;
  // These are about the simulator, not the design.
  llvm::erase_if(outcome.warnings,
                 [](const Finding &each) { return each.kind == Finding::Kind::Unmodelled; });
  smooth &= outcome.done() && llvm::all_of(outcome.warnings, [](const Finding &each) {
              return each.kind == Finding::Kind::Leftover;
            });
  return outcome;
}

void Trial::limitWork(uint64_t steps) {
  session->array().limitWork(steps);
  conditions.stepsLeft =
      std::min(conditions.stepsLeft, llvm::SaturatingMultiply(steps, kCoreStepsPerWork));
}

/// A core that may write its tile's registers from a kernel can start or unblock anything.
std::optional<TileCoord> Trial::coreWithProcessorBus() const {
  const Device &device = *program.device;
  for (int index = 0; index < device.tileCount(); ++index)
    if (const TileCoord tile = device.tileAt(index);
        device.kindOf(tile) == TileKind::Core &&
        session->array().peek(device.address(tile, device.spec(tile).processorBus)) & 1)
      return tile;
  return std::nullopt;
}

static Finding doubtAboutKernelOf(TileCoord core, const Program &program) {
  sim::NamedPart named;
  for (const DeviceImage &image : llvm::make_second_range(program.images))
    if (const sim::NamedPart *part = image.names.find(sim::NamedPart::Kind::Core, core))
      named = *part;
  return {Finding::Kind::Undecided,
          llvm::formatv("a kernel of core {0}{1} may write the registers of its tile", core,
                        named.name.empty() ? "" : " (`" + named.name + "`)"),
          named.place, core};
}

std::optional<Finding> Trial::doubtAbout(const Outcome &outcome) const {
  if (outcome.done())
    return std::nullopt;
  if (conditions.gaveUp || outcome.report.front().kind == Finding::Kind::Undecided)
    return outcome.report.front();
  if (const sim::Statistics totals = session->array().statistics();
      llvm::is_contained(llvm::map_range(outcome.report, std::mem_fn(&Finding::kind)),
                         Finding::Kind::Limit) &&
      !totals.isLivelocked && conditions.busyUntil + kRecentCycles > totals.cycles)
    return Finding{Finding::Kind::Undecided,
                   "the wait is very long, but cores still work and do not repeat themselves",
                   outcome.report.front().place};
  if (const std::optional<TileCoord> tile = coreWithProcessorBus(); tile && callsKernels(program))
    return doubtAboutKernelOf(*tile, program);
  return std::nullopt;
}

llvm::Error Trial::checkAtRest() {
  if (const std::optional<TileCoord> tile = session->array().tileAwaitingWords())
    return makeError("words may still be on their way to tile {0}", *tile);
  const uint64_t moved = session->array().statistics().wordsMoved;
  if (!session->array().configure({}).done() || conditions.gaveUp ||
      session->array().statistics().wordsMoved != moved || session->array().tileAwaitingWords())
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
