// Discrete time. Nothing runs in a cycle for which no agent asked to be woken.
#pragma once

#include "tessera/Sim/Core.h"

#include <vector>

namespace tessera::sim {

constexpr Cycle kNever = ~Cycle{0};

class Agent;
class Link;
struct Need;
struct Prospect;
struct Wait;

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

  /// Steps every agent that is due before `end`. Time moves to `end` unless no agent is left to
  /// wake, or the steps run out.
  void run(Cycle end, uint64_t maxSteps = kNever);
  void skipTo(Cycle end) { time = std::max(time, end); }
  /// These make run() return at the end of this cycle, and of this step.
  void pause() { horizon = std::min(horizon, time + 1); }
  void abort() { lastStep = 0; }

  /// Moves time on for the agent being stepped, if it would be the next to wake anyway.
  bool advanceFor(const Agent &agent, Cycle when);

private:
  friend class Agent;
  static constexpr int kOrderBits = 16;
  struct Entry {
    uint64_t key;
    Agent *agent;
  };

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
  /// What the agent waits for, for a hang report.
  virtual Wait explain() const;
  virtual Prospect prospectOf(const Need &need) const;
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
