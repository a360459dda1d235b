// Tells a wait of the sequence that is in vain from one that is only long, and says why.
#pragma once

#include "Control/Watchdog.h"
#include "Diagnosis/StallWatch.h"

namespace tessera::sim {

class Clues;
struct Wait;

class HangWatch final : public Watchdog {
public:
  HangWatch(Array &array, const Clues &clues) : array(array), clues(clues), stalls(array) {}

  Rest restForToken() override;
  std::vector<Finding> judge(const TokenWait &wait) override;
  std::vector<Finding> judge(const PollWait &wait) override;

private:
  /// Whether a wait can be seen never to end. Without a channel, only if nothing at all runs.
  bool isHopeless(const Channel *channel) const;
  /// `wait` is what the sequence itself waits for.
  std::vector<Finding> report(Wait wait, bool atLimit);

  Array &array;
  const Clues &clues;
  StallWatch stalls;
  /// Control packets can change anything, so a wait is not hopeless while they come.
  uint64_t packetsBefore = 0;
  uint32_t polledBefore = 0;
};

} // namespace tessera::sim
