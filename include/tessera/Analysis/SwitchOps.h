// Reads switch ops as the router's settings.
#pragma once

#include "tessera/Dialect/Queries.h"
#include "tessera/Dialect/RoutingOps.h"
#include "tessera/Solvers/Route/Model.h"

namespace tessera {

/// The switches and shim muxes of one device.
struct SwitchOps {
  routing::ArraySettings settings;
  std::map<TileCoord, aie::SwitchboxOp> switchboxes;
  std::map<TileCoord, aie::ShimMuxOp> muxes;

  static mlir::FailureOr<SwitchOps> read(aie::DeviceOp device);

  /// The connections or rules that take data from a slave.
  llvm::SmallVector<mlir::Operation *> usersOf(TileCoord tile, Port slave) const;
};

} // namespace tessera
