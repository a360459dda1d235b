#include "LoweredSequence.h"

#include "IntegerOps.h"

#include "tessera/Dialect/Marks.h"
#include "tessera/Dialect/NpuOps.h"
#include "tessera/Dialect/Queries.h"
#include "tessera/Targets/Sequence/ChannelEvents.h"
#include "tessera/Targets/Sequence/InstructionOps.h"

#include "mlir/Dialect/ControlFlow/IR/ControlFlowOps.h"
#include "mlir/Dialect/SCF/IR/SCF.h"

using namespace mlir;

namespace tessera {

LogicalResult checkHasInstructions(aie::RuntimeSequenceOp sequence) {
  const Device &device = deviceOf(sequence);
  if (device.archSpec().generation)
    return success();
  return sequence.emitOpError() << "is for " << device.name
                                << ", but an instruction stream is known "
                                << "only for AIE2 and AIE2P; use static DMA programs";
}

bool isEvaluated(Operation *op) {
  return isInstruction(op) ||
         isa<scf::ForOp, scf::IfOp, cf::AssertOp, aiex::AssertBdFieldOp, aiex::AssertBdDivisibleOp,
             aiex::DmaBdPoolPopOp, aiex::DmaBdPoolPushOp>(op) ||
         integerOpOf(op);
}

LogicalResult reportUncomputable(Operation *user, Value operand) {
  InFlightDiagnostic diagnostic =
      user->emitOpError() << "uses a value that a sequence cannot compute; use constants, integer "
                             "arguments and the integer ops of 'arith'";
  diagnostic.attachNote(operand.getLoc()) << "the value comes from here";
  return diagnostic;
}

LogicalResult checkCanBeSkipped(Operation *op) {
  if (isa<aie::EndOp>(op) || isMemoryEffectFree(op))
    return success();
  if (isa_and_present<aie::AieDialect, aiex::AiexDialect>(op->getDialect()))
    return op->emitOpError() << "is not an instruction; lower the sequence first, as 'tessera "
                                "compile' does";
  return op->emitOpError() << "cannot be in a runtime sequence, which may hold only integer "
                              "arithmetic, memref views, scf.for and scf.if beside its transfers";
}

std::pair<int, int> poolOf(aiex::DmaBdPoolPopOp op) {
  const Device &device = deviceOf(op);
  TileCoord tile{op.getColumn(), op.getRow()};
  int bds = device.contains(tile) ? device.spec(tile).bds : 0;
  return {op.getBdBegin().value_or(0), std::min(bds, op.getBdEnd().value_or(bds))};
}

bool avoidsLiveIds(aie::RuntimeSequenceOp sequence) {
  const auto find = [](aiex::DmaBdPoolPopOp pop) {
    return pop->hasAttr(kAvoidsLiveAttr) ? WalkResult::interrupt() : WalkResult::advance();
  };
  return sequence->walk(find).wasInterrupted();
}

} // namespace tessera
