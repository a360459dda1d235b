#include "tessera/Check/Checker.h"

#include "Interpreter.h"
#include "tessera/Support/Error.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/FormatVariadic.h"

namespace tessera::check {
namespace {
using sim::Finding;
using sim::Outcome;

/// The interpreter's steps that take about as long as one of the scheduler's.
constexpr uint64_t kCoreStepsPerWork = 8;
/// Longer than a sequence takes to fill a task queue.
constexpr sim::Cycle kSlowKernelCycles = 20'000;
/// The factor by which Options::slowest stretches a core's work.
constexpr sim::Cycle kSlowestFactor = 16;
/// Of the work limit, the share that launches with one late part may take is one in this many.
constexpr uint64_t kLagShare = 10;
/// Making and configuring an array takes about as long as this many steps.
constexpr uint64_t kWorkPerTrial = 1000;

/// A newly configured array, whose cores interpret the subject's skeletons.
class Trial {
public:
  Trial(const Subject &subject, sim::Cycle kernelCycles, uint64_t workLimit)
      : subject(subject), workLimit(workLimit),
        conditions{kernelCycles, llvm::SaturatingMultiply(workLimit, kCoreStepsPerWork)} {}

  llvm::Error start(sim::Options options = {}) {
    options.countsOnly = true;
    options.workLimit = workLimit;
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

  Outcome launch() {
    const std::vector<Instruction> &instructions = subject.stream.instructions;
    Outcome loaded;
    if (instructions.empty() || !std::holds_alternative<LoadPdi>(instructions.front()))
      loaded = simulator->load(subject.ownImage);
    if (!loaded.done())
      return loaded;
    Outcome outcome = simulator->launch(subject.stream, subject.launch);
    outcome.warnings.insert(outcome.warnings.begin(), loaded.warnings.begin(),
                            loaded.warnings.end());
    // These are about the simulator, not the design.
    llvm::erase_if(outcome.warnings,
                   [](const Finding &each) { return each.kind == Finding::Kind::Unmodelled; });
    promoteLostTask(outcome);
    return outcome;
  }

  bool isUndecided(const Outcome &outcome) const {
    return !outcome.done() &&
           (conditions.gaveUp || outcome.report.front().kind == Finding::Kind::Undecided);
  }

  /// A core that may write its tile's registers from a kernel can start or unblock anything.
  std::optional<TileCoord> coreWithProcessorBus() const {
    const Device &device = *subject.device;
    for (int index = 0; index < device.tileCount(); ++index)
      if (const TileCoord tile = device.tileAt(index);
          device.kindOf(tile) == TileKind::Core &&
          simulator->peek(device.address(tile, device.spec(tile).processorBus)) & 1)
        return tile;
    return std::nullopt;
  }

  /// After a launch that was given no time to drain.
  llvm::Error checkAtRest() {
    if (const std::optional<TileCoord> tile = simulator->tileAwaitingWords())
      return makeError("words may still be on their way to tile {0}", *tile);
    const uint64_t moved = simulator->statistics().wordsMoved;
    if (!simulator->configure({}).done() || conditions.gaveUp ||
        simulator->statistics().wordsMoved != moved || simulator->tileAwaitingWords())
      return makeError("the array may still be sending");
    return llvm::Error::success();
  }

  std::vector<sim::Laggard> racers() const { return simulator->racers(); }
  uint64_t workDone() const { return simulator->statistics().work; }

private:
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

  const Subject &subject;
  uint64_t workLimit;
  Conditions conditions;
  std::optional<sim::Simulator> simulator;
};

/// One line for a failure that is only a warning: its first cause.
Finding summarise(const Outcome &outcome, Finding::Kind kind, llvm::StringRef lead) {
  const bool hasCause = outcome.status == Outcome::Status::Hang && outcome.report.size() > 1;
  Finding finding = outcome.report[hasCause];
  finding.kind = kind;
  finding.message.insert(0, lead);
  if (finding.place.file.empty())
    finding.place = outcome.report.front().place;
  return finding;
}

bool callsKernels(const Subject &subject) {
  const auto calls = [](const auto &entry) { return entry.second->callsKernels; };
  return llvm::any_of(subject.programs, calls) ||
         llvm::any_of(subject.cores,
                      [&](const auto &image) { return llvm::any_of(image.second, calls); });
}

std::optional<Finding> doubtAbout(const Outcome &outcome, const Trial &trial,
                                  const Subject &subject) {
  if (trial.isUndecided(outcome))
    return outcome.report.front();
  if (outcome.done())
    return std::nullopt;
  if (const std::optional<TileCoord> tile = trial.coreWithProcessorBus();
      tile && callsKernels(subject))
    return Finding{Finding::Kind::Undecided,
                   llvm::formatv("a kernel of core {0} may write the registers of its tile", *tile),
                   {},
                   tile};
  return subject.assumption;
}

llvm::Error warnOfSlowness(const Subject &subject, uint64_t workLimit,
                           std::vector<Finding> &warnings) {
  Trial slow(subject, kSlowKernelCycles / kSlowestFactor, workLimit);
  if (llvm::Error error = slow.start({.slowest = true}))
    return error;
  // With kernels this slow, a long computation can reach the limit on a stall without being stuck.
  if (const Outcome late = slow.launch(); !late.done() && !doubtAbout(late, slow, subject) &&
                                          llvm::none_of(late.report, [](const Finding &each) {
                                            return each.kind == Finding::Kind::Limit;
                                          }))
    warnings.push_back(summarise(
        late, Finding::Kind::Timing,
        callsKernels(subject) ? "the design works only while its kernels are fast: "
                              : "the design works only while its cores and transfers are fast: "));
  return llvm::Error::success();
}

/// What a late part has brought to light. Other failures may come from the length of the lag alone.
std::optional<Finding> raceIn(const Outcome &outcome) {
  for (Finding finding : outcome.report) {
    if (finding.waitsForArbiter) {
      finding.message =
          "the design hangs if its packets arrive in another order: " + finding.message +
          "; make one of them a circuit flow, or send a packet only once its receiver is ready";
      finding.place = outcome.report.front().place;
    } else if (finding.kind == Finding::Kind::LostTask ||
               finding.kind == Finding::Kind::RewrittenDescriptor) {
      finding.message.insert(
          0, "the design works only while a transfer that it does not await is fast: ");
    } else {
      continue;
    }
    finding.kind = Finding::Kind::Timing;
    return finding;
  }
  return std::nullopt;
}

/// Lets each part in turn lose all its races, and reports the first that breaks the launch.
llvm::Error warnOfRace(const Subject &subject, llvm::ArrayRef<sim::Laggard> racers,
                       uint64_t workLimit, std::vector<Finding> &warnings) {
  for (uint64_t spent = kWorkPerTrial; const sim::Laggard &racer : racers) {
    if (spent >= workLimit)
      break;
    Trial trial(subject, 0, workLimit - spent);
    if (llvm::Error error = trial.start({.laggard = racer}))
      return error;
    const Outcome outcome = trial.launch();
    spent += kWorkPerTrial + trial.workDone();
    if (std::optional<Finding> race = raceIn(outcome);
        race && !doubtAbout(outcome, trial, subject)) {
      warnings.push_back(std::move(*race));
      break;
    }
  }
  return llvm::Error::success();
}

} // namespace

llvm::Expected<Verdict> judge(const Subject &subject, uint64_t workLimit) {
  Trial fast(subject, 0, workLimit);
  if (llvm::Error error = fast.start())
    return error;
  Verdict verdict{fast.launch()};
  if (std::optional<Finding> doubt = doubtAbout(verdict.outcome, fast, subject)) {
    doubt->kind = Finding::Kind::Undecided;
    return Verdict{{}, doubt};
  }
  if (!verdict.outcome.done())
    return verdict;

  std::vector<Finding> &warnings = verdict.outcome.warnings;
  if (subject.assumption)
    warnings.clear();
  const std::vector<sim::Laggard> racers = fast.racers();
  const uint64_t launchWork = fast.workDone();
  const auto hasRoom = [&] { return launchWork + fast.workDone() < workLimit; };
  if (!hasRoom())
    return verdict;
  if (const Outcome again = fast.launch(); !again.done() && !doubtAbout(again, fast, subject))
    warnings.push_back(
        summarise(again, Finding::Kind::Relaunch, "the design cannot be launched a second time: "));
  if (!hasRoom())
    return verdict;
  const size_t earlierWarnings = warnings.size();
  if (llvm::Error error = warnOfSlowness(subject, workLimit - fast.workDone(), warnings))
    return error;
  if (warnings.size() == earlierWarnings)
    if (llvm::Error error = warnOfRace(subject, racers, workLimit / kLagShare, warnings))
      return error;
  return verdict;
}

llvm::Error checkDrained(const Subject &subject, uint64_t workLimit) {
  for (const sim::Cycle kernelCycles : {sim::Cycle{0}, kSlowKernelCycles}) {
    Trial trial(subject, kernelCycles, workLimit);
    if (llvm::Error error = trial.start({.drainCycles = 0}))
      return error;
    if (const Outcome outcome = trial.launch(); !outcome.done())
      return makeError("the run before it cannot be followed to its end: {0}",
                       outcome.report.front().message);
    if (llvm::Error error = trial.checkAtRest())
      return error;
  }
  return llvm::Error::success();
}

void Verdict::print(llvm::raw_ostream &os) const {
  outcome.print(os);
  if (!undecided)
    return;
  Finding finding = *undecided;
  finding.message.insert(0, "could not decide: ");
  sim::printFinding(os, finding, "note");
}

llvm::json::Object Verdict::toJson() const {
  llvm::json::Object object = outcome.toJson();
  if (undecided) {
    object["status"] = "undecided";
    object["report"] = llvm::json::Array{*undecided};
  }
  return object;
}

} // namespace tessera::check
