// What `tessera check` and the check within a build share.
#pragma once

#include "tessera/Check/Checker.h"
#include "tessera/Compiler/Run.h"
#include "tessera/Dialect/StructureOps.h"

namespace tessera {

/// The sequences that a host may launch: those that no other runs, and only those of the device
/// `main` if it has any.
llvm::SmallVector<aie::RuntimeSequenceOp> entrySequencesOf(mlir::ModuleOp design);

/// "DEVICE:NAME"
std::string fullNameOf(aie::RuntimeSequenceOp sequence);

/// Takes all but the cores from `runnable`, which must outlive the result.
check::Subject subjectOf(Runnable &runnable);

/// What a launch of `sequence` on a new array takes for granted, if anything.
std::optional<sim::Finding> assumptionOf(aie::RuntimeSequenceOp sequence, size_t entrySequences,
                                         const std::map<std::string, std::string> &parameters);

check::Verdict undecidedAt(mlir::Operation *op, const llvm::Twine &reason);

/// By DEVICE:NAME.
using Verdicts = std::vector<std::pair<std::string, check::Verdict>>;

/// Judges some of a physical design's `entrySequences` sequences, lowering the design in place.
mlir::FailureOr<Verdicts> judgeSequences(llvm::ArrayRef<aie::RuntimeSequenceOp> sequences,
                                         size_t entrySequences, RunOptions options,
                                         const check::Effort &effort);

} // namespace tessera
