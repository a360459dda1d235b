// The passes that turn a configuration into a sequence, and control packets into transfers.
#pragma once

#include "tessera/Dialect/StructureOps.h"

#include "mlir/Dialect/MemRef/IR/MemRef.h"

#include "mlir/Pass/Pass.h"

namespace tessera {

#define GEN_PASS_DECL
#define GEN_PASS_REGISTRATION
#include "tessera/Transforms/Control/Passes.h.inc"

} // namespace tessera
