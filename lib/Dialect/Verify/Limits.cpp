#include "Limits.h"

#include "Checks.h"
#include "tessera/Dialect/NpuOps.h"
#include "tessera/Dialect/Queries.h"

#include "mlir/Dialect/Func/IR/FuncOps.h"

using namespace mlir;

namespace tessera {
namespace {

constexpr int64_t kMaxValueElements = 1 << 16;
constexpr int kMaxCallDepth = 200;

class LimitChecker {
public:
  LogicalResult visit(Operation *op) {
    if (auto write = dyn_cast<aiex::BlockWriteOp>(op))
      return checkBlock(write);
    if (auto function = dyn_cast<func::FuncOp>(op))
      return depthOf(function, 0);
    for (Type type : op->getResultTypes())
      if (isa<VectorType, RankedTensorType>(type) && isTooLarge(cast<ShapedType>(type)))
        return op->emitOpError() << "makes a " << type << ", but the limit is " << kMaxValueElements
                                 << " elements; work on it in parts";
    return success();
  }

private:
  static bool isTooLarge(ShapedType type) {
    int64_t elements = 1;
    for (int64_t size : type.getShape())
      elements = saturatingMultiply(elements, std::max<int64_t>(size, 1));
    return elements > kMaxValueElements;
  }

  static LogicalResult checkBlock(aiex::BlockWriteOp write) {
    const MemRefType type = write.getData().getType();
    const int64_t limit = deviceOf(write).tileSpaceBytes();
    if (!type.hasStaticShape() || bytesOf(type).value_or(0) <= limit)
      return success();
    return write.emitOpError() << "writes " << type << ", but a tile has only " << limit
                               << " bytes of addresses; write less";
  }

  /// The longest chain of calls from a function. A recursive call counts for nothing.
  FailureOr<int> depthOf(func::FuncOp function, int callers) {
    if (const auto [known, isNew] = depths.try_emplace(function); !isNew)
      return known->second;
    SmallVector<func::CallOp> calls;
    function.walk([&](func::CallOp call) { calls.push_back(call); });
    int depth = 0;
    for (func::CallOp call : calls) {
      auto callee = symbols.lookupNearestSymbolFrom<func::FuncOp>(call, call.getCalleeAttr());
      const FailureOr<int> below =
          callee && callers < kMaxCallDepth ? depthOf(callee, callers + 1) : 0;
      if (failed(below))
        return failure();
      depth = std::max(depth, *below + 1);
      if (callers + depth > kMaxCallDepth)
        return call.emitOpError() << "is in a chain of more than " << kMaxCallDepth
                                  << " calls; inline some of them";
    }
    return depths[function] = depth;
  }

  SymbolTableCollection symbols;
  DenseMap<Operation *, int> depths;
};

} // namespace

LogicalResult verifyLimits(ModuleOp design) {
  LimitChecker checker;
  return failure(
      design.walk([&](Operation *op) { return WalkResult(checker.visit(op)); }).wasInterrupted());
}

} // namespace tessera
