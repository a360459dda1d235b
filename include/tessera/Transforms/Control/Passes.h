// The passes that turn a configuration into a sequence, and control packets into transfers.
#pragma once

#include "tessera/Dialect/StructureOps.h"

#include "mlir/Dialect/MemRef/IR/MemRef.h"

#include "mlir/Pass/Pass.h"

namespace tessera {

#define GEN_PASS_DECL
#define GEN_PASS_REGISTRATION
#include "tessera/Transforms/Control/Passes.h.inc"

class CoreImages;

/// These load the cores from `programs`, which outlives the pass, and not from a folder.
std::unique_ptr<mlir::Pass> createConvertToTransaction(const CoreImages &programs);
std::unique_ptr<mlir::Pass> createConvertToControlPackets(const CoreImages &programs);

} // namespace tessera
