// What the evaluator and the C++ generator both ask of a lowered sequence.
#pragma once

#include "tessera/Dialect/SequenceOps.h"

namespace tessera {

/// Reports a device that has no instruction stream.
mlir::LogicalResult checkHasInstructions(aie::RuntimeSequenceOp sequence);

/// Whether the op is an instruction, a guard, a pool op, integer arithmetic, `scf.for` or `scf.if`.
bool isEvaluated(mlir::Operation *op);
/// Reports any other op, unless leaving it out changes nothing.
mlir::LogicalResult checkCanBeSkipped(mlir::Operation *op);
/// For an integer that such a skipped op, or one outside the sequence, was to compute.
mlir::LogicalResult reportUncomputable(mlir::Operation *user, mlir::Value operand);

/// The half-open range of ids that a `dma_bd_pool_pop` chooses from.
std::pair<int, int> poolOf(aiex::DmaBdPoolPopOp op);
/// Whether the pool has to know which tasks have ended.
bool avoidsLiveIds(aie::RuntimeSequenceOp sequence);

} // namespace tessera
