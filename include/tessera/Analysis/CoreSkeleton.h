// From the cores of physical IR to the skeletons that `tessera check` interprets.
#pragma once

#include "tessera/Check/Checker.h"
#include "tessera/Dialect/StructureOps.h"

namespace tessera {

/// This never fails: at what it cannot follow, a skeleton gives up. The design does not change.
check::Skeletons buildSkeletons(aie::DeviceOp device);

} // namespace tessera
