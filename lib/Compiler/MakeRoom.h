// Fits a tile's memory to what its core's linked program needs.
#pragma once

#include "tessera/Compiler/CoreSource.h"
#include "tessera/Pipelines/Options.h"

namespace tessera {

/// Measures the cores of `devices`, whose buffers have no addresses yet, in a trial layout. Then
/// gives them the stack, the static data and the room in banks that they turn out to need. Reports
/// nothing: what goes wrong here goes wrong again when the cores are built.
void makeRoomForPrograms(llvm::ArrayRef<aie::DeviceOp> devices, const CompileOptions &options,
                         CoreSource &cores, const BuildFiles &files);

} // namespace tessera
