#include "Scheduler.h"

#include "tessera/Support/Interruption.h"

namespace tessera::sim {

Agent::Agent(Scheduler &scheduler, Turn turn)
    : scheduler(scheduler), order(scheduler.agentCount++ | (turn == Turn::Late ? 0x8000 : 0)) {}

// Agents go only when the whole array is reset, so the numbers of those that remain stay dense.
Agent::~Agent() {
  scheduleAt(kNever);
  --scheduler.agentCount;
}

bool Scheduler::run(LeadAgent &lead, llvm::function_ref<bool()> pauses) {
  mayPause = static_cast<bool>(pauses);
  // An interruption can wait for a core's quantum to end, so cores keep their shortcut.
  Interruption *interruption = Interruption::current();
  const auto pausesOrIsInterrupted = [&] {
    return (pauses && pauses()) || interruption->isWanted();
  };
  const llvm::function_ref<bool()> stops = interruption ? pausesOrIsInterrupted : pauses;
  for (bool hasNews = false; passRest(stops, hasNews); hasNews = true) {
    const std::optional<Rest> rest = lead.step();
    if (!rest)
      return true;
    horizon = rest->until;
    lastStep = rest->mostSteps == kNever ? kNever : stepCount + rest->mostSteps;
    endsWhenQuiet = rest->endsWhenQuiet;
  }
  return false;
}

bool Scheduler::passRest(llvm::function_ref<bool()> pauses, bool hasNews) {
  while (stepCount < lastStep && !isSpent()) {
    const Cycle next = nextWake();
    if (pauses && hasNews && std::min(next, horizon) > time) {
      hasNews = false;
      if (pauses())
        return false;
      continue;
    }
    if (next >= horizon) {
      if (next != kNever || !endsWhenQuiet)
        time = std::max(time, horizon);
      break;
    }
    Agent &agent = *heap.front().agent;
    hasNews = true;
    time = agent.due;
    remove(agent);
    ++stepCount;
    agent.step();
    if (stepCount >= firstWatchedStep)
      watcher->stepped(agent.order);
  }
  return true;
}

bool Scheduler::advanceFor(const Agent &agent, Cycle when) {
  if (mayPause || when >= horizon || stepCount >= lastStep || isSpent() ||
      (!heap.empty() && heap.front().key < (when << kOrderBits | agent.order)))
    return false;
  time = when;
  ++stepCount;
  return true;
}

void Scheduler::place(Agent &agent, Cycle when) {
  if (agent.due == kNever) {
    agent.slot = heap.size();
    heap.emplace_back();
  }
  agent.due = when;
  sift(agent.slot, {when << kOrderBits | agent.order, &agent});
}

void Scheduler::remove(Agent &agent) {
  agent.due = kNever;
  Entry last = heap.back();
  heap.pop_back();
  if (last.agent != &agent)
    sift(agent.slot, last);
}

// The standard heaps cannot move an entry, which a mover does whenever a neighbour stops.
void Scheduler::sift(size_t slot, Entry entry) {
  auto fillFrom = [&](size_t other) {
    heap[slot] = heap[other];
    heap[slot].agent->slot = slot;
    slot = other;
  };
  while (slot > 0 && entry.key < heap[(slot - 1) / 2].key)
    fillFrom((slot - 1) / 2);
  for (size_t child = 2 * slot + 1; child < heap.size(); child = 2 * slot + 1) {
    child += child + 1 < heap.size() && heap[child + 1].key < heap[child].key;
    if (entry.key < heap[child].key)
      break;
    fillFrom(child);
  }
  heap[slot] = entry;
  entry.agent->slot = slot;
}

} // namespace tessera::sim
