// The passes that turn flows into switch settings, and those that add the control routes.
#pragma once

#include "tessera/Dialect/StructureOps.h"

#include "mlir/IR/BuiltinOps.h"
#include "mlir/Pass/Pass.h"

namespace tessera {

#define GEN_PASS_DECL
#define GEN_PASS_REGISTRATION
#include "tessera/Transforms/Route/Passes.h.inc"

} // namespace tessera
