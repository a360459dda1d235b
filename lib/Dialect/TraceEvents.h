// Qualified names of trace events, such as CoreEventAIE2::LOCK_STALL.
#pragma once

#include "tessera/Dialect/Attributes.h"

namespace tessera::aie {

struct EventScope {
  Arch arch;
  TileModule module;
};

/// Nothing if no such qualifier exists.
std::optional<EventScope> scopeOfQualifier(llvm::StringRef qualifier);

/// Parses a string, or a qualified name that exists.
mlir::ParseResult parseEventName(mlir::AsmParser &parser, TraceEventAttr &event);

} // namespace tessera::aie
