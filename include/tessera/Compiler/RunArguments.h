// What a sequence takes from the host: which sequence, its buffers, scalars and parameters.
#pragma once

#include "tessera/Dialect/StructureOps.h"
#include "tessera/Program/Program.h"

namespace tessera {

SequenceName nameOfSequence(aie::RuntimeSequenceOp sequence);

/// In the order of the text.
llvm::SmallVector<aie::RuntimeSequenceOp> allSequencesOf(mlir::ModuleOp design);

/// By the rule in SequenceName.h.
mlir::FailureOr<aie::RuntimeSequenceOp> chooseSequence(mlir::ModuleOp design,
                                                       llvm::StringRef choice);

/// Fills in the name, the arguments and the trace from a lowered sequence.
void describeSequence(aie::RuntimeSequenceOp lowered, Sequence &sequence);

/// Reports a value for something that is not a scalar argument, or that does not fit it.
mlir::LogicalResult checkScalars(aie::RuntimeSequenceOp sequence,
                                 const std::map<unsigned, int64_t> &scalars);

/// Reports a device that cannot be run, before any time goes into compiling for it.
mlir::LogicalResult checkCanRun(aie::DeviceOp device);

/// The words that a host program would write. Parameters without a value are 0.
mlir::FailureOr<std::vector<uint32_t>>
buildScratchpad(mlir::ModuleOp design, const std::map<std::string, std::string> &values);

} // namespace tessera
