#include "HangReport.h"

#include "Diagnosis/Clues.h"
#include "Diagnosis/Transfers.h"
#include "Tile.h"

#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/ADT/StringExtras.h"

namespace tessera::sim {

namespace {
/// Off the chain of waits, a few stalled transfers help; a whole array of them would bury the
/// cause.
constexpr size_t kMaxBystanders = 4;

/// A depth-first walk along waits, which tells them in the order that one leads to the next.
class Story {
public:
  void follow(const Agent *agent, uint32_t packetIds = Need::kAnyPacket) {
    if (!agent)
      return;
    if (auto [known, isNew] = positions.try_emplace(agent, steps.size()); !isNew)
      return noteCycle(known->second);
    path.push_back(steps.size());
    steps.push_back(waitOf(*agent));
    if (isUnrouted(steps.back()))
      toUnrouted.insert_range(path);
    Need need = steps.back().need;
    need.packetIds &= packetIds;
    followEach(llvm::to_vector(steps.back().on), need);
    path.pop_back();
  }

  bool tells(const Agent &agent) const { return positions.contains(&agent); }

  /// Appends the ends, or else the cycle, and then the waits that lead there. Returns the fixes.
  std::vector<std::string> tell(std::vector<Finding> &report, bool hasCause) const {
    std::vector<std::string> fixes;
    std::vector<const Wait *> ends;
    for (const bool hasServed : {false, true})
      for (auto [position, step] : llvm::enumerate(steps))
        if (step.isEnd && step.hasServed == hasServed && matters(position))
          ends.push_back(&step);
    for (const Wait *end : ends) {
      report.push_back(end->finding);
      if (end->hasServed == ends.front()->hasServed)
        fixes.push_back(end->fix);
    }
    // What has run dry may have been given enough, for a part that then did nothing with it.
    if (!ends.empty() && ends.front()->isOutOfWork && !doubt.empty())
      fixes.push_back("or, if that should be enough, find out why " + doubt);
    const bool tellsCycle = fixes.empty() && !hasCause && !cycle.empty();
    if (tellsCycle)
      fixes = tellCycle(report);
    for (auto [position, step] : llvm::enumerate(steps))
      if (!step.isEnd && matters(position) && !step.finding.message.empty() &&
          !(tellsCycle && llvm::is_contained(cycle, position)))
        report.push_back(step.finding);
    return fixes;
  }

private:
  void followEach(llvm::ArrayRef<const Agent *> agents, const Need &need) {
    const auto prospects =
        llvm::map_to_vector<2>(agents, [&](const Agent *each) { return prospectOf(*each, need); });
    const bool anyHasPart = std::ranges::any_of(prospects, &Prospect::packetIds);
    for (const auto [agent, prospect] : llvm::zip_equal(agents, prospects)) {
      if (!prospect.doubt.empty())
        doubt = prospect.doubt;
      if (prospect.refusal)
        steps.push_back(*prospect.refusal);
      else if (prospect.packetIds)
        follow(agent, prospect.packetIds);
      else if (!anyHasPart)
        follow(agent);
    }
  }

  static bool isUnrouted(const Wait &step) {
    return step.isEnd && step.finding.kind == Finding::Kind::UnroutedData;
  }
  /// Where streams merge, the senders that are done are no cause beside one whose data has no way.
  bool matters(size_t position) const {
    return toUnrouted.empty() || toUnrouted.contains(position);
  }

  void noteCycle(size_t position) {
    std::vector<size_t> members(llvm::find(path, position), path.end());
    llvm::erase_if(members, [&](size_t member) { return steps[member].finding.message.empty(); });
    if (cycle.empty() && !members.empty())
      cycle = std::move(members);
  }

  std::vector<std::string> tellCycle(std::vector<Finding> &report) const {
    std::vector<std::string> subjects, fixes, locks;
    for (size_t member : cycle) {
      if (!steps[member].subject.empty())
        subjects.push_back(steps[member].subject);
      if (!steps[member].plainLock.empty())
        locks.push_back(steps[member].plainLock);
      if (!steps[member].fix.empty())
        fixes.push_back(steps[member].fix);
    }
    report.push_back({Finding::Kind::Cause,
                      "these wait for each other in a cycle: " + llvm::join(subjects, ", "),
                      steps[cycle.front()].finding.place});
    for (size_t member : cycle)
      report.emplace_back(steps[member].finding).kind = Finding::Kind::CycleWait;
    if (fixes.empty() && !locks.empty())
      fixes.push_back(
          "have one of them release before it waits, or give another initial value to " +
          llvm::join(locks, " or "));
    else if (fixes.empty())
      fixes.emplace_back("have one of them release or send before it waits, or start the cycle "
                         "with a filled object");
    return fixes;
  }

