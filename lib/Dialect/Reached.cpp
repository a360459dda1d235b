#include "tessera/Dialect/Reached.h"

#include "tessera/Dialect/Queries.h"

#include "mlir/Interfaces/LoopLikeInterface.h"
#include "llvm/ADT/SmallPtrSet.h"

using namespace mlir;

namespace tessera {

std::optional<LoopRange> rangeOfLoop(Operation *op) {
  auto loop = dyn_cast<LoopLikeOpInterface>(op);
  if (!loop)
    return std::nullopt;
  const auto constant = [](std::optional<OpFoldResult> bound) {
    return bound ? constantOf(*bound).value_or(-1) : -1;
  };
  // Without negative bounds, it does not matter whether the loop compares with a sign.
  const int64_t first = constant(loop.getSingleLowerBound());
  const int64_t end = constant(loop.getSingleUpperBound());
  const int64_t step = constant(loop.getSingleStep());
  if (first < 0 || end <= first || step <= 0)
    return std::nullopt;
  return LoopRange{first, first + (end - 1 - first) / step * step};
}

static bool followsFromEntry(Block *block) {
  SmallPtrSet<Block *, 4> seen;
  Block *next = &block->getParent()->front();
  while (next != block && next->getNumSuccessors() == 1 && seen.insert(next).second)
    next = next->getSuccessor(0);
  return next == block;
}

bool isAlwaysReached(Operation *op) {
  Operation *parent = op->getParentOp();
  return parent && followsFromEntry(op->getBlock()) &&
         (isa<aie::CoreOp>(parent) || (rangeOfLoop(parent) && isAlwaysReached(parent)));
}

} // namespace tessera
