#include "tessera/Dialect/NpuOps.h"
#include "tessera/Dialect/Queries.h"
#include "tessera/Dialect/SequenceOps.h"
#include "tessera/Solvers/Pattern/AccessPattern.h"

#include "mlir/IR/PatternMatch.h"

using namespace mlir;

namespace tessera {

LogicalResult aie::UseLockOp::canonicalize(UseLockOp use, PatternRewriter &rewriter) {
  // A descriptor's acquire and release come as a pair.
  if (use.getAction() != LockAction::AcquireGreaterEqual || constantOf(use.getValue()) != 0 ||
      !use->getBlock()->getOps<DmaBdOp>().empty())
    return failure();
  rewriter.eraseOp(use);
  return success();
}

static bool areSameUse(aie::UseLockOp a, aie::UseLockOp b) {
  if (!a || !b)
    return a == b;
  return a.getLock() == b.getLock() && a.getProperties() == b.getProperties() &&
         constantOf(a.getValue()) && constantOf(a.getValue()) == constantOf(b.getValue());
}

static bool areSameDescriptor(BdView a, BdView b) {
  auto header = [](const BdView &view) {
    return view.packet ? std::pair(view.packet->type, view.packet->id) : std::pair(-1, -1);
  };
  // Each descriptor with an iteration has a counter of its own.
  return !a.bd.getIterationAttr() && a.bd.getProperties() == b.bd.getProperties() &&
         llvm::equal(a.bd->getOperands(), b.bd->getOperands()) && header(a) == header(b) &&
         areSameUse(a.acquire, b.acquire) && areSameUse(a.release, b.release);
}

/// Shortens a cycle of descriptors that repeats itself to one period.
LogicalResult aie::DmaStartOp::canonicalize(DmaStartOp start, PatternRewriter &rewriter) {
  SmallVector<BdView> chain = chainFrom(*start.getDest());
  if (start.getOutOfOrder() || chain.empty() || chain.back().next != chain.front().block)
    return failure();
  for (size_t period = 1; period <= chain.size() / 2; ++period) {
    ArrayRef<BdView> all(chain);
    if (chain.size() % period != 0 ||
        !llvm::equal(all.drop_back(period), all.drop_front(period), areSameDescriptor))
      continue;
    Operation *jump = chain[period - 1].block->getTerminator();
    rewriter.modifyOpInPlace(jump, [&] { jump->setSuccessor(chain.front().block, 0); });
    return success();
  }
  return failure();
}

/// Writes the constants among `values` into `literals`. Returns whether there was one.
static bool foldList(MutableOperandRange values, SmallVectorImpl<int64_t> &literals) {
  SmallVector<Value> remaining;
  OperandRange given = values;
  auto next = given.begin();
  for (int64_t &literal : literals) {
    if (literal != ShapedType::kDynamic)
      continue;
    Value value = *next++;
    literal = constantOf(value).value_or(ShapedType::kDynamic);
    if (literal == ShapedType::kDynamic)
      remaining.push_back(value);
  }
  if (remaining.size() == values.size())
    return false;
  values.assign(remaining);
  return true;
}

/// Turns constant operands into literals.
LogicalResult aie::DmaBdOp::canonicalize(DmaBdOp bd, PatternRewriter &rewriter) {
  // A number too wide for a literal stays for the verifier to refuse.
  const auto literalOf = [](Value value) {
    const std::optional<int64_t> number = constantOf(value);
    return number && llvm::isInt<32>(*number) ? number : std::nullopt;
  };
  // A constant id stays an operand: a literal one would be a pin.
  const auto isConstant = [](Value value) { return constantOf(value).has_value(); };
  if (!literalOf(bd.getOffset()) && !literalOf(bd.getLen()) &&
      llvm::none_of(bd.getSizes(), isConstant) && llvm::none_of(bd.getStrides(), isConstant))
    return failure();
  rewriter.modifyOpInPlace(bd, [&] {
    if (std::optional<int64_t> offset = literalOf(bd.getOffset())) {
      bd.getOffsetMutable().clear();
      bd.setStaticOffset(static_cast<int32_t>(*offset));
    }
    if (std::optional<int64_t> length = literalOf(bd.getLen())) {
      bd.getLenMutable().clear();
      bd.setStaticLen(static_cast<int32_t>(*length));
    }
    SmallVector<int64_t> sizes(bd.getStaticSizes().value_or(ArrayRef<int64_t>()));
    if (foldList(bd.getSizesMutable(), sizes))
      bd.setStaticSizes(sizes);
    SmallVector<int64_t> strides(bd.getStaticStrides().value_or(ArrayRef<int64_t>()));
    if (foldList(bd.getStridesMutable(), strides))
      bd.setStaticStrides(strides);
  });
  return success();
}

/// Writes a contiguous transfer with one inner dimension.
LogicalResult aiex::DmaMemcpyNdOp::canonicalize(DmaMemcpyNdOp copy, PatternRewriter &rewriter) {
  std::optional offsets = constantsOf(copy.getMixedOffsets());
  std::optional sizes = constantsOf(copy.getMixedSizes());
  std::optional strides = constantsOf(copy.getMixedStrides());
  if (!offsets || !sizes || !strides || (*strides)[3] != 1 ||
      !AccessPattern::ofTransfer(elementBits(copy.getBufferType()), 0, *sizes, *strides)
           .isContiguous())
    return failure();
  int64_t offset = 0;
  int64_t length = 1;
  for (int i = 1; i < 4; ++i) {
    int64_t shift = 0;
    if (llvm::MulOverflow((*offsets)[i], (*strides)[i], shift) ||
        llvm::AddOverflow(offset, shift, offset) || llvm::MulOverflow(length, (*sizes)[i], length))
      return failure();
  }
  SmallVector<int64_t> linearStrides{strides->front(), 0, 0, 1};
  if (*strides == linearStrides)
    return failure();
  rewriter.modifyOpInPlace(copy, [&] {
    copy.getOffsetsMutable().clear();
    copy.getSizesMutable().clear();
    copy.getStridesMutable().clear();
    copy.setStaticOffsets({offsets->front(), 0, 0, offset});
    copy.setStaticSizes({sizes->front(), 1, 1, length});
    copy.setStaticStrides(linearStrides);
  });
  return success();
}

/// Drops a load that the next op repeats.
LogicalResult aiex::LoadPdiOp::canonicalize(LoadPdiOp load, PatternRewriter &rewriter) {
  auto image = [](LoadPdiOp op) {
    return std::tuple(op.getDeviceRefAttr(), op.getId(), op.getSize(), op.getAddress());
  };
  auto next = dyn_cast_or_null<LoadPdiOp>(load->getNextNode());
  if (!next || image(next) != image(load))
    return failure();
  rewriter.eraseOp(load);
  return success();
}

LogicalResult aiex::SetLockOp::canonicalize(SetLockOp set, PatternRewriter &rewriter) {
  std::optional<int64_t> value = constantOf(set.getValueVal());
  if (!value)
    return failure();
  rewriter.modifyOpInPlace(set, [&] {
    set.getValueValMutable().clear();
    set.setValue(static_cast<int32_t>(*value));
  });
  return success();
}

} // namespace tessera
