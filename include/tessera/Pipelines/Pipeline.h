// The passes that a design goes through, in order. Each leaves alone what is already lowered.
#pragma once

#include "tessera/Pipelines/Options.h"

#include "mlir/IR/BuiltinOps.h"

namespace mlir {
class OpPassManager;
} // namespace mlir

namespace tessera {

class CoreImages;

/// Places, lowers trace and fifos, allocates and routes: the result is `physical.mlir`.
/// `beforeAddresses` is called when the cores are complete, and may still ask for memory.
mlir::LogicalResult lowerToPhysical(mlir::ModuleOp module, const CompileOptions &options,
                                    llvm::function_ref<void()> beforeAddresses = nullptr);

/// Lowers the runtime sequences of physical IR to the ops that an instruction stream can hold.
/// Where they write a device's configuration, they load its cores from `programs`.
mlir::LogicalResult lowerSequences(mlir::ModuleOp module, const CompileOptions &options,
                                   const CoreImages *programs = nullptr);

// The passes of those two, for a manager of modules that nests implicitly.

void addPhysicalPasses(mlir::OpPassManager &passes, const CompileOptions &options);
void addSequencePasses(mlir::OpPassManager &passes, const CompileOptions &options);
/// These come last, since a delta needs to know every write before it.
void addReconfigurationPasses(mlir::OpPassManager &passes, const CompileOptions &options,
                              const CoreImages *programs = nullptr);

} // namespace tessera
