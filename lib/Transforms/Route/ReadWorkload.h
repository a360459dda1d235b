#pragma once

#include "tessera/Dialect/Queries.h"
#include "tessera/Solvers/Route/Workload.h"

namespace tessera {

/// The cores, DMA programs and runtime sequences of a placed device, as the router sees them.
routing::Workload readWorkload(aie::DeviceOp device);

} // namespace tessera
