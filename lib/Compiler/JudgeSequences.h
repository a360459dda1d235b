// What judgeDesign and the check within a build share.
#pragma once

#include "tessera/Compiler/DesignCheck.h"
#include "tessera/Dialect/StructureOps.h"

namespace tessera {

/// The sequences that a host may launch: those that no other runs, and only those of the device
/// `main` if it has any.
llvm::SmallVector<aie::RuntimeSequenceOp> entrySequencesOf(mlir::ModuleOp design);

/// What a launch of `sequence` on a new array takes for granted, if anything.
std::optional<sim::Finding> assumptionOf(aie::RuntimeSequenceOp sequence, size_t entrySequences,
                                         const std::map<std::string, std::string> &parameters);

/// Judges some of a physical design's `entrySequences` sequences, lowering the design in place.
mlir::FailureOr<Verdicts> judgeSequences(llvm::ArrayRef<aie::RuntimeSequenceOp> sequences,
                                         size_t entrySequences, const ProgramOptions &options,
                                         const check::Effort &effort);

} // namespace tessera
