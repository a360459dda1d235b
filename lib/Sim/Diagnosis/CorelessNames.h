// Which design the array holds, when writes brought it in and no core's program tells.
#pragma once

namespace tessera::sim {

class Array;

/// If no core has started, reports take the names of the image without cores that the registers
/// hold. Every route of that image must be in place.
void adoptCorelessNames(Array &array);

} // namespace tessera::sim
