#include "HangReport.h"

#include "Tile.h"

#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/SmallPtrSet.h"
#include "llvm/ADT/StringExtras.h"

namespace tessera::sim {

namespace {
/// A depth-first walk along waits, which tells them in the order that one leads to the next.
class Story {
public:
  void follow(const Agent *agent) {
    if (!agent)
      return;
    if (!told.insert(agent).second)
      return noteCycle(agent);
    Wait wait = agent->explain();
    if (!wait.finding.message.empty())
      (wait.isEnd ? ends : waits).push_back(wait.finding);
    path.emplace_back(agent, wait.subject);
    for (const Agent *next : wait.on)
      follow(next);
    path.pop_back();
  }

  void addIfBlocked(const Agent &agent) {
    if (told.contains(&agent))
      return;
    Wait wait = agent.explain();
    if (!wait.isEnd && !wait.finding.message.empty())
      waits.push_back(wait.finding);
  }

  std::vector<Finding> ends;
  std::vector<Finding> waits;
  std::optional<Finding> cycle;

private:
  void noteCycle(const Agent *agent) {
    auto first = llvm::find_if(path, [&](const auto &step) { return step.first == agent; });
    std::vector<std::string> members;
    for (const auto &step : llvm::make_range(first, path.end()))
      if (!step.second.empty())
        members.push_back(step.second);
    if (!cycle && members.size() > 1)
      cycle = {Finding::Kind::Cause,
               "these wait for each other in a cycle: " + llvm::join(members, ", ")};
  }

  llvm::SmallPtrSet<const Agent *, 32> told;
  std::vector<std::pair<const Agent *, std::string>> path;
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
    Wait wait = involved[i]->explain();
    if (involved[i]->isScheduled() || wait.dependsOnAll)
      return false;
    involved.insert_range(wait.on);
    involved.insert_range(wait.perhapsOn);
  }
  return true;
}

std::vector<Finding> findUnroutedData(const Array &array) {
  std::vector<Finding> findings;
  for (const Tile &tile : array.tiles())
    for (const auto &[slave, junction] : tile.streamSwitch.junctions)
      if (junction.isUnrouted() && !junction.holdsOnlyTokens())
        findings.push_back(junction.explain().finding);
  return findings;
}

static std::vector<Finding> findCutRoutes(const Array &array) {
  std::vector<Finding> findings;
  std::set<TileCoord> controllable = array.fabric.controllableTiles();
  for (const auto &[tile, finding] : array.cutRoutes)
    if (!controllable.contains(tile))
      findings.push_back(finding);
  return findings;
}

std::vector<Finding> explainHang(const Array &array, const Wait &sequence, bool atLimit) {
  Story story;
  for (const Agent *agent : sequence.on)
    story.follow(agent);
  for (const Tile &tile : array.tiles()) {
    if (tile.core)
      story.addIfBlocked(*tile.core);
    for (const Channel &channel : tile.channels)
      story.addIfBlocked(channel);
  }

  std::vector<Finding> report{sequence.finding};
  report.front().message.insert(0, "the run hangs: ");
  if (atLimit)
    report.push_back(
        {Finding::Kind::Cause,
         llvm::formatv("parts of the array still run, but no instruction has ended and no shim "
                       "task has advanced in {0} cycles; the limit is {1} cycles or {2} steps",
                       array.scheduler.now() - array.progressCycle, array.options.stallCycles,
                       array.options.stallSteps)});
  llvm::append_range(report, findCutRoutes(array));
  llvm::append_range(report, story.ends);
  for (Finding &finding : findUnroutedData(array))
    if (!llvm::is_contained(report, finding))
      report.push_back(std::move(finding));
  if (story.cycle && story.ends.empty() && !atLimit)
    report.push_back(*story.cycle);
  llvm::append_range(report, story.waits);
  return report;
}

} // namespace tessera::sim
