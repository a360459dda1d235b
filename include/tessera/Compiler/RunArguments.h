// What a sequence takes from the host: which sequence, its buffers, scalars and parameters.
#pragma once

#include "tessera/Compiler/Run.h"
#include "tessera/Dialect/StructureOps.h"

namespace tessera {

/// `choice` is as RunOptions::sequence. With several that fit, one of the device `main` wins.
mlir::FailureOr<aie::RuntimeSequenceOp> chooseSequence(mlir::ModuleOp design,
                                                       llvm::StringRef choice);

/// Fills in the arguments and the trace from a lowered sequence.
void describeArguments(aie::RuntimeSequenceOp sequence, Runnable &runnable);

/// Reports a value for something that is not a scalar argument, or that does not fit it.
mlir::LogicalResult checkScalars(aie::RuntimeSequenceOp sequence,
                                 const std::map<unsigned, int64_t> &scalars);

/// Starts a Runnable with its device and its scratchpad. Reports a device that cannot be run,
/// before any time goes into compiling for it.
mlir::FailureOr<Runnable> beginRunnable(aie::DeviceOp device, const RunOptions &options);

} // namespace tessera
