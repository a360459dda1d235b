// The loads that the firmware may skip, because they name the image that it loaded last.
#pragma once

#include "tessera/Dialect/NpuOps.h"
#include "tessera/Dialect/StructureOps.h"

namespace tessera::sequence {

/// A launch may follow one of any sequence of the device. But a sequence with a single load brings
/// its design in once, as an xclbin does, and counts on later launches keeping its state.
llvm::SmallVector<aiex::LoadPdiOp> reloadsIn(aie::DeviceOp device);

} // namespace tessera::sequence
