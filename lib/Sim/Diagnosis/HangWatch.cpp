#include "Diagnosis/HangWatch.h"

#include "Diagnosis/Clues.h"
#include "Diagnosis/CorelessNames.h"
#include "Diagnosis/HangReport.h"
#include "Diagnosis/Transfers.h"
#include "Diagnosis/Waits.h"
#include "Tile.h"

#include "llvm/ADT/SmallVectorExtras.h"

namespace tessera::sim {

namespace {
/// How often a long wait is checked for being hopeless.
constexpr uint64_t kStepsPerCheck = 1 << 17;
constexpr uint64_t kPollsPerCheck = 1 << 10;

bool isOnItsWay(const TokenWait &wait) {
  return wait.sender->tokensSent > wait.tokens->received + wait.tokens->dropped;
}

Wait explainWait(const Reporter &reporter, const Clues &clues, const TokenWait &token) {
  Wait wait;
  wait.finding.tile = token.sender->unit.tile;
  wait.finding.message =
      "the sequence waits for a completion token from " + reporter.describe(token.sender->unit);
  if (isOnItsWay(token))
    wait.finding.message += ", which was sent but has no route to South : 0 of a shim";
  else if (token.tokens->dropped)
    wait.finding.message += ", but " + clues.whyDropped(token.sender->unit);
  else if (!owesToken(*token.sender)) {
    wait.finding.message += ", but no task there will send one";
    wait.fix = "set `issue_token = true` on a task that ends, start it before this wait, and "
               "wait once for each token";
  }
  wait.on.push_back(token.sender);
  return wait;
}

Wait explainWait(const Reporter &reporter, const PollWait &polling) {
  constexpr uint32_t kQueueFull = fields::channel_status::kQueueFull.mask();
  const MaskPoll &poll = polling.poll;
  Wait wait;
  wait.finding.tile = polling.tile->coord;
  if (!polling.channel || !(poll.mask & kQueueFull) || poll.value != 0)
    wait.finding.message =
        llvm::formatv("the sequence polls register {0:x} of tile {1} for {2:x} under mask {3:x}, "
                      "but it stays {4:x}",
                      polling.offset, polling.tile->coord, poll.value, poll.mask, polling.value);
  else if (poll.mask == kQueueFull)
    wait.finding.message =
        "the sequence waits for room in the queue of " + reporter.describe(polling.channel->unit);
  else
    wait.finding.message = "the sequence waits for a task of " +
                           reporter.describe(polling.channel->unit) +
                           " to end, so that its descriptor can be used again";
  wait.on.push_back(polling.channel);
  return wait;
}
} // namespace

Rest HangWatch::restForToken() {
  packetsBefore = array.statistics.controlPackets;
  return {.until = stalls.deadline(), .mostSteps = kStepsPerCheck, .endsWhenQuiet = true};
}

std::vector<Finding> HangWatch::judge(const TokenWait &wait) {
  const Channel *awaited = isOnItsWay(wait) ? nullptr : wait.sender;
  const bool isStuck = isHopeless(awaited);
  if (!isStuck && !stalls.hasRunOut(awaited))
    return {};
  adoptCorelessNames(array);
  return report(explainWait(array.reporter, clues, wait), !isStuck);
}

std::vector<Finding> HangWatch::judge(const PollWait &wait) {
  const bool isFirst = wait.reads == 1;
  if (isFirst)
    packetsBefore = array.statistics.controlPackets;
  // Timers and counters advance with no agent awake.
  const bool isStuck = std::exchange(polledBefore, wait.value) == wait.value && !isFirst &&
                       isHopeless(wait.reads % kPollsPerCheck ? nullptr : wait.channel);
  if (!isStuck && !stalls.hasRunOut(wait.channel))
    return {};
  adoptCorelessNames(array);
  return report(explainWait(array.reporter, wait), !isStuck);
}

bool HangWatch::isHopeless(const Channel *channel) const {
  return array.scheduler.isIdle() ||
         (channel && array.scheduler.steps() - array.progressStep >= kStepsPerCheck &&
          array.statistics.controlPackets == packetsBefore && isStuckForGood(array, *channel));
}

std::vector<Finding> HangWatch::report(Wait wait, bool atLimit) {
  array.flush();
  wait.finding.kind = Finding::Kind::Wait;
  wait.finding.place = array.reporter.instructionPlace;
  const auto isLostTask = [](const Finding &warning) {
    return warning.kind == Finding::Kind::LostTask;
  };
  const HangLimit limit = !atLimit                    ? HangLimit::None
                          : stalls.gaveUpOnBusyCore() ? HangLimit::BusyCore
                                                      : HangLimit::NoProgress;
  std::vector<Finding> findings = explainHang(
      array, clues, wait, llvm::filter_to_vector<1>(array.reporter.warnings, isLostTask), limit);
  llvm::erase_if(array.reporter.warnings, isLostTask);
  return findings;
}

} // namespace tessera::sim
