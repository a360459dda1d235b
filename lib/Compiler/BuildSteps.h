// The state of a build, and its steps.
#pragma once

#include "tessera/Analysis/Resources.h"
#include "tessera/Compiler/Compile.h"
#include "tessera/Compiler/CoreSource.h"
#include "tessera/Formats/ControlElf.h"
#include "tessera/Pipelines/Pipeline.h"
#include "tessera/Support/Files.h"
#include "tessera/Targets/Configuration/Configuration.h"

#include "llvm/ADT/MapVector.h"

namespace tessera {

struct BuildState {
  mlir::ModuleOp module;
  const CompileRequest &request;
  CoreSource &cores;
  BuildFiles files;
  Provenance provenance;

  /// The user's devices that were asked for. Lowering may add others to the module.
  std::vector<aie::DeviceOp> devices;
  llvm::MapVector<aie::DeviceOp, DeviceConfiguration> configurations;
  CoreImages programs;
  bool hasPrograms = false;
  view::DesignUse resources; ///< Empty unless a report was asked for.
  /// Whether the check can take the streams and configurations that the build makes anyway.
  bool checksOwnStreams = false;
  /// Those asked for that a host launches, as DEVICE:NAME.
  std::vector<std::string> entrySequences;
  size_t allEntrySequences = 0; ///< With those that were not asked for.
  WarningGate warnings{request.warnings};

  bool wantsAny(std::initializer_list<Output> kinds) const;
  /// Those of the device that were asked for.
  std::vector<aie::RuntimeSequenceOp> sequencesOf(aie::DeviceOp device) const;
};

/// Lowers the module in place, and fills in the files and the resources.
mlir::LogicalResult runBuildSteps(BuildState &state);

/// A remark about the build as a whole, which has no place in the design that holds `op`.
inline void inform(mlir::Operation *op, const llvm::Twine &message) {
  mlir::emitRemark(mlir::UnknownLoc::get(op->getContext()), message);
}

std::string printModule(mlir::ModuleOp module);

/// With the request's scalars, if the sequence is dynamic.
mlir::FailureOr<SequenceInstructions> buildStream(const BuildState &state,
                                                  aie::RuntimeSequenceOp sequence, bool isForElf);
/// What an ELF holds for a lowered sequence.
mlir::FailureOr<ControlCode> buildControlCode(const BuildState &state,
                                              aie::RuntimeSequenceOp sequence);
/// Adds an instruction ELF under `kind`, if that is wanted.
mlir::LogicalResult addInstructionElf(BuildState &state, Output kind,
                                      aie::RuntimeSequenceOp sequence, mlir::Operation *origin);

/// The outputs in which a sequence delivers a device's configuration. Needs physical IR.
mlir::LogicalResult addDeliveries(BuildState &state);

/// The steps of a report: on physical IR, and on lowered sequences.
mlir::LogicalResult beginReport(BuildState &state);
mlir::LogicalResult completeReport(BuildState &state);

/// Checks a copy of the physical design, as `tessera check` would.
mlir::LogicalResult checkCopy(BuildState &state);

// These need lowered sequences, and the second needs the configurations too.

mlir::LogicalResult addSequences(BuildState &state);
mlir::LogicalResult checkSequences(BuildState &state);
mlir::LogicalResult addContainers(BuildState &state);

} // namespace tessera
