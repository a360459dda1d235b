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
