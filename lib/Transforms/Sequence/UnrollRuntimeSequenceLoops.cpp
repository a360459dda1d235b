#include "tessera/Transforms/Sequence/Passes.h"
#include "tessera/Transforms/Sequence/SequenceBuilder.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/IR/IRMapping.h"
#include "mlir/IR/Iterators.h"

using namespace mlir;

namespace tessera {
#define GEN_PASS_DEF_UNROLLRUNTIMESEQUENCELOOPS
#include "tessera/Transforms/Sequence/Passes.h.inc"

namespace {

/// Each nests one level deeper, as does the C++ that is generated for it.
constexpr unsigned kMaxCases = 100;

/// Visits each op once, in order, so that its operands are as constant as they will ever be. What
/// replaces a loop or a branch lands just after it, and is visited next.
class Unroller {
public:
  Unroller(sequence::SequenceBuilder &constants, int64_t maxOps)
      : constants(constants), maxOps(maxOps), budget(maxOps) {}

  LogicalResult simplify(Block &block) {
    for (Operation *op = block.empty() ? nullptr : &block.front(); op;) {
      FailureOr<bool> replaced = replace(op);
      if (failed(replaced))
        return failure();
      Operation *next = op->getNextNode();
      if (*replaced)
        op->erase();
      op = next;
    }
    return success();
  }

private:
  FailureOr<bool> replace(Operation *op) {
    if (auto loop = dyn_cast<scf::ForOp>(op))
      if (std::optional<APInt> trips = loop.getStaticTripCount();
          trips && getConstantIntValue(loop.getLowerBound()) && getConstantIntValue(loop.getStep()))
        return unroll(loop, trips->getLimitedValue(INT64_MAX));
    if (auto branch = dyn_cast<scf::IfOp>(op))
      if (std::optional<int64_t> condition = getConstantIntValue(branch.getCondition()))
        return inlineRegion(op, *condition ? branch.getThenRegion() : branch.getElseRegion());
    if (auto choice = dyn_cast<scf::IndexSwitchOp>(op)) {
      const std::optional<int64_t> value = getConstantIntValue(choice.getArg());
      return value ? inlineRegion(op, regionFor(choice, *value)) : branchOnCases(choice);
    }
    for (Region &region : op->getRegions())
      for (Block &block : region)
        if (failed(simplify(block)))
          return failure();
    return fold(op);
  }

  static Region &regionFor(scf::IndexSwitchOp choice, int64_t value) {
    for (auto [label, region] : llvm::zip(choice.getCases(), choice.getCaseRegions()))
      if (label == value)
        return region;
    return choice.getDefaultRegion();
  }

  /// The first case becomes the outermost branch, and the default the innermost alternative.
  FailureOr<bool> branchOnCases(scf::IndexSwitchOp choice) {
    if (choice.getNumCases() > kMaxCases)
      return choice.emitOpError() << "has " << choice.getNumCases()
                                  << " cases, but the limit in a sequence is " << kMaxCases
                                  << "; compute what differs from the argument";
    Region &rest = choice.getDefaultRegion();
    for (auto [label, region] :
         llvm::reverse(llvm::zip(choice.getCases(), choice.getCaseRegions()))) {
      ImplicitLocOpBuilder builder(choice.getLoc(), choice.getContext());
      Region alternative;
      alternative.takeBody(rest);
      builder.createBlock(&rest);
      const Value matches =
          arith::CmpIOp::create(builder, arith::CmpIPredicate::eq, choice.getArg(),
                                constant(builder.getIndexAttr(label), choice));
      auto branch = scf::IfOp::create(builder, choice.getResultTypes(), matches, false, false);
      branch.getThenRegion().takeBody(region);
      branch.getElseRegion().takeBody(alternative);
      scf::YieldOp::create(builder, branch.getResults());
    }
    return inlineRegion(choice, rest);
  }

  Value constant(TypedAttr value, Operation *user) {
    constants.replacing(user);
    return constants.constant(value);
  }

  bool fold(Operation *op) {
    if (op->getNumResults() != 1 || op->getNumRegions() || op->hasTrait<OpTrait::ConstantLike>() ||
        !op->getResult(0).getType().isIntOrIndexOrFloat() || !isMemoryEffectFree(op))
      return false;
    SmallVector<OpFoldResult, 1> results;
    if (failed(op->fold(results)) || results.empty())
      return false;
    Value folded = dyn_cast<Value>(results.front());
    if (auto number = dyn_cast<Attribute>(results.front());
        isa_and_present<IntegerAttr, FloatAttr>(number))
      folded = constant(cast<TypedAttr>(number), op);
    if (!folded || folded == op->getResult(0))
      return false;
    op->getResult(0).replaceAllUsesWith(folded);
    return true;
  }

  static bool inlineRegion(Operation *op, Region &region) {
    if (region.empty())
      return true;
    Block &body = region.front();
    op->replaceAllUsesWith(body.getTerminator()->getOperands());
    body.getTerminator()->erase();
    op->getBlock()->getOperations().splice(std::next(op->getIterator()), body.getOperations());
    return true;
  }

  FailureOr<bool> unroll(scf::ForOp loop, uint64_t trips) {
    int64_t bodyOps = 0;
    loop.getBody()->walk([&](Operation *) { ++bodyOps; });
    if (trips > static_cast<uint64_t>(budget / bodyOps))
      return loop.emitOpError() << "runs " << trips << " times, and unrolling it would take the "
                                << "sequence past the limit of " << maxOps
                                << " ops; let a task's repeat_count or outermost dimension do the "
                                   "repetition";
    budget -= static_cast<int64_t>(trips) * bodyOps;

    OpBuilder builder(loop->getBlock(), std::next(loop->getIterator()));
    auto index = static_cast<uint64_t>(*getConstantIntValue(loop.getLowerBound()));
    auto step = static_cast<uint64_t>(*getConstantIntValue(loop.getStep()));
    SmallVector<Value> carried(loop.getInitArgs());
    for (uint64_t trip = 0; trip < trips; ++trip, index += step) {
      IRMapping mapping;
      mapping.map(loop.getRegionIterArgs(), carried);
      if (Value counter = loop.getInductionVar(); !counter.use_empty())
        mapping.map(
            counter,
            constant(builder.getIntegerAttr(counter.getType(), static_cast<int64_t>(index)), loop));
      for (Operation &op : loop.getBody()->without_terminator())
        builder.clone(op, mapping);
      for (auto [value, yielded] : llvm::zip(carried, loop.getYieldedValues()))
        value = mapping.lookupOrDefault(yielded);
    }
    loop->replaceAllUsesWith(carried);
    return true;
  }

  sequence::SequenceBuilder &constants;
  int64_t maxOps;
  int64_t budget;
};

/// So that a scalar argument which feeds nothing does not make its sequence dynamic.
void eraseUnusedOps(Region &body) {
  body.walk<WalkOrder::PostOrder, ReverseIterator>([](Operation *op) {
    if (!op->getNumRegions() && isOpTriviallyDead(op))
      op->erase();
  });
}

struct UnrollRuntimeSequenceLoopsPass
    : impl::UnrollRuntimeSequenceLoopsBase<UnrollRuntimeSequenceLoopsPass> {
  using Base::Base;

  void runOnOperation() override {
    sequence::SequenceBuilder builder(getOperation());
    for (auto op : getOperation().getOps<aie::RuntimeSequenceOp>()) {
      if (failed(Unroller(builder, maxOps).simplify(op.getBody().front())))
        return signalPassFailure();
      eraseUnusedOps(op.getBody());
    }
  }
};

} // namespace
} // namespace tessera
