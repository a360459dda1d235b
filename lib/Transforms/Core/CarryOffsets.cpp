// Strength reduction of the addresses of vector accesses.
#include "tessera/Transforms/Core/Passes.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Utils/IndexingUtils.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"
#include "mlir/IR/IRMapping.h"

using namespace mlir;

namespace tessera {
#define GEN_PASS_DEF_HOISTVECTORTRANSFERPOINTERS
#define GEN_PASS_DEF_VECTORTOPOINTERLOOPS
#include "tessera/Transforms/Core/Passes.h.inc"

namespace {

/// Bounds the work on an index that uses its own parts many times.
constexpr int kMaxIndexDepth = 8;

/// How much an index rises when the loop's variable rises by one, if that is constant.
std::optional<int64_t> slopeOf(Value index, scf::ForOp loop, int depth = 0) {
  if (loop.isDefinedOutsideOfLoop(index) || getConstantIntValue(index))
    return 0;
  if (index == loop.getInductionVar())
    return 1;
  Operation *op = index.getDefiningOp();
  if (depth == kMaxIndexDepth || !isa_and_present<arith::AddIOp, arith::SubIOp, arith::MulIOp>(op))
    return std::nullopt;
  const std::optional<int64_t> left = slopeOf(op->getOperand(0), loop, depth + 1);
  const std::optional<int64_t> right = slopeOf(op->getOperand(1), loop, depth + 1);
  if (!left || !right)
    return std::nullopt;
  if (!isa<arith::MulIOp>(op))
    return isa<arith::AddIOp>(op) ? *left + *right : *left - *right;
  if (const std::optional<int64_t> factor = getConstantIntValue(op->getOperand(*left ? 1 : 0)))
    return (*left + *right) * *factor;
  return *left == 0 && *right == 0 ? std::optional<int64_t>(0) : std::nullopt;
}

/// Computes an index that has a slope as it is on the first trip.
Value onFirstTrip(Value index, scf::ForOp loop, OpBuilder &builder) {
  if (loop.isDefinedOutsideOfLoop(index))
    return index;
  if (index == loop.getInductionVar())
    return loop.getLowerBound();
  IRMapping operands;
  for (Value operand : index.getDefiningOp()->getOperands())
    operands.map(operand, onFirstTrip(operand, loop, builder));
  return builder.clone(*index.getDefiningOp(), operands)->getResult(0);
}

/// Makes the loop around `access` carry its offset, if that rises by a constant.
template <typename Access>
bool carryOffset(Access access) {
  auto loop = dyn_cast<scf::ForOp>(access->getParentOp());
  auto type = dyn_cast<MemRefType>(access.getBase().getType());
  if (!loop || !type || !type.hasStaticShape() || !type.getLayout().isIdentity() ||
      access.getVectorType().getRank() != 1 || !loop.isDefinedOutsideOfLoop(access.getBase()))
    return false;
  const SmallVector<int64_t> strides = computeStrides(type.getShape());
  int64_t slope = 0;
  for (auto [index, stride] : llvm::zip_equal(access.getIndices(), strides)) {
    const std::optional<int64_t> part = slopeOf(index, loop);
    if (!part)
      return false;
    slope += *part * stride;
  }
  if (slope == 0)
    return false;

  IRRewriter rewriter(loop);
  const Location loc = access.getLoc();
  const auto times = [&](Value value, int64_t factor) {
    return rewriter.createOrFold<arith::MulIOp>(
        loc, value, arith::ConstantIndexOp::create(rewriter, loc, factor));
  };
  Value start = arith::ConstantIndexOp::create(rewriter, loc, 0);
  for (auto [index, stride] : llvm::zip_equal(access.getIndices(), strides))
    start = rewriter.createOrFold<arith::AddIOp>(
        loc, times(onFirstTrip(index, loop, rewriter), stride), start);
  Value step = times(loop.getStep(), slope);
  Value flat = rewriter.createOrFold<memref::CollapseShapeOp>(
      loc, access.getBase(), ArrayRef{llvm::to_vector_of<int64_t, 2>(llvm::seq(type.getRank()))});

  (void)cast<LoopLikeOpInterface>(*loop).replaceWithAdditionalYields(
      rewriter, start, /*replaceInitOperandUsesInLoop=*/false,
      [&](OpBuilder &builder, Location, ArrayRef<BlockArgument> offset) -> SmallVector<Value> {
        access.getBaseMutable().assign(flat);
        access.getIndicesMutable().assign(offset.front());
        return {arith::AddIOp::create(builder, loc, offset.front(), step)};
      });
  return true;
}

template <typename Access>
SmallVector<Access> collect(Operation *root) {
  SmallVector<Access> accesses;
  root->walk([&](Access access) { accesses.push_back(access); });
  return accesses;
}

template <typename Transfer>
void carryTransferOffsets(Operation *root) {
  for (Transfer transfer : collect<Transfer>(root))
    if (!transfer.hasOutOfBoundsDim() && transfer.getPermutationMap().isMinorIdentity() &&
        carryOffset(transfer))
      transfer.setPermutationMap(AffineMap::getMultiDimIdentityMap(1, root->getContext()));
}

struct HoistVectorTransferPointers
    : impl::HoistVectorTransferPointersBase<HoistVectorTransferPointers> {
  void runOnOperation() override {
    carryTransferOffsets<vector::TransferReadOp>(getOperation());
    carryTransferOffsets<vector::TransferWriteOp>(getOperation());
  }
};

struct VectorToPointerLoops : impl::VectorToPointerLoopsBase<VectorToPointerLoops> {
  void runOnOperation() override {
    llvm::for_each(collect<vector::LoadOp>(getOperation()), carryOffset<vector::LoadOp>);
    llvm::for_each(collect<vector::StoreOp>(getOperation()), carryOffset<vector::StoreOp>);
  }
};

} // namespace
} // namespace tessera
