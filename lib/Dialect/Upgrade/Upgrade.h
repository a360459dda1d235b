// Turns every older and newer spelling into the one form that passes know. All of it runs on IR
// that is not verified yet, and leaves what it does not recognise for the verifier to refuse.
#pragma once

#include "mlir/IR/BuiltinOps.h"

namespace tessera {

// Ops that are read, but exist only until they are upgraded.
constexpr llvm::StringLiteral kGetBuffer = "aie.get_buffer";
constexpr llvm::StringLiteral kShimSwitchbox = "aie.shim_switchbox";
constexpr llvm::StringLiteral kShimWriteBd = "aiex.npu.writebd_shimtile";
constexpr llvm::StringLiteral kShimPushQueue = "aiex.npu.shimtile_push_queue";

/// Today's name for an op that was only renamed; any other name is returned as it is.
std::string currentOpName(llvm::StringRef name);

/// Reports what cannot be brought up to date.
mlir::LogicalResult upgradeDesign(mlir::ModuleOp module);

} // namespace tessera
