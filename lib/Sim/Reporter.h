// Collects what goes wrong in a launch, and puts the user's names on parts of the array.
#pragma once

#include "Scheduler/Scheduler.h"
#include "tessera/Sim/Names.h"
#include "tessera/Sim/Observer.h"
#include "tessera/Sim/Outcome.h"

#include "llvm/Support/FormatVariadic.h"

namespace tessera::sim {

/// A lock that counts the objects of a fifo.
struct FifoLock {
  std::string fifo;
  bool countsFree = false; ///< Otherwise, the filled ones.
};

/// What a waiting agent lacks.
struct Need {
  enum class Kind : uint8_t {
    Other,
    FirstRelease, ///< Of a lock that has never been released.
    StreamData,
    StreamRoom,
    CascadeData,
    CascadeRoom,
  };
  static constexpr uint32_t kAnyPacket = ~uint32_t{0};

  Kind kind = Kind::Other;
  std::string what;                ///< To be released.
  const Link *link = nullptr;      ///< On which the data is to come.
  uint32_t packetIds = kAnyPacket; ///< One bit for each id that would get through.
};

/// One agent's part in a hang.
struct Wait {
  /// No message for an agent that is unused, or that only passes a wait along.
  Finding finding;
  /// The core or channel, as the message names it.
  std::string subject;
  /// What to change, if this wait is an end or lies on a cycle.
  std::string fix;
  /// The agents that are expected to end the wait.
  llvm::SmallVector<const Agent *, 2> on;
  /// Others that could: any core may release any lock in its reach.
  llvm::SmallVector<const Agent *, 4> perhapsOn;
  /// The agent waits for nothing. It has finished, or cannot go on.
  bool isEnd = false;
  /// Anything in the array may set the agent going, as with a trace unit.
  bool dependsOnAll = false;
  /// Of an end: the design has no op that could end the wait.
  bool isMissingFromDesign = false;
  /// Of an end: it has done some of its work, so one beside it that has done none is more suspect.
  bool hasServed = false;
  /// Of an end: a channel that has done all the tasks that it was given.
  bool isOutOfWork = false;
  /// The lock that it waits for, unless that is a fifo's.
  std::string plainLock;
  Need need;
};

/// What an agent can do about another's need.
struct Prospect {
  /// It never meets the need, whatever it waits for itself.
  std::optional<Wait> refusal;
  /// It might, but never has. A clause that says so.
  std::string doubt;
  /// For a switch input: the ids that it would pass on as needed. With none, it has no part.
  uint32_t packetIds = Need::kAnyPacket;
};

/// "1 word", "2 words".
std::string counted(uint64_t count, llvm::StringRef noun);

/// " (line 7)", or "" for an unknown place.
std::string describeLine(const SourcePlace &place);

class Reporter {
public:
  explicit Reporter(Scheduler &scheduler) : scheduler(scheduler) {}

  /// Stops the run. Only the first fault is kept.
  void fault(Finding finding);
  /// Drops repeats, and all but the first few of a kind.
  void warn(Finding finding);

  std::string describe(Unit unit) const;
  std::string describe(LockRef lock) const;
  /// The user's name alone, if there is one.
  std::string shortName(Unit unit) const;
  bool isNamed(Unit unit) const { return find(unit) != nullptr; }
  /// Whether it has a name besides a place.
  bool hasName(Unit unit) const { return isNamed(unit) && !find(unit)->name.empty(); }
  std::optional<FifoLock> fifoOf(LockRef lock) const;
  SourcePlace placeOf(Unit unit) const;
  SourcePlace placeOf(NamedPart::Kind kind, TileCoord tile, int index) const;

  DesignNames names;
  SourcePlace instructionPlace; ///< Of the instruction being run, if any.
  std::optional<Finding> firstFault;
  std::vector<Finding> warnings;
  /// Whether the first task that was lost met a queue that could never have drained.
  bool lostToStuckQueue = false;

private:
  const NamedPart *find(Unit unit) const;

  Scheduler &scheduler;
};

/// Turns one unit's changes of state into intervals.
class ActivityLog {
public:
  ActivityLog(TimelineObserver *observer, Unit unit) : observer(observer), unit(unit) {}

  Activity current() const { return activity; }
  /// Returns whether that is a change.
  bool set(Activity next, Cycle now) {
    if (next == activity)
      return false;
    cut(now);
    activity = next;
    return true;
  }
  void cut(Cycle now) {
    if (activity != Activity::Idle)
      mark(activity, since, now);
    since = now;
  }
  void mark(Activity kind, Cycle begin, Cycle end) {
    if (observer && begin < end)
      observer->record({unit, kind, begin, end});
  }

private:
  TimelineObserver *observer;
  Unit unit;
  Activity activity = Activity::Idle;
  Cycle since = 0;
};

} // namespace tessera::sim
