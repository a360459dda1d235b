// Discrete time. Nothing runs in a cycle for which no agent asked to be woken.
#pragma once

#include "tessera/Sim/Core.h"

#include "llvm/ADT/STLFunctionalExtras.h"

#include <optional>
#include <vector>

namespace tessera::sim {

constexpr Cycle kNever = ~Cycle{0};

class Agent;
class Link;

/// How long the lead agent leaves the array to the others.
struct Rest {
  Cycle until = 0;
  uint64_t mostSteps = kNever;
  bool endsWhenQuiet = false; ///< As soon as no agent is left to wake.
};

/// The agent whose work a run is for. It acts before all others in the cycle that it rests until.
class LeadAgent {
public:
  /// Returns nothing once its work is done.
  virtual std::optional<Rest> step() = 0;

protected:
  ~LeadAgent() = default;
};

/// Steps agents by time and, within a cycle, in a fixed order. The order does not depend on when
/// they were woken, so cutting a stream into shorter runs cannot change who wins a tie.
class Scheduler {
public:
  class Watcher {
  public:
    /// Agents are numbered in the order in which they are stepped within a cycle.
    virtual void stepped(uint16_t agent) = 0;

  protected:
    ~Watcher() = default;
  };

  Cycle now() const { return time; }
  uint64_t steps() const { return stepCount; }
  bool isIdle() const { return heap.empty(); }
  /// Nothing changes before this cycle.
  Cycle nextWake() const { return heap.empty() ? kNever : heap.front().key >> kOrderBits; }
  /// Tells the watcher of each step after the next `steps`.
  void watchAfter(uint64_t steps, Watcher &by) {
    firstWatchedStep = stepCount + steps;
    watcher = &by;
  }

  /// Once steps and other work add up to the limit, nothing more is stepped.
  void limitWork(uint64_t steps) { workLimit = steps; }
  void charge(uint64_t steps) { otherWork += steps; }
  uint64_t work() const { return stepCount + otherWork; }
  bool isSpent() const { return work() >= workLimit; }

  /// Steps agents until the lead is done, and returns true. Returns false instead if `pauses` says
  /// so, which is asked after each cycle in which an agent was stepped. The next call goes on
  /// there.
  bool run(LeadAgent &lead, llvm::function_ref<bool()> pauses);
  /// These end the lead's rest at the end of this cycle, and of this step.
  void wakeLead() { horizon = std::min(horizon, time + 1); }
  void abort() { lastStep = 0; }

  /// Moves time on for the agent being stepped, if it would be the next to wake anyway and no pause
  /// can come between.
  bool advanceFor(const Agent &agent, Cycle when);

private:
  friend class Agent;
  static constexpr int kOrderBits = 16;
  struct Entry {
    uint64_t key;
    Agent *agent;
  };

  /// Steps the others until the lead's rest is over, or returns false at a pause.
  bool passRest(llvm::function_ref<bool()> pauses, bool hasNews);
  void place(Agent &agent, Cycle when);
  void remove(Agent &agent);
  void sift(size_t slot, Entry entry);

  std::vector<Entry> heap;
  Cycle time = 0;
  Cycle horizon = 0;
  uint64_t stepCount = 0;
  uint64_t lastStep = 0;
  uint64_t otherWork = 0;
  uint64_t workLimit = kNever;
  uint64_t firstWatchedStep = kNever;
  Watcher *watcher = nullptr;
  uint16_t agentCount = 0;
  bool endsWhenQuiet = false;
  bool mayPause = false;
};

/// A part of the array that acts by itself.
class Agent {
public:
  /// Late agents see a cycle as all the others leave it.
  enum class Turn : uint8_t { Normal, Late };

  explicit Agent(Scheduler &scheduler, Turn turn = Turn::Normal);
  Agent(const Agent &) = delete;
  Agent &operator=(const Agent &) = delete;
  virtual ~Agent();

  virtual void step() = 0;
  /// The other end of a link has started or stopped. This may only change when the agent wakes.
  virtual void streamChanged() {}
  /// Copies the words that a run in progress has moved so far.
  virtual void flush() {}
  /// The link whose words it passes on, if it is part of a route.
  virtual const Link *relayedLink() const { return nullptr; }

  Cycle now() const { return scheduler.now(); }
  bool isScheduled() const { return due != kNever; }
  void addWakeTo(State &state) const;
  /// Replaces any earlier request; kNever cancels it.
  void scheduleAt(Cycle when) {
    if (when == due)
      return;
    if (when == kNever)
      scheduler.remove(*this);
    else
      scheduler.place(*this, when);
  }
  /// Keeps an earlier request.
  void wakeBy(Cycle when) {
    if (when < due)
      scheduler.place(*this, when);
  }

protected:
  Scheduler &scheduler;

private:
  friend class Scheduler;
  Cycle due = kNever;
  uint32_t slot = 0;
  uint16_t order;
};

} // namespace tessera::sim
