// The passes that lower `aie.trace` to packet flows and register writes.
#pragma once

#include "tessera/Dialect/Dialect.h"

#include "mlir/Pass/Pass.h"

namespace tessera {

#define GEN_PASS_DECL
#define GEN_PASS_REGISTRATION
#include "tessera/Transforms/Trace/Passes.h.inc"

} // namespace tessera
