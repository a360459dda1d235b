// From IR to the model of what a design uses.
#pragma once

#include "tessera/Targets/Sequence/Instructions.h"
#include "tessera/View/Resources.h"

namespace tessera {

/// Takes physical IR whose sequences are not lowered yet, since that copies ops between devices.
mlir::FailureOr<view::DesignUse> measureDevices(llvm::ArrayRef<aie::DeviceOp> devices);

/// Once sequences are lowered: adds their sizes, and the channels and descriptors that they use.
mlir::LogicalResult measureSequences(mlir::ModuleOp module, const InstructionOptions &options,
                                     view::DesignUse &design);

} // namespace tessera
