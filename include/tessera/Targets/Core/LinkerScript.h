// The GNU linker script that places a core's program and names its buffers.
#pragma once

#include "tessera/Targets/Core/Memory.h"

namespace tessera {

/// `memory` is that of the core's device. Reports a name that a script cannot hold.
mlir::FailureOr<std::string> buildLinkerScript(aie::CoreOp core, const CoreMemory &memory);

/// The bytes that the script gives to static data: the largest free stretch of the core's tile.
int64_t staticDataRoomOf(aie::CoreOp core, const CoreMemory &memory);

} // namespace tessera
