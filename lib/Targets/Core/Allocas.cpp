#include "Allocas.h"

#include "Packing.h"
#include "tessera/Dialect/Queries.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/IR/Dominance.h"
#include "mlir/Interfaces/LoopLikeInterface.h"

using namespace mlir;

namespace tessera {
namespace {

/// Whether the op can run again before its stack is given back.
bool repeatsInFrame(Operation *op) {
  for (; !isa<func::FuncOp, memref::AllocaScopeOp>(op); op = op->getParentOp())
    if (isa<LoopLikeOpInterface>(op) || op->getBlock()->isReachable(op->getBlock()))
      return true;
  return false;
}

/// The op that hands the memory, or a view of it, to a later trip of a loop around the alloca.
Operation *findCarrier(memref::AllocaOp alloca, DominanceInfo &dominance) {
  SetVector<Value> aliases;
  const auto follow = [&](ValueRange values) {
    for (Value value : values)
      if (isa<BaseMemRefType>(value.getType()))
        aliases.insert(value);
  };
  follow(alloca->getResults());
  for (size_t next = 0; next < aliases.size(); ++next)
    for (OpOperand &use : Value(aliases[next]).getUses()) {
      Operation *user = use.getOwner();
      if (isa<memref::StoreOp>(user) && use.getOperandNumber() == 0)
        return user;
      if (auto branch = dyn_cast<BranchOpInterface>(user)) {
        const auto argument = branch.getSuccessorBlockArgument(use.getOperandNumber());
        if (argument && dominance.dominates(argument->getOwner(), alloca->getBlock()))
          return user;
        if (argument)
          follow(*argument);
        continue;
      }
      Operation *receiver = user->hasTrait<OpTrait::IsTerminator>() ? user->getParentOp() : user;
      if (isa<LoopLikeOpInterface>(receiver) && receiver->isAncestor(alloca))
        return user;
      follow(receiver->getResults());
      for (Region &region : receiver->getRegions())
        if (!region.empty() && !isa<func::FuncOp>(receiver))
          follow(region.getArguments());
    }
  return nullptr;
}

/// The stack is never realigned, so a stricter alignment is found within a larger slot.
Value createSlot(ImplicitLocOpBuilder &builder, MemRefType type, IntegerAttr alignment,
                 int64_t stackAlignment) {
  const bool exceedsStack = alignment && alignment.getInt() > stackAlignment;
  if (!exceedsStack && !isPacked(type))
    return memref::AllocaOp::create(builder, type, alignment);
  const auto index = [&](int64_t value) { return arith::ConstantIndexOp::create(builder, value); };
  const int64_t spare = exceedsStack ? alignment.getInt() - 1 : 0;
  const Value bytes = memref::AllocaOp::create(builder, bytesUnder(type, spare),
                                               exceedsStack ? IntegerAttr() : alignment);
  Value skipped = index(0);
  if (exceedsStack) {
    const Value address = memref::ExtractAlignedPointerAsIndexOp::create(builder, bytes);
    const Value above = arith::AddIOp::create(builder, address, index(spare));
    const Value aligned = arith::AndIOp::create(builder, above, index(~spare));
    skipped = arith::SubIOp::create(builder, aligned, address);
  }
  return memref::ViewOp::create(builder, type, bytes, skipped, ValueRange());
}

LogicalResult placeAlloca(memref::AllocaOp alloca, int64_t stackAlignment,
                          DominanceInfo &dominance) {
  const MemRefType type = alloca.getType();
  const auto shape = constantsOf(alloca.getMixedSizes());
  const bool isFixed = shape && alloca.getSymbolOperands().empty() &&
                       llvm::all_of(*shape, [](int64_t size) { return size >= 0; });
  if (repeatsInFrame(alloca)) {
    if (!isFixed)
      return alloca.emitOpError("has a run-time size in a loop, so the stack would grow on each "
                                "trip; give it a static shape, or move it before the loop");
    if (Operation *carrier = findCarrier(alloca, dominance)) {
      InFlightDiagnostic error = alloca.emitOpError(
          "is used after its trip of the loop, but all trips share one stack slot; allocate two "
          "arrays before the loop and swap them");
      error.attachNote(carrier->getLoc()) << "it is handed on here";
      return error;
    }
  }
  const bool hasBytes = isFixed && type.getLayout().isIdentity() && elementBits(type) > 0;
  if (!hasBytes && std::cmp_greater(alloca.getAlignment().value_or(0), stackAlignment))
    return alloca.emitOpError() << "asks for an alignment above the stack's " << stackAlignment
                                << " bytes, which needs a static shape and no layout";
  if (!isFixed)
    return success();
  Block &entry = alloca->getParentOfType<func::FuncOp>().front();
  ImplicitLocOpBuilder builder(alloca.getLoc(),
                               alloca->getBlock() == &entry ? alloca : &entry.front());
  const MemRefType fixed = MemRefType::Builder(type).setShape(*shape);
  Value slot = hasBytes ? createSlot(builder, fixed, alloca.getAlignmentAttr(), stackAlignment)
                        : memref::AllocaOp::create(builder, fixed, alloca.getAlignmentAttr());
  if (fixed != type)
    slot = memref::CastOp::create(builder, type, slot);
  alloca.replaceAllUsesWith(slot);
  alloca.erase();
  return success();
}

} // namespace

LogicalResult placeAllocas(ModuleOp module, int64_t stackAlignment) {
  SmallVector<memref::AllocaOp> allocas;
  module.walk([&](memref::AllocaOp alloca) { allocas.push_back(alloca); });
  DominanceInfo dominance;
  return success(llvm::all_of(allocas, [&](memref::AllocaOp alloca) {
    return succeeded(placeAlloca(alloca, stackAlignment, dominance));
  }));
}

} // namespace tessera
