// The passes that decide where things go: tiles, addresses, lock and descriptor ids, and channels.
#pragma once

#include "tessera/Dialect/Dialect.h"

#include "mlir/Pass/Pass.h"

namespace tessera {

#define GEN_PASS_DECL
#define GEN_PASS_REGISTRATION
#include "tessera/Transforms/Layout/Passes.h.inc"

} // namespace tessera
