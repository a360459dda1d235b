#include "Timings.h"

#include "llvm/ADT/STLExtras.h"

namespace tessera::check {
namespace {
using sim::Finding;
using sim::Outcome;

/// The factor by which Options::slowest stretches a core's work.
constexpr sim::Cycle kSlowestFactor = 16;
/// Making and configuring an array takes about as long as this many steps.
constexpr uint64_t kWorkPerTrial = 1000;
/// Of the work limit, the share that launches with one late part may take is one in this many.
constexpr uint64_t kRaceShare = 200;
/// That share of a small limit would not even pay for one array.
constexpr uint64_t kLeastRaceWork = 2000;
/// They are made if that share pays for one part in this many.
constexpr uint64_t kLeastRaceCoverage = 2;

/// A task that was lost, changed or left unfinished is wrong data, however the launch goes on.
std::optional<Finding> spoiledTaskIn(const Outcome &outcome, const Baseline &baseline) {
  for (const Finding &finding : llvm::concat<const Finding>(outcome.report, outcome.warnings))
    if (finding.kind == Finding::Kind::LostTask ||
        (finding.kind == Finding::Kind::Unawaited && !baseline.leavesTransfers) ||
        (finding.kind == Finding::Kind::RewrittenDescriptor &&
         (!baseline.editsDescriptors || !outcome.done())))
      return finding;
  return std::nullopt;
}

std::optional<Finding> deadlockAtArbiterIn(const Outcome &outcome) {
  const auto blocked = llvm::find_if(outcome.report, std::mem_fn(&Finding::waitsForArbiter));
  if (blocked == outcome.report.end())
    return std::nullopt;
  return Finding{Finding::Kind::Timing,
                 "the design hangs if its packets arrive in another order: " + blocked->message +
                     "; make one of them a circuit flow, or send a packet only once its receiver "
                     "is ready",
                 outcome.report.front().place, blocked->tile};
}

/// Launches as often as the baseline did. `explain` words a failure that spoiled no task.
std::optional<Finding>
troubleIn(Trial &trial, const Baseline &baseline, const std::string &condition,
          llvm::function_ref<std::optional<Finding>(const Outcome &, llvm::StringRef)> explain) {
  for (int launch = 0; launch < baseline.launches; ++launch) {
    const std::string lead =
        (launch ? "a second launch works only while " : "the design works only while ") +
        condition + ": ";
    const Outcome outcome = trial.launch();
    if (std::optional<Finding> spoiled = spoiledTaskIn(outcome, baseline)) {
      spoiled->kind = Finding::Kind::Timing;
      spoiled->message.insert(0, lead);
      return spoiled;
    }
    if (!outcome.done())
      return trial.doubtAbout(outcome) ? std::nullopt : explain(outcome, lead);
  }
  return std::nullopt;
}

} // namespace

llvm::Expected<std::optional<Finding>> trySlowness(const Program &program, const Sequence &sequence,
                                                   const Baseline &baseline, uint64_t workLimit) {
  Trial slow(program, sequence, kSlowKernelCycles / kSlowestFactor, workLimit, baseline.shortcuts);
  if (llvm::Error error = slow.start({.slowest = true}))
    return error;
  const auto explain = [](const Outcome &outcome, llvm::StringRef lead) -> std::optional<Finding> {
    // With kernels this slow, a long computation can reach the limit on a stall without being
    // stuck.
    if (llvm::any_of(outcome.report,
                     [](const Finding &each) { return each.kind == Finding::Kind::Limit; }))
      return std::nullopt;
    return summarise(outcome, Finding::Kind::Timing, lead);
  };
  return troubleIn(
      slow, baseline,
      callsKernels(program) ? "its kernels are fast" : "its cores and transfers are fast", explain);
}

llvm::Expected<std::optional<Finding>> tryRaces(const Program &program, const Sequence &sequence,
                                                const Baseline &baseline, uint64_t launchWork,
                                                uint64_t workLimit, bool &isComplete) {
  const uint64_t share = std::max(workLimit / kRaceShare, kLeastRaceWork);
  // Trying only a few of many parts would cost more than all else, and show little.
  isComplete = launchWork * baseline.racers.size() <= kLeastRaceCoverage * share;
  // Other failures may come from the length of the lag alone.
  const auto explain = [](const Outcome &outcome, llvm::StringRef) {
    return deadlockAtArbiterIn(outcome);
  };
  for (uint64_t spent = kWorkPerTrial; const sim::Laggard &racer : baseline.racers) {
    isComplete &= spent < share;
    if (!isComplete)
      break;
    Trial trial(program, sequence, 0, share - spent, baseline.shortcuts);
    if (llvm::Error error = trial.start({.laggard = racer}))
      return error;
    if (auto trouble =
            troubleIn(trial, baseline, "a transfer that it does not await is fast", explain))
      return trouble;
    spent += kWorkPerTrial + trial.workDone();
  }
  return std::nullopt;
}

} // namespace tessera::check
