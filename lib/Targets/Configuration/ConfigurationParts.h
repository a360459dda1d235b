// The parts of buildConfiguration that have files of their own. Each appends to `steps`.
#pragma once

#include "tessera/Dialect/Queries.h"
#include "tessera/Dialect/TileUses.h"
#include "tessera/Targets/Configuration/Configuration.h"

namespace tessera {

mlir::LogicalResult configureDmaProgram(mlir::Operation *program, Configuration &steps);
mlir::LogicalResult configureSwitch(aie::SwitchboxOp switchbox, const ConfigurationOptions &options,
                                    Configuration &steps);
mlir::LogicalResult configureShimMux(aie::ShimMuxOp mux, Configuration &steps);

} // namespace tessera
