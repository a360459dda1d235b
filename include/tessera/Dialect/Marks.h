// Names of the attributes that passes leave for the targets.
#pragma once

#include "llvm/ADT/StringRef.h"

namespace tessera {

/// The name of a fifo, on the ops that its channels and flows become. After routing, a flow's first
/// switch op has it.
constexpr llvm::StringLiteral kFifoTag = "tessera.fifo";

/// On the `aie.masterset` and `aie.packet_rules` ops of priority routes.
constexpr llvm::StringLiteral kPriorityRouteMark = "is_ctrl_pkt_overlay";

} // namespace tessera
