// The GNU linker script that places a core's program and names its buffers.
#pragma once

#include "tessera/Targets/Core/Memory.h"

namespace tessera {

/// `memory` is that of the core's device. Reports a name that a script cannot hold.
mlir::FailureOr<std::string> buildLinkerScript(aie::CoreOp core, const CoreMemory &memory);

/// One with room for any data. Its ELF can be measured, but not loaded.
mlir::FailureOr<std::string> buildMeasuringScript(aie::CoreOp core, const CoreMemory &memory);

/// The section, and the start of the names of others, whose data a kernel wants in one bank.
std::string bankSectionName(int bank);
/// The script links those sections into the buffer of this name, if the core's tile has one.
std::string bankRoomName(aie::CoreOp core, int bank);

/// The bytes that the script gives to static data: the largest free stretch of the core's tile.
int64_t staticDataRoomOf(aie::CoreOp core, const CoreMemory &memory);

} // namespace tessera
