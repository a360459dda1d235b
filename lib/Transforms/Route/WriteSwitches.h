// Writes the router's settings as switch ops.
#pragma once

#include "tessera/Analysis/SwitchOps.h"

namespace tessera {

/// Adds to the device, and to `ops`, what `extended` has beyond `ops.settings`, with wires between
/// the switches. New ops take the location that `locationOf` gives their tile.
void extendSwitches(aie::DeviceOp device, SwitchOps &ops, const routing::ArraySettings &extended,
                    llvm::function_ref<mlir::Location(TileCoord)> locationOf);

} // namespace tessera
