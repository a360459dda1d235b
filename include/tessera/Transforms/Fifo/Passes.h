#pragma once

#include "mlir/Pass/Pass.h"

namespace tessera {

enum class Peeling { Auto, Always, Never };

#define GEN_PASS_DECL
#define GEN_PASS_REGISTRATION
#include "tessera/Transforms/Fifo/Passes.h.inc"

} // namespace tessera
