#include "tessera/Support/Interruption.h"

#include <utility>

namespace tessera {

static constexpr std::chrono::milliseconds kPollPeriod(100);
static thread_local Interruption *innermostInterruption = nullptr;

Interruption::Interruption(std::function<bool()> poll)
    : poll(std::move(poll)), outer(std::exchange(innermostInterruption, this)),
      due(Clock::now() + kPollPeriod) {}

Interruption::~Interruption() { innermostInterruption = outer; }

Interruption *Interruption::current() { return innermostInterruption; }

bool Interruption::pollIfDue() {
  callsLeft = kCallsPerClockRead;
  if (Clock::now() < due)
    return false;
  hasCome = poll();
  due = Clock::now() + kPollPeriod;
  return hasCome;
}

} // namespace tessera
