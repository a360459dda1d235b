#include "LowerPools.h"

#include "Counters.h"
#include "RingAccesses.h"
#include "RingChannels.h"
#include "tessera/Dialect/Origin.h"
#include "tessera/Dialect/Pools.h"
#include "tessera/Dialect/RoutingOps.h"
#include "tessera/Transforms/Fifo/Passes.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/Support/FormatVariadic.h"

using namespace mlir;

namespace tessera {

#define GEN_PASS_DEF_LOWERPOOLS
#define GEN_PASS_DEF_VERIFYPOOLS
#include "tessera/Transforms/Fifo/Passes.h.inc"

namespace {

struct PoolEnd {
  Operation *op = nullptr;
  bool fills = false;
  SmallVector<int> segments;
};

struct Pool : RingParts {
  aie::ObjectFifoPoolOp op;
  SmallVector<PoolEnd> ends;

  StringAttr name() { return op.getFifoNameAttr() ? op.getFifoNameAttr() : op.getSymNameAttr(); }
  ArrayRef<Attribute> initialValues() {
    return op.getInitValuesAttr() ? op.getInitValuesAttr().getValue() : ArrayRef<Attribute>();
  }
};

using Pools = llvm::MapVector<StringAttr, Pool>;

Pools poolsOf(aie::DeviceOp device) {
  Pools pools;
  for (auto op : device.getOps<aie::ObjectFifoPoolOp>()) {
    Pool &pool = pools[op.getSymNameAttr()];
    pool.op = op;
    pool.depth = op.getDepth();
    pool.weight = op.getRepeatCount().value_or(1);
    pool.hasLocks = op.hasLocks();
    for (auto segment : op.getOps<aie::ObjectFifoSegmentOp>())
      pool.segments.push_back({segment.getOffset(), segment.getSize()});
  }
  const auto addEnd = [&](auto end) {
    Pool &pool = pools[end.getPoolAttr().getAttr()];
    pool.ends.push_back({end, end.fills(), segmentIndices(pool.op, end.getSegmentsAttr())});
  };
  llvm::for_each(device.getOps<aie::ObjectFifoCoreEndpointOp>(), addEnd);
  llvm::for_each(device.getOps<aie::ObjectFifoDmaEndpointOp>(), addEnd);
  return pools;
}

LogicalResult checkComplete(Pool &pool) {
  for (auto [index, segment] : llvm::enumerate(pool.op.getOps<aie::ObjectFifoSegmentOp>()))
    for (const bool fills : {true, false}) {
      const auto users = llvm::filter_to_vector(pool.ends, [&](const PoolEnd &end) {
        return end.fills == fills && llvm::is_contained(end.segments, static_cast<int>(index));
      });
      if (users.size() == 1 || (users.empty() && fills && !pool.initialValues().empty()))
        continue;
      InFlightDiagnostic error = emitError(segment.getLoc())
                                 << "segment @" << segment.getSymName() << " of pool @"
                                 << pool.op.getSymName() << " has " << users.size()
                                 << " endpoints that " << (fills ? "fill" : "drain")
                                 << " it; give it exactly one";
      for (const PoolEnd &end : users)
        error.attachNote(end.op->getLoc()) << "this is one";
      return error;
    }
  return success();
}

class PoolLowering {
public:
  PoolLowering(aie::DeviceOp device, Pools &pools)
      : device(device), target(device.getTarget()), symbols(device), pools(pools) {
    for (auto route : device.getOps<aie::RouteOp>()) {
      routed.insert(route.getSourceAttr());
      routed.insert_range(route.getDests());
    }
    for (auto core : device.getOps<aie::CoreOp>())
      core.walk([&](Operation *op) {
        if (const std::optional<Access> access = accessOf(op))
          accesses[symbols.lookup(access->fifo)].push_back(*access);
      });
  }

  LogicalResult check() {
    for (Pool &pool : llvm::make_second_range(pools)) {
      if (failed(checkLocksCount(pool)))
        return failure();
      for (const PoolEnd &end : pool.ends)
        if (failed(checkEnd(pool, end)))
          return failure();
    }
    return success();
  }

