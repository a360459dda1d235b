// The passes that lower shorthands and retired ops.
#pragma once

#include "tessera/Dialect/StructureOps.h"

#include "mlir/Pass/Pass.h"

namespace tessera {

#define GEN_PASS_DECL
#define GEN_PASS_REGISTRATION
#include "tessera/Transforms/Legacy/Passes.h.inc"

} // namespace tessera
