// What a design already says about its tiles, for passes that must choose around it.
#pragma once

#include "tessera/Dialect/Dialect.h"

namespace tessera {

/// Where the tile of `user` lies. Reports an error at `user` if it is not placed.
mlir::FailureOr<TileCoord> placedCoordOf(mlir::Operation *user, mlir::Value tile);

/// MM2S feeds a slave port of the switch, and S2MM drains a master port.
constexpr PortSide sideOf(DmaDirection direction) {
  return direction == DmaDirection::MM2S ? PortSide::Slave : PortSide::Master;
}
constexpr DmaDirection directionOf(PortSide side) {
  return side == PortSide::Slave ? DmaDirection::MM2S : DmaDirection::S2MM;
}

struct PortUse {
  mlir::Operation *op = nullptr;
  mlir::Value tile;
  PortSide side = PortSide::Slave;
  Bundle bundle = Bundle::DMA;
  /// Nothing for a route endpoint that leaves the choice to the compiler.
  std::optional<int> channel;
};

/// The ports that flows, switch settings, DMA programs, allocations and route endpoints use. A port
/// appears once for each op that names it. The ends of fifos are left out, and so are tasks, which
/// may name the channel that a fifo is going to get.
std::vector<PortUse> portUsesOf(aie::DeviceOp device);

} // namespace tessera