  void apply() {
    ChannelWriter channels(device);
    llvm::SetVector<aie::CoreOp> cores;
    for (Pool &pool : llvm::make_second_range(pools)) {
      addBuffers(pool);
      addLocks(pool);
      for (const PoolEnd &end : pool.ends) {
        if (auto dma = dyn_cast<aie::ObjectFifoDmaEndpointOp>(end.op)) {
          addChannel(pool, end, dma, channels);
        } else if (const SmallVector<Access> own = accesses.lookup(end.op); !own.empty()) {
          auto core = own.front().op->getParentOfType<aie::CoreOp>();
          lowerAccesses(core, own, {pool, end.fills, end.segments}, pool.op.getLoc(), pool.name());
          cores.insert(core);
        }
        end.op->erase();
      }
      pool.op.erase();
    }
    llvm::for_each(cores, foldCounters);
  }

private:
  LogicalResult checkLocksCount(Pool &pool) {
    const int64_t peak = int64_t{pool.depth} * pool.weight;
    const int limit = target.spec(*kindOf(pool.op.getTile())).maxLockValue;
    if (target.isAie1() || !pool.hasLocks || peak <= limit)
      return success();
    return pool.op.emitOpError() << "needs a lock that counts to " << peak
                                 << ", but a lock counts to " << limit
                                 << "; lower its depth or repeatCount";
  }

  LogicalResult checkEnd(Pool &pool, const PoolEnd &end) {
    auto dma = dyn_cast<aie::ObjectFifoDmaEndpointOp>(end.op);
    if (!dma && !end.fills && pool.weight > 1)
      return end.op->emitOpError() << "drains a pool with a repeatCount, but only a DMA sends an "
                                      "object several times; remove the count";
    if (!dma)
      return failure(accesses.contains(end.op) &&
                     failed(checkCounts(accesses[end.op], pool, !pool.initialValues().empty())));
    if (!dma.getChannelIndex() && !isRouted(dma))
      return dma.emitOpError() << "leads nowhere; name it in an aie.route, or give it the "
                                  "channelIndex of a flow";
    const int64_t needed = pool.depth * std::ssize(end.segments) * copiesAt(pool, end);
    if (const int bds = target.spec(*kindOf(dma.getTile())).bds; needed > bds)
      return dma.emitOpError() << "needs " << needed << " descriptors on "
                               << describeTile(dma.getTile()) << ", which has " << bds
                               << "; lower its pool's depth or repeatCount";
    return success();
  }

  bool isRouted(aie::ObjectFifoDmaEndpointOp dma) const {
    return routed.contains(FlatSymbolRefAttr::get(dma.getSymNameAttr()));
  }
  static int copiesAt(const Pool &pool, const PoolEnd &end) { return end.fills ? 1 : pool.weight; }

  /// Declarations go to the top, since a core that uses them may precede the pool.
  OpBuilder atTop(Value tile) {
    Operation *declaration = tile.getDefiningOp();
    declaration->moveBefore(device.getBody(), device.getBody()->begin());
    return {device.getBody(), std::next(declaration->getIterator())};
  }

  template <typename Op>
  Op existing(Attribute name) {
    auto op = symbols.lookup<Op>(cast<FlatSymbolRefAttr>(name).getAttr());
    const OpBuilder top = atTop(op.getTile());
    if (top.getInsertionPoint() != op->getIterator())
      op->moveBefore(top.getBlock(), top.getInsertionPoint());
    return op;
  }

  std::string freshName(Pool &pool, StringRef role, int index) {
    std::string name = llvm::formatv("{0}_{1}_{2}", pool.op.getSymName(), role, index);
    while (symbols.lookup(name))
      name += '_';
    return name;
  }

  void addBuffers(Pool &pool) {
    OpBuilder builder = atTop(pool.op.getTile());
    const ArrayAttr given = pool.op.getBuffersAttr();
    for (int index = 0; index < pool.depth; ++index) {
      auto buffer = given
                        ? existing<aie::BufferOp>(given[index])
                        : aie::BufferOp::create(builder, pool.op.getLoc(), pool.op.getObjectType(),
                                                pool.op.getTile(), freshName(pool, "buff", index));
      setFifoOrigin(buffer, pool.name(), FifoPart::Object);
      if (std::cmp_less(index, pool.initialValues().size()))
        buffer.setInitialValueAttr(cast<ElementsAttr>(pool.initialValues()[index]));
      pool.buffers.push_back(buffer);
    }
  }

