#include "Bounds.h"

#include "tessera/Dialect/Queries.h"
#include "tessera/Dialect/Reached.h"
#include "tessera/Dialect/UserNames.h"

#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"
#include "mlir/Interfaces/ViewLikeInterface.h"
#include "llvm/ADT/TypeSwitch.h"

using namespace mlir;

namespace tessera {
namespace {

/// A loop that waits for others may never make its later trips.
bool mayWait(Operation *loop) {
  return loop
      ->walk([](Operation *op) {
        return isa<aie::UseLockOp, aie::GetStreamOp, aie::PutStreamOp, aie::GetCascadeOp,
                   aie::PutCascadeOp, func::CallOp>(op)
                   ? WalkResult::interrupt()
                   : WalkResult::advance();
      })
      .wasInterrupted();
}

/// A constant plus a multiple of each of some loop variables. Both its extremes are really reached.
class LinearIndex {
public:
  /// These return false for an index of any other form.
  bool add(Value index, int64_t factor) {
    if (const std::optional<int64_t> number = constantOf(index))
      return add(*number, factor);
    if (--budget < 0 || !isSmall(factor) || !index.getType().isIndex())
      return false;
    if (auto argument = dyn_cast<BlockArgument>(index)) {
      auto loop = dyn_cast<LoopLikeOpInterface>(argument.getOwner()->getParentOp());
      if (!loop || loop.getSingleInductionVar() != index || !rangeOfLoop(loop))
        return false;
      return isSmall(slopes[loop] += factor);
    }
    Operation *op = index.getDefiningOp();
    if (auto apply = dyn_cast<affine::AffineApplyOp>(op))
      return add(apply.getAffineMap().getResult(0), apply.getAffineMap(), op->getOperands(),
                 factor);
    if (isa<arith::AddIOp, arith::SubIOp>(op))
      return add(op->getOperand(0), factor) &&
             add(op->getOperand(1), isa<arith::AddIOp>(op) ? factor : -factor);
    if (isa<arith::MulIOp>(op))
      for (const unsigned side : {0, 1})
        if (const std::optional<int64_t> scale = constantOf(op->getOperand(side)))
          return isSmall(*scale) && add(op->getOperand(1 - side), factor * *scale);
    return false;
  }

  bool add(AffineExpr term, AffineMap map, ValueRange operands, int64_t factor) {
    if (auto number = dyn_cast<AffineConstantExpr>(term))
      return add(number.getValue(), factor);
    if (auto dim = dyn_cast<AffineDimExpr>(term))
      return add(operands[dim.getPosition()], factor);
    if (auto symbol = dyn_cast<AffineSymbolExpr>(term))
      return add(operands[map.getNumDims() + symbol.getPosition()], factor);
    auto pair = cast<AffineBinaryOpExpr>(term);
    if (term.getKind() == AffineExprKind::Add)
      return add(pair.getLHS(), map, operands, factor) && add(pair.getRHS(), map, operands, factor);
    auto scale = dyn_cast<AffineConstantExpr>(pair.getRHS());
    return term.getKind() == AffineExprKind::Mul && scale && isSmall(scale.getValue()) &&
           isSmall(factor) && add(pair.getLHS(), map, operands, factor * scale.getValue());
  }

  bool add(int64_t number, int64_t factor) {
    return isSmall(number) && isSmall(factor) && isSmall(constant += number * factor);
  }

  /// The least and the greatest value.
  std::optional<std::pair<int64_t, int64_t>> extremes(bool onFirstTripOfWaits) const {
    std::pair result(constant, constant);
    for (auto [loop, slope] : slopes) {
      LoopRange range = *rangeOfLoop(loop);
      if (onFirstTripOfWaits && mayWait(loop))
        range.last = range.first;
      if (!isSmall(range.last))
        return std::nullopt;
      result.first += std::min(slope * range.first, slope * range.last);
      result.second += std::max(slope * range.first, slope * range.last);
    }
    return result;
  }

private:
  /// Far beyond any memory, and small enough that no sum of products overflows.
  static bool isSmall(int64_t number) { return llvm::isInt<28>(number); }

