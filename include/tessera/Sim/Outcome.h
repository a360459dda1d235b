// How a launch ended, and why.
#pragma once

#include "tessera/Sim/Core.h"
#include "tessera/Support/Warnings.h"

#include "llvm/Support/JSON.h"

namespace tessera::sim {

struct Finding {
  enum class Kind : uint8_t {
    Fault,
    Wait,  ///< What one blocked core or channel, or the sequence, waits for.
    Cause, ///< What the waits add up to: a cycle or a starved end.
    Limit, ///< Parts still run, but the launch has made no progress for too long.
    LostTask,
    RewrittenDescriptor,
    UnroutedData,
    CutRoute,
    ControlPacketError,
    ChannelError,
    Unmodelled,  ///< The design asks for something that the simulator cannot see.
    CycleWait,   ///< A wait that is part of a cycle.
    Fix,         ///< What would end the hang.
    Leftover,    ///< Data that is still on its way when a launch ends.
    Undecided,   ///< A run without data cannot go on.
    Relaunch,    ///< Only the first launch ends.
    LaterLaunch, ///< The first two launches end, but a later one does not.
    Timing,      ///< The launch ends with some timings only.
    Race,
    Uninitialised,
    Unawaited,   ///< The sequence ends, or resets the array, before a transfer does.
    HostOverrun, ///< A transfer leaves the declared type of a host buffer.
  };

  Kind kind = Kind::Fault;
  std::string message; ///< One sentence, in the user's names, with no place and no full stop.
  SourcePlace place;
  std::optional<TileCoord> tile;
  bool waitsForArbiter = false; ///< Which another packet holds.
  /// Of a cause: the design says that this part stops here, as by the bound of a loop.
  bool isPlannedEnd = false;
  std::optional<Warning> ownName; ///< In place of the name of its kind.
  bool isFatal = false;           ///< A warning that counts as an error.
  bool harmsOnlyTrace = false;    ///< Of a lost task.

  /// For one of Outcome::warnings.
  Warning name() const;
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
  /// Drops the warnings that `gate` ignores, and marks those that it makes fatal.
  void filter(WarningGate &gate);
  /// Prints `file:line:column: error: ...` lines, with notes and warnings likewise.
  void print(llvm::raw_ostream &os) const;
  llvm::json::Object toJson() const;
};

/// One line, as a compiler prints it.
void printFinding(llvm::raw_ostream &os, const Finding &finding, llvm::StringRef severity);
llvm::json::Value toJSON(const Finding &finding);

} // namespace tessera::sim
