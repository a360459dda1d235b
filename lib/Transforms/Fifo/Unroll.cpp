#include "Unroll.h"

#include "Counters.h"
#include "tessera/Dialect/Queries.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/SCF/Utils/Utils.h"
#include "mlir/Dialect/Utils/StaticValueUtils.h"
#include "mlir/IR/IRMapping.h"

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
    if (!reserve(loop, factor - 1 + (trips ? *trips % factor : 1)))
      return;
    FailureOr<UnrolledLoopInfo> unrolled = loopUnrollByFactor(loop, factor);
    if (trips && succeeded(unrolled) && unrolled->epilogueLoopOp)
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
