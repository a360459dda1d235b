#pragma once

#include "mlir/IR/DialectRegistry.h"

namespace tessera {

/// Every dialect that a design may use. Each is loaded only when the design does use it.
void registerDialects(mlir::DialectRegistry &registry);

/// Makes every pass known by name, for aie-opt.
void registerPasses();

/// The part of those that MLIR itself provides.
void registerUpstreamPasses();

} // namespace tessera
