// The streams that firmware runs around a suspension of a launch at a `preempt`.
#pragma once

#include "tessera/Formats/InstructionStream.h"

namespace tessera {

/// Copy each mem tile's memory to the driver's scratch buffer, column after column, and back. They
/// set their own routes, since the array holds no design then.
InstructionStream streamThatSavesMemTiles(const Device &device);
InstructionStream streamThatRestoresMemTiles(const Device &device);

} // namespace tessera
