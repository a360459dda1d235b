#include "Unroll.h"

#include "Counters.h"
#include "tessera/Dialect/Queries.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/SCF/Utils/Utils.h"
#include "mlir/Dialect/Utils/StaticValueUtils.h"
#include "mlir/IR/IRMapping.h"
#include "mlir/IR/ImplicitLocOpBuilder.h"

using namespace mlir;

namespace tessera {

#define GEN_PASS_DEF_UNROLLFIFOLOOPS
#include "tessera/Transforms/Fifo/Passes.h.inc"

namespace {

/// A guess, on the safe side, of what one op takes in program memory.
constexpr int kBytesPerOp = 8;

uint64_t countOps(Operation *root) {
  uint64_t count = 0;
  root->walk([&](Operation *op) { count += op->hasTrait<OpTrait::ConstantLike>() ? 0 : 1; });
  return count;
}

std::optional<uint64_t> tripCount(scf::ForOp loop) {
  if (std::optional<APInt> trips = loop.getStaticTripCount())
    return trips->getLimitedValue();
  return std::nullopt;
}

bool acquiresVaryingAmount(scf::ForOp loop) {
  return llvm::any_of(loop.getOps<aie::UseLockOp>(),
                      [](aie::UseLockOp use) { return !getConstantIntValue(use.getValue()); });
}

/// Whether MLIR's unroller is right for the loop. It takes the distance between the bounds to be
/// positive, and multiplies the step without regard to the counter's width.
bool hasPlainBounds(scf::ForOp loop, uint64_t factor) {
  std::optional<int64_t> lower = getConstantIntValue(loop.getLowerBound());
  std::optional<int64_t> upper = getConstantIntValue(loop.getUpperBound());
  std::optional<int64_t> step = getConstantIntValue(loop.getStep());
  if (!(lower >= 0 && upper > lower && step > 0) || loop.getUnsignedCmp() ||
      *step > INT32_MAX / static_cast<int64_t>(factor))
    return false;
  Type counter = loop.getInductionVar().getType();
  return counter.isIndex() ||
         llvm::isUIntN(counter.getIntOrFloatBitWidth() - 1, *upper + *step * factor);
}

/// Unrolls a loop with any bounds, as a loop over whole rounds and a loop over the passes left.
/// Both count from 0, so that neither bound can overflow.
void unrollByCounting(scf::ForOp loop, int64_t factor) {
  ImplicitLocOpBuilder builder(loop.getLoc(), loop);
  Value lower = loop.getLowerBound();
  auto constant = [&](int64_t value) -> Value {
    return arith::ConstantOp::create(builder, builder.getIntegerAttr(lower.getType(), value));
  };
  Value zero = constant(0);
  Value one = constant(1);
  Value passesPerRound = constant(factor);
  Value runs = builder.createOrFold<arith::CmpIOp>(
      loop.getUnsignedCmp() ? arith::CmpIPredicate::ult : arith::CmpIPredicate::slt, lower,
      loop.getUpperBound());
  Value span = builder.createOrFold<arith::SubIOp>(
      builder.createOrFold<arith::SubIOp>(loop.getUpperBound(), lower), one);
  Value trips = builder.createOrFold<arith::SelectOp>(
      runs,
      builder.createOrFold<arith::AddIOp>(
          builder.createOrFold<arith::DivUIOp>(span, loop.getStep()), one),
      zero);

  // The first value that the loops carry is the original counter.
  SmallVector<Value> carried{lower};
  llvm::append_range(carried, loop.getInitArgs());
  auto addLoop = [&](Value count, int64_t copies) {
    auto fill = [&](OpBuilder &inside, Location loc, Value, ValueRange arguments) {
      SmallVector<Value> values(arguments);
      for (int64_t copy = 0; copy < copies; ++copy) {
        IRMapping mapping;
        mapping.map(loop.getBody()->getArguments(), values);
        for (Operation &op : loop.getBody()->without_terminator())
          inside.clone(op, mapping);
        values.front() = arith::AddIOp::create(inside, loc, values.front(), loop.getStep());
        for (auto [value, next] : llvm::zip(llvm::drop_begin(values), loop.getYieldedValues()))
          value = mapping.lookupOrDefault(next);
      }
      scf::YieldOp::create(inside, loc, values);
    };
    if (!isZeroInteger(count))
      carried = scf::ForOp::create(builder, zero, count, one, carried, fill).getResults();
  };
  addLoop(builder.createOrFold<arith::DivUIOp>(trips, passesPerRound), factor);
  addLoop(builder.createOrFold<arith::RemUIOp>(trips, passesPerRound), 1);
  loop.replaceAllUsesWith(ArrayRef(carried).drop_front());
  loop.erase();
}

/// Rewrites the loops of one core, innermost first, for as long as the result would fit.
class CoreUnroller {
public:
  explicit CoreUnroller(aie::CoreOp core)
      : core(core), opLimit(deviceOf(core).spec(TileKind::Core).programBytes / kBytesPerOp),
        opCount(countOps(core)) {}

