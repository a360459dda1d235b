#include "tessera/Check/Checker.h"

#include "HostAddresses.h"
#include "Timings.h"
#include "Trial.h"
#include "tessera/Support/Error.h"
#include "tessera/Support/WarningNames.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/FormatVariadic.h"

namespace tessera::check {
using sim::Finding;
using sim::Outcome;

/// Data that is left over spoils the later launches, so they get only one in this many of the
/// limit.
constexpr uint64_t kSpoiledShare = 200;
/// A design is followed without time if its launch, or one for each racer, takes more than this.
constexpr uint64_t kShortWork = 30'000;
/// A launch without time takes about this many times less work.
constexpr uint64_t kUntimedGain = 20;
/// Launches that do not repeat are followed until a lock that gains one in every other would have
/// overflowed, and from there on only for this share of the limit.
constexpr uint64_t kLaunchesToOverflow = 130;
constexpr uint64_t kLaunchShare = 100;

static const Finding *firstOfKind(const Outcome &outcome, Finding::Kind kind) {
  const auto found = std::ranges::find(outcome.warnings, kind, &Finding::kind);
  return found == outcome.warnings.end() ? nullptr : &*found;
}

static const Finding *editIn(const Outcome &outcome) {
  return firstOfKind(outcome, Finding::Kind::RewrittenDescriptor);
}

/// A design whose own bounds end with its first launch is most likely meant to run once.
static Finding namedForSecondLaunch(Finding failure) {
  if (failure.isPlannedEnd)
    failure.ownName = Warning::SingleLaunch;
  return failure;
}

/// Goes on from two launches that ended. Returns how many were followed if the work ran out.
static std::optional<uint64_t> tryLaterLaunches(Trial &trial, const Baseline &baseline,
                                                uint64_t workLimit,
                                                std::vector<Finding> &warnings) {
  for (uint64_t ended = 2, followed = 2;; ++ended, ++followed) {
    const std::optional<uint64_t> skipped = trial.skipLaunches();
    if (!skipped)
      return std::nullopt;
    ended += *skipped;
    if (trial.workDone() >= (followed < kLaunchesToOverflow ? workLimit : workLimit / kLaunchShare))
      return ended;
    const Outcome outcome = trial.launch();
    const Finding *edit = baseline.editsDescriptors ? nullptr : editIn(outcome);
    if (!edit && outcome.done())
      continue;
    if (!edit && trial.doubtAbout(outcome))
      return ended;
    const std::string lead = llvm::formatv("the design can be launched only {0} times: ", ended);
    warnings.push_back(
        edit ? Finding{Finding::Kind::LaterLaunch, lead + edit->message, edit->place, edit->tile}
             : summarise(outcome, Finding::Kind::LaterLaunch, lead));
    return std::nullopt;
  }
}

namespace {
/// What is asked of one check.
struct Question {
  const Program &program;
  const Sequence &sequence;
  const Effort &effort;
  const std::optional<Finding> &assumption;
  Shortcuts *shortcuts;
};
} // namespace

/// Goes on from the outcome of the first launch of `fast`.
static llvm::Expected<Verdict> judgeFrom(const Question &question, Trial &fast, Outcome first) {
  const auto &[program, sequence, effort, assumption, shortcuts] = question;
  const uint64_t workLimit = effort.total;
  Verdict verdict{std::move(first)};
  std::optional<Finding> doubt = fast.doubtAbout(verdict.outcome);
  if (!doubt && !verdict.outcome.done())
    doubt = assumption;
  if (doubt) {
    doubt->kind = Finding::Kind::Undecided;
    return Verdict{{}, doubt};
  }
  if (!verdict.outcome.done())
    return verdict;

  Baseline baseline{.editsDescriptors = editIn(verdict.outcome) != nullptr,
                    .leavesTransfers =
                        firstOfKind(verdict.outcome, Finding::Kind::Unawaited) != nullptr,
                    .shortcuts = shortcuts};
  std::vector<Finding> &warnings = verdict.outcome.warnings;
  if (assumption) {
    llvm::erase_if(warnings,
                   [](const Finding &each) { return each.kind != Finding::Kind::Unawaited; });
    verdict.place = assumption->place;
    verdict.unchecked = "leftover data, a second launch and other timings, since the launch may "
                        "need more; give --sequence, and --param for each parameter";
    return verdict;
  }
  const uint64_t launchWork = fast.workDone();
  const auto hasRoom = [&] { return launchWork + fast.workDone() < workLimit; };
  const auto stopBefore = [&](llvm::StringRef what) {
    verdict.unchecked = (what + ", which would pass the limit of work; raise --work-limit").str();
    return verdict;
  };
  if (!hasRoom())
    return stopBefore("a second launch and other timings");
  constexpr llvm::StringLiteral kRelaunchLead = "the design cannot be launched a second time: ";
  fast.limitWork(workLimit);
  // One launch cannot have repeated, so this only notes the state that it left.
  fast.skipLaunches();
  const bool leavesData = firstOfKind(verdict.outcome, Finding::Kind::Leftover) != nullptr;
  const uint64_t spoiledWork = workLimit / kSpoiledShare / (fast.isUntimed() ? kUntimedGain : 1);
  const bool isSpoiled = leavesData && launchWork > spoiledWork;
  const Outcome again = isSpoiled ? Outcome() : fast.launch();
  if (const Finding *edit = editIn(again); edit && !baseline.editsDescriptors)
    warnings.push_back(
        {Finding::Kind::Relaunch, kRelaunchLead.str() + edit->message, edit->place, edit->tile});
  else if (again.done())
    baseline.launches += !isSpoiled;
  else if (!fast.doubtAbout(again))
    warnings.push_back(
        namedForSecondLaunch(summarise(again, Finding::Kind::Relaunch, kRelaunchLead)));
  if (again.done() && !leavesData)
    if (const Finding *surplus = firstOfKind(again, Finding::Kind::Leftover))
      warnings.emplace_back(*surplus).message.insert(0, "in a second launch, ");
  if (!hasRoom())
    return stopBefore("other timings");

  bool isComplete = true;
  if (!fast.isUntimed()) {
    baseline.racers = fast.racers();
    llvm::Expected<std::optional<Finding>> trouble =
        trySlowness(program, sequence, baseline, workLimit - fast.workDone());
    if (trouble && !*trouble)
      trouble = tryRaces(program, sequence, baseline, launchWork, workLimit, isComplete);
    if (!trouble)
      return trouble.takeError();
    if (*trouble)
      warnings.push_back(std::move(**trouble));
  }
  if (baseline.launches > 1 && leavesData)
    tryLaterLaunches(fast, baseline, spoiledWork, warnings);
  else if (baseline.launches > 1)
    if (const std::optional<uint64_t> ended = tryLaterLaunches(fast, baseline, workLimit, warnings))
      return stopBefore(llvm::formatv("launches after the first {0}{1}", *ended,
                                      isComplete ? "" : " and some other timings")
                            .str());
  return isComplete ? verdict : stopBefore("some other timings");
}

/// Nothing unless all timings give the same verdict, and that has no finding but of leftovers.
static llvm::Expected<std::optional<Verdict>> judgeUntimed(Question question) {
  Shortcuts shortcuts;
  question.shortcuts = &shortcuts;
  Trial trial(question.program, question.sequence, 0, question.effort.firstLaunch, &shortcuts);
  if (llvm::Error error = trial.start({.untimed = true}))
    return error;
  Outcome first = trial.launch();
  if (!trial.wasSmooth())
    return std::nullopt;
  llvm::Expected<Verdict> verdict = judgeFrom(question, trial, std::move(first));
  if (!verdict)
    return verdict.takeError();
  return trial.wasSmooth() ? std::optional(std::move(*verdict)) : std::nullopt;
}

static llvm::Expected<Verdict> judgeWith(const Question &question) {
  const Effort &effort = question.effort;
  Trial fast(question.program, question.sequence, 0, effort.firstLaunch, question.shortcuts);
  if (llvm::Error error = fast.start())
    return error;
  std::optional<Outcome> first =
      effort.skipsRepeats ? fast.launchWithin(kShortWork) : fast.launch();
  const uint64_t raceWork = std::min(fast.workDone() * fast.racers().size(), effort.total);
  if (effort.skipsRepeats && (!first || (fast.wasSmooth() && raceWork > kShortWork))) {
    llvm::Expected<std::optional<Verdict>> verdict = judgeUntimed(question);
    if (!verdict)
      return verdict.takeError();
    if (*verdict)
      return std::move(**verdict);
  }
  return judgeFrom(question, fast, first ? std::move(*first) : fast.finish());
}

llvm::Expected<Verdict> judge(const Program &program, const Sequence &sequence,
                              const Effort &effort, const std::optional<Finding> &assumption) {
  if (!effort.skipsRepeats)
    return judgeWith({program, sequence, effort, assumption, nullptr});
  const Sequence shortened = withoutHostAddresses(*program.device, sequence);
  Shortcuts shortcuts;
  llvm::Expected<Verdict> verdict = judgeWith({program, shortened, effort, assumption, &shortcuts});
  if (!verdict || !shortcuts.wereTooShort || shortened.stream == sequence.stream)
    return verdict;
  return judgeWith({program, sequence, effort, assumption, &shortcuts});
}

llvm::Error checkDrained(const Program &program, const Sequence &sequence, uint64_t workLimit) {
  sim::Cycle duration = 0;
  const auto drains = [&](Trial &trial) -> llvm::Error {
    if (llvm::Error error = trial.start({.drainCycles = 0}))
      return error;
    const Outcome outcome = trial.launch();
    if (!outcome.done())
      return makeError("the run before it cannot be followed to its end: {0}",
                       outcome.report.front().message);
    duration = duration ? duration : outcome.cycles;
    return trial.checkAtRest();
  };
  for (const sim::Cycle kernelCycles : {sim::Cycle{0}, kSlowKernelCycles})
    if (Trial trial(program, sequence, kernelCycles, workLimit); llvm::Error error = drains(trial))
      return error;
  // A core that the sequence's waits do not depend on may be any number of objects behind.
  for (const auto &image : llvm::make_second_range(program.images))
    for (const TileCoord core : llvm::make_first_range(image.cores)) {
      Trial trial(program, sequence, 0, workLimit);
      trial.slowDown(core, std::max(duration, kSlowKernelCycles));
      if (llvm::Error error = drains(trial))
        return makeError("if core {0} is slow, {1}", core, toString(std::move(error)));
    }
  return llvm::Error::success();
}

void Verdict::print(llvm::raw_ostream &os) const {
  outcome.print(os);
  if (!unchecked.empty())
    sim::printFinding(os, {Finding::Kind::Undecided, "not checked: " + unchecked, place}, "note");
  if (!undecided)
    return;
  Finding finding = *undecided;
  finding.message.insert(0, "could not decide: ");
  sim::printFinding(os, finding, "note");
}

llvm::json::Object Verdict::toJson() const {
  llvm::json::Object object = outcome.toJson();
  if (!unchecked.empty())
    object["unchecked"] = unchecked;
  if (undecided) {
    object["status"] = "undecided";
    object["report"] = llvm::json::Array{*undecided};
  }
  return object;
}

} // namespace tessera::check
