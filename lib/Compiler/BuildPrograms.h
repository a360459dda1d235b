#pragma once

#include "tessera/Compiler/BuildProgram.h"
#include "tessera/Dialect/StructureOps.h"

namespace tessera {

enum class CoreKind : uint8_t { Host, Skeleton };

/// As buildProgram, for each of some sequences of a physical design, which is lowered once for all.
mlir::FailureOr<std::vector<Program>>
buildPrograms(llvm::ArrayRef<aie::RuntimeSequenceOp> sequences, const ProgramOptions &options,
              CoreKind kind);

} // namespace tessera
