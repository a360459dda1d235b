// The descriptors that sequences use by number, and that static programs must leave alone.
#pragma once

#include "tessera/Dialect/StructureOps.h"

#include <map>

namespace tessera {

/// By tile and id, the first op that uses it.
using PinnedDescriptors = std::map<TileCoord, std::map<int, mlir::Operation *>>;

/// From the device's own sequences, and from each `aiex.configure` of it in other devices.
PinnedDescriptors pinnedDescriptorsOf(aie::DeviceOp device);

} // namespace tessera