  void addLocks(Pool &pool) {
    if (!pool.hasLocks)
      return;
    const auto add = [&](Attribute given, FifoPart part, StringRef role, int index, int initial) {
      OpBuilder builder = atTop(pool.op.getTile());
      auto lock = given ? existing<aie::LockOp>(given)
                        : aie::LockOp::create(builder, pool.op.getLoc(), pool.op.getTile(), initial,
                                              freshName(pool, role, index));
      // A lock that states its count keeps it.
      if (!lock.getInit())
        lock.setInit(initial);
      setFifoOrigin(lock, pool.name(), part);
      pool.locks.push_back(lock);
    };
    const int full = static_cast<int>(pool.initialValues().size());
    if (target.isAie1()) {
      const ArrayAttr given = pool.op.getLocksAttr();
      for (int index = 0; index < pool.depth; ++index)
        add(given ? given[index] : nullptr, FifoPart::ObjectState, "lock", index, index < full);
      return;
    }
    int index = 0;
    for (auto segment : pool.op.getOps<aie::ObjectFifoSegmentOp>()) {
      add(segment.getProduceLockAttr(), FifoPart::FreeCount, "prod_lock", index,
          (pool.depth - full) * pool.weight);
      add(segment.getConsumeLockAttr(), FifoPart::FilledCount, "cons_lock", index++,
          full * pool.weight);
    }
  }

  static BdLayoutPlan layoutOf(Pool &pool, const PoolEnd &end, int segment) {
    auto dma = cast<aie::ObjectFifoDmaEndpointOp>(end.op);
    const auto place = static_cast<int>(llvm::find(end.segments, segment) - end.segments.begin());
    BdLayoutPlan layout{pool.segments[segment].length};
    llvm::append_range(layout.dimensions, patternOf(dma, place));
    llvm::append_range(layout.padding,
                       dma.getPadDimensions().value_or(ArrayRef<aie::BdPadLayoutAttr>()));
    if (!layout.dimensions.empty())
      layout.length = 1;
    for (auto [index, dimension] : llvm::enumerate(layout.dimensions)) {
      int64_t size = dimension.getSize();
      if (index < layout.padding.size())
        size +=
            layout.padding[index].getConstPadBefore() + layout.padding[index].getConstPadAfter();
      layout.length =
          std::min<int64_t>(layout.length * std::min<int64_t>(size, INT32_MAX), INT32_MAX);
    }
    return layout;
  }

  void addChannel(Pool &pool, const PoolEnd &end, aie::ObjectFifoDmaEndpointOp dma,
                  ChannelWriter &channels) {
    FlatSymbolRefAttr endpoint;
    if (isRouted(dma)) {
      OpBuilder builder(dma);
      endpoint = FlatSymbolRefAttr::get(
          aie::RouteEndpointOp::create(builder, dma.getLoc(), dma.getSymName(), dma.getTile(),
                                       Bundle::DMA, dma.getChannelIndexAttr(), pool.name()));
    }
    channels.add({.user = {pool, end.fills, end.segments},
                  .loc = dma.getLoc(),
                  .tile = dma.getTile(),
                  .fifo = pool.name(),
                  .number = endpoint ? 0 : *dma.getChannelIndex(),
                  .endpoint = endpoint,
                  .copies = copiesAt(pool, end),
                  .passes = dma.getIterCount(),
                  .padValue = dma.getPadValue(),
                  .packet = dma.getPacketAttr(),
                  .layoutOf = [&](int, int segment) { return layoutOf(pool, end, segment); }});
  }

  aie::DeviceOp device;
  const Device &target;
  SymbolTable symbols;
  Pools &pools;
  DenseSet<Attribute> routed;
  DenseMap<Operation *, SmallVector<Access>> accesses; ///< By what they name.
};

LogicalResult checkAllComplete(Pools &pools) {
  return success(llvm::all_of(llvm::make_second_range(pools),
                              [](Pool &pool) { return succeeded(checkComplete(pool)); }));
}

struct LowerPoolsPass : impl::LowerPoolsBase<LowerPoolsPass> {
  using Base::Base;

  void runOnOperation() override {
    if (failed(lowerPools(getOperation(), skipVerify)))
      signalPassFailure();
  }
};

struct VerifyPoolsPass : impl::VerifyPoolsBase<VerifyPoolsPass> {
  void runOnOperation() override {
    if (Pools pools = poolsOf(getOperation()); failed(checkAllComplete(pools)))
      signalPassFailure();
    markAllAnalysesPreserved();
  }
};

} // namespace

LogicalResult lowerPools(aie::DeviceOp device, bool mayBeIncomplete) {
  Pools pools = poolsOf(device);
  if (pools.empty())
    return success();
  PoolLowering lowering(device, pools);
  if ((!mayBeIncomplete && failed(checkAllComplete(pools))) || failed(lowering.check()))
    return failure();
  lowering.apply();
  return success();
}

} // namespace tessera
