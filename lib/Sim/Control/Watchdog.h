// The waits of a sequence, and who decides that one of them is in vain.
#pragma once

#include "Scheduler/Scheduler.h"
#include "tessera/Formats/Instructions.h"
#include "tessera/Sim/Outcome.h"

namespace tessera::sim {

class Channel;
class Tile;

/// What has become of the completion tokens of one channel.
struct Tokens {
  uint64_t received = 0;
  uint64_t consumed = 0;
  uint64_t dropped = 0;
  uint64_t blockedWaits = 0;

  bool holdsOne() const { return received > consumed; }
};

struct TokenWait {
  const Channel *sender = nullptr;
  Tokens *tokens = nullptr;
};

struct PollWait {
  MaskPoll poll;
  Tile *tile = nullptr;
  uint32_t offset = 0;
  const Channel *channel = nullptr; ///< Whose status the register is, if any.
  uint64_t reads = 0;
  uint32_t value = 0; ///< Of the latest read.
};

/// Hardware would wait for ever. A verdict is the report of a hang, or empty to go on waiting.
class Watchdog {
public:
  /// How long to wait for a token before asking for the next verdict.
  virtual Rest restForToken() = 0;
  virtual std::vector<Finding> judge(const TokenWait &wait) = 0;
  /// Asked after each read that does not end the poll.
  virtual std::vector<Finding> judge(const PollWait &wait) = 0;

protected:
  ~Watchdog() = default;
};

} // namespace tessera::sim