  int budget = 64;
  int64_t constant = 0;
  llvm::SmallMapVector<Operation *, int64_t, 4> slopes;
};

/// The buffer, stack array or global under a memref. Of a fifo's objects, the first stands for all.
Value storageUnder(Value memref) {
  Operation *op = memref.getDefiningOp();
  if (isa_and_present<aie::BufferOp, memref::AllocaOp, memref::GetGlobalOp>(op))
    return memref;
  if (isa_and_present<memref::SubViewOp, memref::CastOp, memref::ReinterpretCastOp,
                      memref::CollapseShapeOp, memref::ExpandShapeOp>(op))
    return storageUnder(op->getOperand(0));
  auto choice = dyn_cast_if_present<arith::SelectOp>(op);
  if (!choice || !choice.getTrueValue().getDefiningOp<aie::BufferOp>())
    return {};
  const Value other = storageUnder(choice.getFalseValue());
  return other && other.getType() == choice.getType() ? other : Value();
}

std::string describeStorage(Value storage) {
  if (auto global = storage.getDefiningOp<memref::GetGlobalOp>())
    return "`" + global.getName().str() + "`";
  auto buffer = storage.getDefiningOp<aie::BufferOp>();
  if (buffer && buffer.getSymName())
    return "`" + buffer.getSymName()->str() + "`";
  return buffer ? "a buffer" : "a stack array";
}

/// Only the place in the whole buffer counts: an index may run on into the next row.
LogicalResult checkElements(Operation *op, Value memref, AffineMap map, ValueRange operands,
                            int64_t lanes) {
  const Value storage = storageUnder(memref);
  auto whole = storage ? cast<MemRefType>(storage.getType()) : MemRefType();
  SmallVector<int64_t> strides;
  int64_t offset = 0;
  LinearIndex index;
  if (!whole || !bytesOf(whole) || !whole.getLayout().isIdentity() ||
      failed(cast<MemRefType>(memref.getType()).getStridesAndOffset(strides, offset)) ||
      !index.add(offset, 1))
    return success();
  for (auto [term, stride] : llvm::zip_equal(map.getResults(), strides))
    if (!index.add(term, map, operands, stride))
      return success();
  const auto strayElement = [&](bool onFirstTripOfWaits) -> std::optional<int64_t> {
    const auto range = index.extremes(onFirstTripOfWaits);
    if (!range || (range->first >= 0 && range->second + lanes <= whole.getNumElements()))
      return std::nullopt;
    return range->first < 0 ? range->first : range->second + lanes - 1;
  };
  // The quick test clears nearly every access.
  if (index.extremes(false) && !strayElement(false))
    return success();
  const std::optional<int64_t> stray = strayElement(true);
  if (!stray || !isAlwaysReached(op))
    return success();
  InFlightDiagnostic error = emitError(op->getLoc())
                             << describeCore(op) << (op->getNumResults() ? " reads" : " writes")
                             << " element " << *stray << ", outside " << describeStorage(storage)
                             << ", which has " << whole.getNumElements()
                             << "; check its indices and loop bounds";
  error.attachNote(storage.getLoc()) << "declared here";
  return error;
}

/// Null if nothing writes to the memref, directly or through a view.
Operation *findWriteTo(Value memref) {
  for (Operation *user : memref.getUsers()) {
    if (hasEffect<MemoryEffects::Write>(user, memref))
      return user;
    if (isa<ViewLikeOpInterface>(user) && user->getNumResults() > 0)
      if (Operation *write = findWriteTo(user->getResult(0)))
        return write;
  }
  return nullptr;
}

/// The optimiser would drop the write, and go on reading the initial value.
LogicalResult checkStaysConstant(memref::GetGlobalOp use) {
  Operation *write = findWriteTo(use.getResult());
  if (!write)
    return success();
  auto global = SymbolTable::lookupNearestSymbolFrom<memref::GlobalOp>(use, use.getNameAttr());
  if (!global || !global.getConstant())
    return success();
  InFlightDiagnostic error = write->emitOpError()
                             << "writes to " << describeStorage(use.getResult())
                             << ", which is constant; remove `constant` from its memref.global";
  error.attachNote(global.getLoc()) << "declared here";
  return error;
}

LogicalResult checkOp(Operation *op) {
  const auto checkPlain = [&](Value memref, ValueRange indices, int64_t lanes) {
    return checkElements(op, memref,
                         AffineMap::getMultiDimIdentityMap(indices.size(), op->getContext()),
                         indices, lanes);
  };
  return llvm::TypeSwitch<Operation *, LogicalResult>(op)
      .Case<memref::LoadOp, memref::StoreOp>(
          [&](auto access) { return checkPlain(access.getMemRef(), access.getIndices(), 1); })
      .Case<vector::LoadOp, vector::StoreOp>([&](auto access) {
        const VectorType type = access.getVectorType();
        const bool isRow = type.getRank() == 1 && type != access.getMemRefType().getElementType();
        return checkPlain(access.getBase(), access.getIndices(), isRow ? type.getNumElements() : 1);
      })
      .Case<affine::AffineLoadOp, affine::AffineStoreOp>([&](auto access) {
        return checkElements(op, access.getMemRef(), access.getAffineMap(), access.getMapOperands(),
                             1);
      })
      .Case<arith::DivSIOp, arith::DivUIOp, arith::RemSIOp, arith::RemUIOp, arith::CeilDivSIOp,
            arith::CeilDivUIOp, arith::FloorDivSIOp>([&](auto division) -> LogicalResult {
        if (constantOf(division.getRhs()) != 0 || !isAlwaysReached(op))
          return success();
        return op->emitOpError("divides by the constant 0, which has no result");
      })
      .Case([](memref::GetGlobalOp use) { return checkStaysConstant(use); })
      .Default(success());
}

} // namespace

LogicalResult checkCertainFaults(aie::CoreOp core) {
  return failure(core.walk([](Operation *op) { return WalkResult(checkOp(op)); }).wasInterrupted());
}

} // namespace tessera
