// Takes the program of one core out of a design, without copying anything else.
#pragma once

#include "tessera/Dialect/StructureOps.h"

#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "llvm/ADT/SetVector.h"

namespace tessera {

/// Reports a core that is not on a placed tile. The functions below take cores that are.
mlir::LogicalResult requirePlaced(aie::CoreOp core);

/// "core_0_2"
std::string coreSymbol(aie::CoreOp core);

/// The number that a core knows a lock by. Reports a lock that has no id or is out of reach.
mlir::FailureOr<int> localLockId(aie::CoreOp core, aie::LockOp lock);

/// The functions and globals that a core refers to, directly or through others.
llvm::SetVector<mlir::Operation *> symbolsUsedBy(aie::CoreOp core,
                                                 mlir::SymbolTableCollection &symbols);

/// Copies a core's body into a new function. Locks become their numbers, and buffers become the
/// globals that `globalOf` names. The design does not change.
mlir::FailureOr<mlir::func::FuncOp>
outlineCore(mlir::OpBuilder &builder, aie::CoreOp core, llvm::StringRef name,
            llvm::function_ref<std::string(aie::BufferOp)> globalOf);

/// Replaces the lock, stream, cascade, event and debug ops of the module's functions by calls, and
/// declares the intrinsics that they call.
mlir::LogicalResult lowerToIntrinsics(mlir::ModuleOp module, const Device &device);

} // namespace tessera