  void peel() {
    core.walk([&](scf::ForOp loop) {
      if (tripCount(loop) > 1U && acquiresVaryingAmount(loop) && reserve(loop, 1))
        peelFirstPass(loop);
    });
  }

  void unroll() {
    core.walk([&](scf::ForOp loop) {
      auto hint = dyn_cast_or_null<IntegerAttr>(loop->removeAttr(kUnrollHint));
      if (hint && hint.getValue().sgt(1))
        unroll(loop, hint.getValue().getLimitedValue(opLimit));
    });
  }

private:
  bool reserve(scf::ForOp loop, uint64_t copies) {
    uint64_t grown = opCount + copies * countOps(loop);
    if (grown > opLimit)
      return false;
    opCount = grown;
    return true;
  }

  static void peelFirstPass(scf::ForOp loop) {
    OpBuilder builder(loop);
    IRMapping mapping;
    mapping.map(loop.getInductionVar(), loop.getLowerBound());
    mapping.map(loop.getRegionIterArgs(), loop.getInitArgs());
    for (Operation &op : loop.getBody()->without_terminator())
      builder.clone(op, mapping);
    loop.getInitArgsMutable().assign(llvm::map_to_vector(
        loop.getYieldedValues(), [&](Value value) { return mapping.lookupOrDefault(value); }));
    loop.setLowerBound(
        builder.createOrFold<arith::AddIOp>(loop.getLoc(), loop.getLowerBound(), loop.getStep()));
  }

  void unroll(scf::ForOp loop, uint64_t factor) {
    std::optional<uint64_t> trips = tripCount(loop);
    if (trips == 0U)
      return;
    factor = std::min(factor, trips.value_or(factor));
    Type counter = loop.getInductionVar().getType();
    if (!counter.isIndex() && !llvm::isIntN(counter.getIntOrFloatBitWidth(), factor))
      return;
    if (!reserve(loop, factor - 1 + (trips ? *trips % factor : 1)))
      return;
    if (!hasPlainBounds(loop, factor)) {
      if (factor > 1)
        unrollByCounting(loop, factor);
      return;
    }
    FailureOr<UnrolledLoopInfo> unrolled = loopUnrollByFactor(loop, factor);
    if (succeeded(unrolled) && unrolled->epilogueLoopOp)
      (void)loopUnrollFull(*unrolled->epilogueLoopOp);
  }

  aie::CoreOp core;
  uint64_t opLimit;
  uint64_t opCount;
};

struct UnrollFifoLoopsPass : impl::UnrollFifoLoopsBase<UnrollFifoLoopsPass> {
  using Base::Base;
  void runOnOperation() override { unrollFifoLoops(getOperation(), defaultDynamic, peeling); }
};

} // namespace

void unrollFifoLoops(aie::DeviceOp device, bool defaultDynamic, Peeling peeling) {
  for (aie::CoreOp core : device.getOps<aie::CoreOp>()) {
    bool dynamic = core.getDynamicObjfifoLowering().value_or(defaultDynamic);
    if (peeling == Peeling::Always || (peeling == Peeling::Auto && !dynamic)) {
      CoreUnroller(core).peel();
      foldCounters(core);
    }
    if (dynamic) {
      core.walk([](scf::ForOp loop) { loop->removeAttr(kUnrollHint); });
    } else {
      CoreUnroller(core).unroll();
      foldCounters(core);
    }
  }
}

} // namespace tessera
