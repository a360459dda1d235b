#pragma once

#include "mlir/IR/DialectRegistry.h"

namespace tessera {

/// Every dialect that a design may use. Each is loaded only when the design does use it.
void registerDialects(mlir::DialectRegistry &registry);

/// Makes Tessera's passes known by name, and its pipelines tessera-lower-to-physical and
/// tessera-lower-sequences. May be called again, from any thread. compile() needs none of this.
void registerPasses();

/// Those of MLIR's own passes that aie-opt offers.
void registerUpstreamPasses();

} // namespace tessera
