// The instructions with which a runtime sequence captures trace into a host buffer.
#pragma once

#include "Egress.h"
#include "TraceUnit.h"

namespace tessera {

/// What every traced sequence of a device does alike.
struct Capture {
  Egress egress;
  int controllerId = 0; ///< Of the egress shim.
  int burstBytes = 0;
  /// The broadcast lines that the egress shim drives.
  std::optional<int> startLine;
  std::optional<int> stopLine;
  /// Units whose timer restarts on an event, so that all count from the same moment.
  llvm::SmallVector<std::pair<TraceUnit, int>> timerResets;
};

// The egress shim raises these to start and to stop every unit.
constexpr llvm::StringLiteral kStartEvent = "USER_EVENT_1";
constexpr llvm::StringLiteral kStopEvent = "USER_EVENT_0";

/// Replaces `host` by the instructions, and records the buffer on its sequence.
mlir::LogicalResult insertCapture(aie::TraceHostConfigOp host, const Capture &capture);

} // namespace tessera
