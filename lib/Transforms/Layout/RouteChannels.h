// The channels of route endpoints. Descriptor ids depend on them, so they are chosen before routes
// become flows.
#pragma once

#include "tessera/Dialect/Queries.h"

namespace tessera {

/// Gives a `channelIndex` to each endpoint that a route names, and puts that number in each
/// `aie.dma_start` that names an endpoint.
mlir::LogicalResult assignRouteChannels(aie::DeviceOp device);

} // namespace tessera
