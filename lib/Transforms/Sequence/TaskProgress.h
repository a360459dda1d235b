// What the waits of a straight-line sequence say about the tasks that it has started.
#pragma once

#include "tessera/Transforms/Sequence/SequenceBuilder.h"

#include <deque>
#include <map>

namespace tessera::sequence {

class TaskProgress {
public:
  struct Start {
    Endpoint endpoint;
    int64_t time = 0; ///< Counts starts from 1.
    /// It was freed while it might still run, so the free promises nothing.
    bool wasFreedEarly = false;
  };

  Start start(Endpoint endpoint, bool issuesToken);
  /// Takes the channel's oldest token, whichever task the await names. False if there is none.
  bool await(Endpoint endpoint);
  /// Any other kind of wait.
  void wait() { waitElsewhere = lastWait = lastFullWait = clock; }

  /// Whether no wait since the start can have depended on the task's end. A wait on another channel
  /// counts as depending on it, as an output does on its input; after an early free, only once no
  /// token is outstanding.
  bool mayStillRun(Start start) const;

private:
  struct Channel {
    std::deque<int64_t> tokens; ///< The starts whose tokens are outstanding.
    int64_t endedUpTo = 0;
  };

  std::map<Endpoint, Channel> channels;
  int64_t clock = 0;
  std::optional<Endpoint> lastAwaited;
  int64_t tokenCount = 0;
  int64_t lastWait = 0;
  int64_t lastFullWait = 0;  ///< The latest that left no token outstanding.
  int64_t waitElsewhere = 0; ///< The latest wait that was not on `lastAwaited`.
};

} // namespace tessera::sequence
