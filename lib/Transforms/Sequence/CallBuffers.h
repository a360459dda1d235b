// Which of a caller's host buffers those of an inlined sequence become.
#pragma once

#include "tessera/Transforms/Sequence/SequenceBuilder.h"
#include "tessera/Transforms/Sequence/TraceSlices.h"

namespace tessera::sequence {

/// A call does not pass the trace buffers that lowering gave its callee. Each becomes a part of one
/// argument that the caller gains.
class CallBuffers {
public:
  explicit CallBuffers(aie::RuntimeSequenceOp caller) : caller(caller) {}

  /// How many of the callee's arguments a call has to pass.
  static size_t ownArgumentsOf(aie::RuntimeSequenceOp callee);

  /// Makes room for the callee's trace. What follows is about this call.
  mlir::LogicalResult enter(aiex::RunOp run, aie::RuntimeSequenceOp callee);
  /// A patch counts the arguments of its own sequence.
  void retarget(aiex::AddressPatchOp patch) const;
  /// Tells the caller where the traces of all its calls go.
  void finish() { addTraceSlices(caller, slices); }

private:
  /// Where a callee's buffer starts: in `view` if that is set, or else at `offset` of `number`.
  struct Place {
    mlir::Value view;
    int64_t number = 0;
    int64_t offset = 0;
  };

  Place placeOf(int64_t number) const;
  mlir::LogicalResult makeRoom(mlir::BlockArgument traceArgument);
  mlir::LogicalResult addSlice(const TraceSlice &slice);

  aie::RuntimeSequenceOp caller;
  mlir::BlockArgument added;
  int64_t addedNumber = 0;
  int64_t addedBytes = 0;
  llvm::SmallVector<TraceSlice> slices;

  aiex::RunOp run;
  aie::RuntimeSequenceOp callee;
  llvm::SmallDenseMap<mlir::Value, int64_t> offsets; ///< Of the arguments that are not passed.
};

} // namespace tessera::sequence
