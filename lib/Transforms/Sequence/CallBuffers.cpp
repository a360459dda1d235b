#include "CallBuffers.h"

#include "Transfer.h"

#include "tessera/Dialect/Queries.h"

#include "mlir/Dialect/Arith/IR/Arith.h"

using namespace mlir;

namespace tessera::sequence {

size_t CallBuffers::ownArgumentsOf(aie::RuntimeSequenceOp callee) {
  SmallPtrSet<Value, 2> traced;
  for (const TraceSlice &slice : traceSlicesOf(callee))
    if (BlockArgument argument = traceArgumentOf(callee, slice.buffer.getArgIndex());
        argument && slice.buffer.getDedicated() && argument.use_empty() &&
        bytesOf(argument.getType()))
      traced.insert(argument);
  ArrayRef<BlockArgument> arguments = callee.getBody().getArguments();
  while (!arguments.empty() && traced.contains(arguments.back()))
    arguments = arguments.drop_back();
  return arguments.size();
}

LogicalResult CallBuffers::enter(aiex::RunOp call, aie::RuntimeSequenceOp called) {
  run = call;
  callee = called;
  offsets.clear();
  for (BlockArgument argument : callee.getBody().getArguments().drop_front(run.getArgs().size()))
    if (failed(makeRoom(argument)))
      return failure();
  for (const TraceSlice &slice : traceSlicesOf(callee))
    if (failed(addSlice(slice)))
      return failure();
  return success();
}

LogicalResult CallBuffers::makeRoom(BlockArgument traceArgument) {
  offsets[traceArgument] = addedBytes;
  addedBytes += static_cast<int64_t>(llvm::alignTo(*bytesOf(traceArgument.getType()), kWordBytes));
  if (addedBytes > INT32_MAX)
    return run.emitOpError() << "takes the trace of its sequence's calls past the limit of "
                             << INT32_MAX << " bytes; use a smaller buffer_size";
  auto type = MemRefType::get(addedBytes, IntegerType::get(caller.getContext(), 8));
  if (!added) {
    for (BlockArgument argument : caller.getBody().getArguments())
      if (isa<BaseMemRefType>(argument.getType()))
        addedNumber = argument.getArgNumber() + 1;
    added = caller.getBody().addArgument(type, run.getLoc());
  }
  added.setType(type);
  return success();
}

CallBuffers::Place CallBuffers::placeOf(int64_t number) const {
  BlockArgument argument = traceArgumentOf(callee, number);
  // Buffers past the declared ones follow the caller's.
  if (!argument)
    return {.number = number - aie::RuntimeSequenceOp(callee).getBody().getNumArguments() +
                      aie::RuntimeSequenceOp(caller).getBody().getNumArguments()};
  if (auto offset = offsets.find(argument); offset != offsets.end())
    return {.number = addedNumber, .offset = offset->second};
  return {.view = aiex::RunOp(run).getArgs()[argument.getArgNumber()]};
}

LogicalResult CallBuffers::addSlice(const TraceSlice &slice) {
  Place place = placeOf(slice.buffer.getArgIndex());
  if (place.view) {
    SequenceBuilder builder(caller->getParentOfType<aie::DeviceOp>());
    builder.replacing(run);
    FailureOr<std::pair<unsigned, Scalar>> start = argumentBehind(builder, place.view);
    if (failed(start))
      return failure();
    if (!start->second.constant())
      return run.emitOpError() << "passes a view with a run-time offset, and the trace is appended "
                                  "to it; give the trace a buffer of its own";
    place = {.number = start->first, .offset = *start->second.constant()};
  }
  slices.push_back({slice.origin, aie::TraceBufferAttr::get(caller.getContext(), place.number,
                                                            place.offset + slice.buffer.getOffset(),
                                                            slice.buffer.getSize(),
                                                            slice.buffer.getDedicated())});
  return success();
}

void CallBuffers::retarget(aiex::AddressPatchOp patch) const {
  if (patch.getArgIdx().value_or(-1) < 0)
    return;
  Place place = placeOf(*patch.getArgIdx());
  if (place.view) {
    patch.getBufferMutable().assign(place.view);
    patch.removeArgIdxAttr();
    return;
  }
  patch.setArgIdx(static_cast<int>(place.number));
  if (place.offset == 0)
    return;
  OpBuilder builder(patch);
  Value bytes = patch.getArgPlus();
  Value start =
      arith::ConstantIntOp::create(builder, patch.getLoc(), bytes.getType(), place.offset);
  patch.getArgPlusMutable().assign(
      builder.createOrFold<arith::AddIOp>(patch.getLoc(), bytes, start));
}

} // namespace tessera::sequence
