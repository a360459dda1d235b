// Checks a design without data or kernels: what `tessera check` does between its flags and its
// text.
#pragma once

#include "tessera/Check/Checker.h"
#include "tessera/Compiler/BuildProgram.h"

namespace tessera {

/// By DEVICE:NAME.
using Verdicts = std::vector<std::pair<std::string, check::Verdict>>;

/// Judges the sequence that the options name, or else each that a host may launch. Takes a design
/// at any stage, and lowers it in place. One that does not compile is reported as diagnostics.
mlir::FailureOr<Verdicts> judgeDesign(mlir::ModuleOp design, const ProgramOptions &options,
                                      const check::Effort &effort = {});

} // namespace tessera
