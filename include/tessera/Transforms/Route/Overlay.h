// How the control overlay shows in the IR.
#pragma once

#include "tessera/Dialect/Queries.h"
#include "tessera/Dialect/RoutingOps.h"

#include <set>

namespace tessera::overlay {

constexpr llvm::StringLiteral kDeviceName = "ctrl_pkt_overlay";
/// On the one control allocation of a column, and on the flows from it.
constexpr llvm::StringLiteral kChannelMark = "aie.is_ctrl_pkt_overlay";
/// On devices.
constexpr llvm::StringLiteral kReference = "overlay";
constexpr llvm::StringLiteral kNeeded = "needs_ctrl_pkt_overlay";
constexpr llvm::StringLiteral kPresent = "has_ctrl_pkt_overlay";

/// Whether the device's control routes are switch settings already.
bool isRouted(aie::DeviceOp device);

/// The MM2S channel that serves a row where a column has two control channels.
int channelOfRow(const Device &device, int row);
std::string allocationName(int col, int channel);

/// The tile's `controller_id`, which is set to the default first if it has none.
PacketHeader ensureControllerId(aie::TileOp tile);

/// Declares the tiles of `from` in `to`, with their controller ids, which must agree.
mlir::LogicalResult shareTiles(aie::DeviceOp from, aie::DeviceOp to);
/// Copies the shim allocations whose names `to` lacks.
void shareChannels(aie::DeviceOp from, aie::DeviceOp to);

/// The shim MM2S channels, as (column, channel), that a device uses for anything but control.
std::set<std::pair<int, int>> dataChannels(aie::DeviceOp device);

} // namespace tessera::overlay
