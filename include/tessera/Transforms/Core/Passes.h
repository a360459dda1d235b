// The passes that prepare the bodies of cores for a code generator.
#pragma once

#include "tessera/Dialect/StructureOps.h"

#include "mlir/Pass/Pass.h"

namespace tessera {

#define GEN_PASS_DECL
#define GEN_PASS_REGISTRATION
#include "tessera/Transforms/Core/Passes.h.inc"

} // namespace tessera
