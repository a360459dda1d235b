// What each kind of agent waits for, as read from its state.
#pragma once

#include "tessera/Sim/Names.h"
#include "tessera/Sim/Outcome.h"

#include "llvm/ADT/SmallVector.h"

namespace tessera::sim {

class Agent;
class Array;
class Junction;
class Link;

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

Wait waitOf(const Agent &agent);
Prospect prospectOf(const Agent &agent, const Need &need);
/// Adds what a failed request waits for, as the end of a sentence, and who could grant it.
void addLockWait(const Array &array, LockRef lock, int request, const Agent &waiter, Wait &wait);
/// Why the words at the front of a junction have no way on.
Finding describeUnrouted(const Junction &junction);

} // namespace tessera::sim
