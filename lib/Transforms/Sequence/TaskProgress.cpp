#include "TaskProgress.h"

namespace tessera::sequence {

TaskProgress::Start TaskProgress::start(Endpoint endpoint, bool issuesToken) {
  Channel &channel = channels[endpoint];
  ++clock;
  tokenCount += issuesToken;
  if (issuesToken)
    channel.tokens.push_back(clock);
  return {endpoint, clock};
}

bool TaskProgress::await(Endpoint endpoint) {
  Channel &channel = channels[endpoint];
  if (channel.tokens.empty()) {
    wait();
    return false;
  }
  channel.endedUpTo = channel.tokens.front();
  channel.tokens.pop_front();
  if (std::exchange(lastAwaited, endpoint) != endpoint)
    waitElsewhere = lastWait;
  lastWait = clock;
  if (--tokenCount == 0)
    lastFullWait = clock;
  return true;
}

bool TaskProgress::mayStillRun(Start start) const {
  if (start.wasFreedEarly &&
      start.time > std::max(lastFullWait, channels.at(start.endpoint).endedUpTo))
    return true;
  if (start.endpoint != lastAwaited)
    return start.time > lastWait;
  return start.time > std::max(waitElsewhere, channels.at(start.endpoint).endedUpTo);
}

} // namespace tessera::sequence