  std::vector<Wait> steps;
  llvm::DenseMap<const Agent *, size_t> positions;
  std::vector<size_t> path;
  std::vector<size_t> cycle;
  std::string doubt;                 ///< The one nearest to the ends.
  llvm::DenseSet<size_t> toUnrouted; ///< The steps that lead to data with no route.
};
} // namespace

bool isStuckForGood(const Array &array, const Agent &agent) {
  // A core with the processor bus can change any register of its tile.
  for (const Tile &tile : array.tiles())
    if (tile.core && tile.core->isActive() && tile.core->hasProcessorBus())
      return false;
  llvm::SetVector<const Agent *> involved;
  involved.insert(&agent);
  for (size_t i = 0; i < involved.size(); ++i) {
    Wait wait = waitOf(*involved[i]);
    if (involved[i]->isScheduled() || wait.dependsOnAll)
      return false;
    involved.insert_range(wait.on);
    involved.insert_range(wait.perhapsOn);
  }
  return true;
}

std::string causeOfStall(const Array &array, const Agent &agent) {
  if (!isStuckForGood(array, agent))
    return "";
  Story story;
  story.follow(&agent);
  std::vector<Finding> report;
  story.tell(report, false);
  return report.empty() ? "" : report.front().message;
}

/// Tokens need no route unless the sequence waits for them.
static bool holdsOnlyTokens(const Junction &junction) {
  return junction.link.endPort.bundle == Bundle::TileControl && junction.link.wordsToLast() == 1;
}

std::vector<Finding> findUnroutedData(const Array &array) {
  std::vector<Finding> findings;
  for (const Tile &tile : array.tiles())
    for (const auto &[slave, junction] : tile.streamSwitch.junctions)
      if (junction.isUnrouted() && !holdsOnlyTokens(junction))
        findings.push_back(describeUnrouted(junction));
  return findings;
}

static std::vector<Finding> findBystanders(const Array &array, const Story &story) {
  std::vector<Finding> findings;
  for (const Tile &tile : array.tiles())
    for (const Channel &channel : tile.channels)
      if (isMidTransfer(channel) && !story.tells(channel) && findings.size() < kMaxBystanders)
        findings.push_back(waitOf(channel).finding);
  return findings;
}

static std::vector<Finding> findStaleReads(const Array &array, const Clues &clues,
                                           const Story &story) {
  std::vector<Finding> findings;
  for (const Tile &tile : array.tiles())
    if (tile.core && story.tells(*tile.core))
      if (std::optional<Finding> finding = clues.staleRead(*tile.core))
        findings.push_back(std::move(*finding));
  return findings;
}

std::vector<Finding> explainHang(const Array &array, const Clues &clues, const Wait &sequence,
                                 llvm::ArrayRef<Finding> lostTasks, HangLimit limit) {
  const bool atLimit = limit != HangLimit::None;
  Story story;
  for (const Agent *agent : sequence.on)
    story.follow(agent);

  std::vector<Finding> report{sequence.finding};
  report.front().message.insert(0, "the run hangs: ");
  if (atLimit)
    report.push_back(
        {Finding::Kind::Limit,
         llvm::formatv("parts of the array still run, but no instruction has ended and no shim "
                       "task has advanced in {0} cycles",
                       array.scheduler.now() - array.progressCycle)});
  llvm::append_range(report, lostTasks);
  llvm::append_range(report, clues.cutRoutes());
  const std::vector<Finding> staleReads = findStaleReads(array, clues, story);
  llvm::append_range(report, staleReads);
  std::vector<std::string> fixes = story.tell(report, atLimit);
  for (Finding &finding : findUnroutedData(array))
    if (!llvm::is_contained(report, finding))
      report.push_back(std::move(finding));
  llvm::append_range(report, findBystanders(array, story));

  // What starves after a lost task, or idles while no token is due, is only a symptom.
  if (!lostTasks.empty() && clues.lostToStuckQueue())
    fixes = {"start what lets the queue drain before the tasks that fill it; then await earlier "
             "tasks before starting more, or leave out --no-enforce-dma-queue-depth"};
  else if (!lostTasks.empty())
    fixes = {"await earlier tasks before starting more, or leave out --no-enforce-dma-queue-depth"};
  else if (!sequence.fix.empty())
    fixes = {sequence.fix};
  else if (!staleReads.empty())
    fixes.insert(fixes.begin(), "read a run-time parameter only after an acquire, or after a lock "
                                "that the sequence sets once it has written the parameter");
  if (limit == HangLimit::BusyCore)
    fixes.emplace_back("if the cores are only slow, raise --cycle-limit or TESSERA_CYCLE_LIMIT");
  for (std::string &fix : fixes)
    if (Finding finding{Finding::Kind::Fix, std::move(fix)};
        !finding.message.empty() && !llvm::is_contained(report, finding))
      report.push_back(std::move(finding));
  return report;
}

} // namespace tessera::sim
