#include "Waits.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/Sequence.h"
#include "llvm/Support/MathExtras.h"

namespace tessera::routing {
namespace {

template <typename Value>
Value valueAt(const std::map<Endpoint, Value> &map, const Endpoint &port, Value absent = {}) {
  auto found = map.find(port);
  return found == map.end() ? absent : found->second;
}

/// How often each step of an actor with passes can run on these counts of its locks, and on this
/// many words.
std::vector<uint64_t> runsOn(const Actor &actor, llvm::function_ref<uint64_t(int)> countOf,
                             uint64_t words) {
  constexpr int kWords = -1;
  auto needsOf = [](const ActorStep &step) {
    llvm::SmallVector<LockUse, 2> needs(step.acquires.begin(), step.acquires.end());
    needs.push_back({kWords, step.words});
    return needs;
  };
  std::map<int, uint64_t> perPass;
  for (const ActorStep &step : actor.steps)
    for (LockUse need : needsOf(step))
      perPass[need.lock] = llvm::SaturatingAdd(perPass[need.lock], need.amount);
  std::map<int, uint64_t> left;
  uint64_t passes = *actor.passes;
  for (auto [lock, amount] : perPass)
    if (uint64_t count = lock == kWords ? words : countOf(lock); count != kUnbounded && amount > 0)
      passes = std::min(passes, (left[lock] = count) / amount);

  std::vector<uint64_t> runs(actor.steps.size(), passes);
  if (passes == *actor.passes)
    return runs;
  for (auto &[lock, count] : left)
    count -= passes * perPass[lock];
  for (auto [step, count] : llvm::zip(actor.steps, runs)) {
    for (LockUse need : needsOf(step)) {
      auto budget = left.find(need.lock);
      if (budget == left.end())
        continue;
      if (budget->second < need.amount)
        return runs;
      budget->second -= need.amount;
    }
    ++count;
  }
  return runs;
}

} // namespace

EndWaits::EndWaits(const Workload &workload, llvm::ArrayRef<Stream> streams)
    : workload(workload), streams(streams), acquirers(workload.initialCounts.size()),
      releasers(acquirers), mostRuns(workload.actors.size()) {
  auto addOnce = [](Indices &list, int actor) {
    if (list.empty() || list.back() != actor)
      list.push_back(actor);
  };
  for (auto [index, actor] : llvm::enumerate(workload.actors)) {
    for (const Endpoint &port : actor.sends)
      senders[port] = index;
    for (const Endpoint &port : actor.receives)
      receivers[port] = index;
    for (const ActorStep &step : actor.steps) {
      for (LockUse use : step.acquires)
        addOnce(acquirers[use.lock], index);
      for (LockUse use : step.releases)
        addOnce(releasers[use.lock], index);
    }
  }
  for (auto [index, stream] : llvm::enumerate(streams)) {
    streamsFrom[stream.source].push_back(index);
    for (const Endpoint &port : stream.destinations)
      streamsTo[port].push_back(index);
  }
}

const EndWaits::Runs &EndWaits::mostRunsOf(int index) {
  const Actor &actor = workload.actors[index];
  std::optional<Runs> &runs = mostRuns[index];
  if (runs)
    return *runs;
  // An actor that feeds itself, however indirectly, finds this first answer.
  runs.emplace(actor.steps.size(), actor.passes.value_or(1));
  if (actor.passes)
    runs = runsOn(
        actor, [&](int lock) { return supplyOf(lock); },
        actor.receives.empty() ? kUnbounded : wordsInto(actor.receives.front()));
  return *runs;
}

uint64_t EndWaits::supplyOf(int lock) {
  uint64_t supply = workload.initialCounts[lock];
  for (int actor : releasers[lock])
    for (auto [step, runs] : llvm::zip(workload.actors[actor].steps, mostRunsOf(actor)))
      for (LockUse use : step.releases)
        if (use.lock == lock)
          supply = llvm::SaturatingMultiplyAdd(runs, use.amount, supply);
  return supply;
}

uint64_t EndWaits::wordsOn(int index) {
  const Stream &stream = streams[index];
  int sender = valueAt(senders, stream.source, -1);
  if (sender < 0 || !workload.actors[sender].passes)
    return kUnbounded;
  uint64_t words = 0;
  for (auto [step, runs] : llvm::zip(workload.actors[sender].steps, mostRunsOf(sender))) {
    if (step.packetId && stream.packetId && step.packetId != stream.packetId)
      continue;
    uint64_t header = step.packetId && (stream.keepsHeader || !stream.packetId);
    words = llvm::SaturatingMultiplyAdd(runs, llvm::SaturatingAdd(step.words, header), words);
  }
  return words;
}

uint64_t EndWaits::wordsInto(const Endpoint &port) {
  Indices arriving = valueAt(streamsTo, port);
  // A flow that this run of the router does not see may feed it.
  uint64_t words = arriving.empty() ? kUnbounded : 0;
  for (int stream : arriving)
    words = llvm::SaturatingAdd(words, wordsOn(stream));
  return words;
}

/// How many words a receiver takes before it needs anything from another actor.
uint64_t EndWaits::roomOf(int index) const {
  const Actor &actor = workload.actors[index];
  if (!actor.passes || !actor.waitsFor.empty())
    return 0;
  auto ownCount = [&](int lock) {
    return acquirers[lock].size() == 1 ? workload.initialCounts[lock] : 0;
  };
  uint64_t words = 0;
  for (auto [step, runs] : llvm::zip(actor.steps, runsOn(actor, ownCount, kUnbounded)))
    words = llvm::SaturatingMultiplyAdd(runs, step.words, words);
  return words;
}

llvm::BitVector EndWaits::awaitedBy(int receiver) const {
  // An actor is stuck either on its streams or on other actors. One at which a packet stands is
  // not short of data, unless it has other streams too, as a core has.
  llvm::BitVector found(streams.size());
  llvm::BitVector onActors(workload.actors.size()), onStreams(onActors);
  llvm::SmallVector<std::pair<int, bool>> pending;
  auto visit = [&](int actor, bool byStreams) {
    llvm::BitVector &seen = byStreams ? onStreams : onActors;
    if (actor >= 0 && !seen.test(actor)) {
      seen.set(actor);
      pending.emplace_back(actor, byStreams);
    }
  };
  auto visitStuck = [&](int actor) {
    visit(actor, false);
    visit(actor, true);
  };
  auto visitFull = [&](int actor) {
    if (actor >= 0)
      visit(actor, false);
    if (actor >= 0 && !workload.actors[actor].sends.empty())
      visit(actor, true);
  };
  if (workload.actors[receiver].sends.empty())
    onStreams.set(receiver);
  visitFull(receiver);

  while (!pending.empty()) {
    auto [index, byStreams] = pending.pop_back_val();
    const Actor &actor = workload.actors[index];
    if (!byStreams) {
      llvm::for_each(actor.waitsFor, visitStuck);
      for (const ActorStep &step : actor.steps)
        for (LockUse use : step.acquires)
          for (int other : releasers[use.lock])
            if (other != index)
              visitStuck(other);
      continue;
    }
    for (const Endpoint &port : actor.sends)
      for (int stream : valueAt(streamsFrom, port)) {
        found.set(stream);
        for (const Endpoint &far : streams[stream].destinations)
          visitFull(valueAt(receivers, far, -1));
      }
    for (const Endpoint &port : actor.receives)
      for (int stream : valueAt(streamsTo, port)) {
        found.set(stream);
        visitStuck(valueAt(senders, streams[stream].source, -1));
      }
  }
  return found;
}

const llvm::BitVector &EndWaits::awaitedAt(const Endpoint &port) {
  auto [entry, isNew] = awaited.try_emplace(port, streams.size());
  llvm::BitVector &found = entry->second;
  if (!isNew)
    return found;
  int receiver = valueAt(receivers, port, -1);
  if (receiver >= 0 && wordsInto(port) > roomOf(receiver))
    found = awaitedBy(receiver);
  // A trace goes on after its buffer is full, and then stalls whatever else happens.
  auto isTrace = [&](int stream) { return streams[stream].source.port.bundle == Bundle::Trace; };
  if (port.port.bundle == Bundle::DMA && llvm::any_of(valueAt(streamsTo, port), isTrace))
    for (int stream : llvm::seq<int>(streams.size()))
      found[stream] = !isTrace(stream);
  return found;
}

} // namespace tessera::routing
