// The passes that lower runtime sequences to the ops of an instruction stream.
#pragma once

#include "tessera/Dialect/StructureOps.h"
#include "tessera/Registers/Reconfigure.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/ControlFlow/IR/ControlFlow.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Pass/Pass.h"

namespace tessera {

#define GEN_PASS_DECL
#define GEN_PASS_REGISTRATION
#include "tessera/Transforms/Sequence/Passes.h.inc"

class CoreImages;

/// The writes load the cores too, from `programs`, which may be null and outlives the pass.
std::unique_ptr<mlir::Pass> createExpandLoadPdi(const ExpandLoadPdiOptions &options,
                                                const CoreImages *programs);

} // namespace tessera
