// How a launch ended, and why.
#pragma once

#include "tessera/Sim/Core.h"

namespace tessera::sim {

struct Finding {
  enum class Kind : uint8_t {
    Fault,
    Wait,  ///< What one blocked core or channel, or the sequence, waits for.
    Cause, ///< What the waits add up to: a cycle, a starved end or a limit.
    LostTask,
    RewrittenDescriptor,
    UnroutedData,
    CutRoute,
    ControlPacketError,
    ChannelError,
    Unmodelled, ///< The design asks for something that the simulator cannot see.
  };

  Kind kind = Kind::Fault;
  std::string message; ///< One sentence, in the user's names, with no place and no full stop.
  SourcePlace place;
  std::optional<TileCoord> tile;
  bool operator==(const Finding &) const = default;
};

struct Outcome {
  enum class Status : uint8_t { Done, Hang, Fault };

  Status status = Status::Done;
  /// Empty when done. The first is the error, and the rest explain it in order.
  std::vector<Finding> report;
  /// What went wrong without stopping the run. In a hang, these often hold the cause.
  std::vector<Finding> warnings;
  Cycle cycles = 0; ///< From the first instruction to the end of the last.

  bool done() const { return status == Status::Done; }
  /// Prints `file:line:column: error: ...` lines, with notes and warnings likewise.
  void print(llvm::raw_ostream &os) const;
};

} // namespace tessera::sim
