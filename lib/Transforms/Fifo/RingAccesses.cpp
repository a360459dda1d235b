#include "RingAccesses.h"

#include "Counters.h"
#include "Unroll.h"
#include "tessera/Dialect/FifoUse.h"
#include "tessera/Dialect/Warnings.h"
#include "tessera/Support/WarningNames.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/IR/ImplicitLocOpBuilder.h"
#include "llvm/ADT/MapVector.h"

#include <numeric>

using namespace mlir;

namespace tessera {
namespace {

/// A loop that gives up more than it takes on every pass soon holds less than nothing.
LogicalResult checkLoopBalance(ArrayRef<Access> accesses) {
  struct Balance {
    int64_t acquired = 0;
    int64_t released = 0;
    bool hasInnerLoop = false;
    const Access *release = nullptr;
  };
  llvm::MapVector<Operation *, Balance> loops;
  for (const Access &access : accesses) {
    auto loop = access.op->getParentOfType<scf::ForOp>();
    if (!loop)
      continue;
    if (!access.isRelease()) {
      loops[loop].acquired += access.count;
    } else if (access.op->getParentOp() == loop) {
      loops[loop].released += access.count;
      loops[loop].release = &access;
    }
    while ((loop = loop->getParentOfType<scf::ForOp>()))
      loops[loop].hasInnerLoop = true;
  }
  for (auto &[loop, balance] : loops)
    if (!balance.hasInnerLoop && balance.released > balance.acquired) {
      auto error = balance.release->op->emitOpError()
                   << "makes its loop release " << balance.released << " objects of @"
                   << balance.release->fifo.getValue() << " on each pass, which acquires only "
                   << balance.acquired << "; acquire each object that the loop releases";
      error.attachNote(loop->getLoc()) << "in this loop";
      return error;
    }
  return success();
}

/// An acquire of what is held already takes nothing, so the loop would see one object for ever.
void warnIfNeverReleased(ArrayRef<Access> accesses) {
  if (llvm::any_of(accesses, std::mem_fn(&Access::isRelease)))
    return;
  for (const Access &access : accesses) {
    auto loop = access.op->getParentOfType<scf::ForOp>();
    if (const std::optional<APInt> trips = loop ? loop.getStaticTripCount() : std::nullopt;
        !loop || (trips && trips->ule(1)))
      continue;
    warnAt(access.op->getLoc(), Warning::NeverReleased)
        << "the core acquires `" << access.fifo.getValue()
        << "` in a loop but never releases it, so every pass gets the same object; add an "
           "aie.objectfifo.release, or acquire it before the loop";
    return;
  }
}

/// Tags each loop with the passes after which this ring, too, is back where it started.
void hintUnrolling(ArrayRef<Access> accesses, int depth) {
  // How far one pass of each loop moves the ring; nothing if that varies.
  llvm::MapVector<Operation *, std::optional<uint64_t>> advances;
  for (const Access &access : accesses) {
    if (!access.isRelease())
      continue;
    std::optional<uint64_t> advance = access.count % depth;
    for (Operation *parent = access.op->getParentOp(); !isa<aie::CoreOp>(parent);
         parent = parent->getParentOp()) {
      std::optional<APInt> trips;
      if (auto loop = dyn_cast<scf::ForOp>(parent)) {
        std::optional<uint64_t> &total = advances.try_emplace(loop, 0).first->second;
        total = total && advance ? std::optional(*total + *advance) : std::nullopt;
        trips = loop.getStaticTripCount();
      }
      advance =
          advance && trips ? std::optional(*advance * trips->urem(depth) % depth) : std::nullopt;
    }
  }
  for (auto [loop, advance] : advances) {
    auto before = loop->getAttrOfType<IntegerAttr>(kUnrollHint);
    int64_t passes = depth / std::gcd<int64_t>(advance.value_or(0), depth);
    // Saturates far beyond what any core has room for.
    int64_t hint = std::min<int64_t>(std::lcm(before ? before.getInt() : 1, passes), INT32_MAX);
    if (hint > 1)
      loop->setAttr(kUnrollHint, Builder(loop).getI64IntegerAttr(hint));
  }
}

/// Lowers what one core does at one end of a ring.
class EndLowering {
public:
  EndLowering(aie::CoreOp core, const RingUser &user, Location loc)
      : builder(loc, core), ring(user.ring), segments(user.segments), fills(user.fills),
        isAie1(deviceOf(core).isAie1()), held(createCounter(core, builder.getLoc())),
        oldest(createCounter(core, builder.getLoc())) {}

  void lower(const Access &access) {
    builder.setInsertionPoint(access.op);
    builder.setLoc(access.op->getLoc());
    if (access.isRelease())
      release(access.count);
    else
      acquire(cast<aie::ObjectFifoAcquireOp>(access.op));
    access.op->erase();
  }

  /// Tells a run which locks hand this end its objects.
  void record(aie::CoreOp core, StringAttr fifo) const {
    if (!ring.hasLocks || isAie1 || segments.size() < ring.segments.size())
      return;
    FifoUse use{fifo, ring.fullLock(0).getDefiningOp<aie::LockOp>(),
                ring.emptyLock(0).getDefiningOp<aie::LockOp>(), weight()};
    if (fills)
      std::swap(use.acquired, use.released);
    for (Value buffer : ring.buffers)
      use.buffers.push_back(buffer.getDefiningOp<aie::BufferOp>());
    addFifoUse(core, std::move(use));
  }

private:
  Value constant(int64_t value) { return createI32(builder, builder.getLoc(), value); }
  Value read(Value counter) { return memref::LoadOp::create(builder, counter); }
  void write(Value counter, Value value) { memref::StoreOp::create(builder, value, counter); }
  Value compare(arith::CmpIPredicate predicate, Value value, int64_t bound) {
    return arith::CmpIOp::create(builder, predicate, value, constant(bound));
  }
  /// A core that fills a repeated fifo takes and gives each object once per send.
  int weight() const { return fills ? ring.weight : 1; }

  void acquire(aie::ObjectFifoAcquireOp op) {
    Value position = read(oldest);
    if (ring.hasLocks) {
      Value before = read(held);
      Value after = arith::MaxSIOp::create(builder, before, constant(op.getSize()));
      if (isAie1) {
        for (int object = 0; object < op.getSize(); ++object)
          acquireUnlessHeld(position, object, before);
      } else {
        Value amount = arith::SubIOp::create(builder, after, before);
        if (weight() > 1)
          amount = arith::MulIOp::create(builder, amount, constant(weight()));
        for (int segment : segments)
          aie::UseLockOp::create(builder, fills ? ring.emptyLock(segment) : ring.fullLock(segment),
                                 LockAction::AcquireGreaterEqual, amount);
      }
      write(held, after);
    }
    for (Operation *user : llvm::make_early_inc_range(op->getUsers())) {
      auto access = cast<aie::ObjectFifoSubviewAccessOp>(user);
      access.replaceAllUsesWith(partOf(bufferAt(position, access.getIndex()), access.getType()));
      access.erase();
    }
  }

  void release(int count) {
    Value position = read(oldest);
    if (ring.hasLocks) {
      if (isAie1)
        for (int object = 0; object < count; ++object)
          useLockAt(position, object, LockAction::Release, fills);
      else
        for (int segment : segments)
          aie::UseLockOp::create(builder, fills ? ring.fullLock(segment) : ring.emptyLock(segment),
                                 LockAction::Release, count * weight());
      write(held, arith::SubIOp::create(builder, read(held), constant(count)));
    }
    int step = count % ring.depth;
    if (step == 0)
      return;
    // A compare and a select, since the cores have no divider.
    Value wraps = compare(arith::CmpIPredicate::sge, position, ring.depth - step);
    Value move =
        arith::SelectOp::create(builder, wraps, constant(step - ring.depth), constant(step));
    write(oldest, arith::AddIOp::create(builder, position, move));
  }

  /// The buffer that lies `object` places after the one at `position`.
  Value bufferAt(Value position, int object) {
    Value chosen = ring.buffers[object % ring.depth];
    for (int start = 1; start < ring.depth; ++start)
      chosen = arith::SelectOp::create(builder, compare(arith::CmpIPredicate::eq, position, start),
                                       ring.buffers[(start + object) % ring.depth], chosen);
    return chosen;
  }

  /// The core's own segments of a buffer.
  Value partOf(Value buffer, MemRefType type) {
    if (buffer.getType() == type)
      return buffer;
    if (segments.size() == ring.segments.size())
      return memref::CastOp::create(builder, type, buffer);
    return memref::ReinterpretCastOp::create(builder, type, buffer,
                                             ring.segments[segments.front()].offset,
                                             type.getShape(), ArrayRef<int64_t>{1});
  }

  // AIE1 has a binary lock per buffer.

  void acquireUnlessHeld(Value position, int object, Value heldCount) {
    auto guard = scf::IfOp::create(builder, compare(arith::CmpIPredicate::sle, heldCount, object));
    OpBuilder::InsertionGuard restore(builder);
    builder.setInsertionPoint(guard.thenYield());
    useLockAt(position, object, LockAction::Acquire, !fills);
  }

  void useLockAt(Value position, int object, LockAction action, int value) {
    for (int start = 0; start < ring.depth; ++start) {
      auto chosen = scf::IfOp::create(builder, compare(arith::CmpIPredicate::eq, position, start));
      OpBuilder inside(chosen.thenYield());
      aie::UseLockOp::create(inside, builder.getLoc(), ring.locks[(start + object) % ring.depth],
                             action, value);
    }
  }

  ImplicitLocOpBuilder builder;
  const RingParts &ring;
  ArrayRef<int> segments;
  bool fills;
  bool isAie1;
  Value held;   ///< How many objects the core holds.
  Value oldest; ///< The index of the buffer that it will release next.
};

} // namespace

std::optional<Access> accessOf(Operation *op) {
  auto describe = [&](auto access) {
    return Access{op, access.getObjFifoNameAttr().getAttr(), access.getPort(), access.getSize()};
  };
  if (auto acquire = dyn_cast<aie::ObjectFifoAcquireOp>(op))
    return describe(acquire);
  if (auto release = dyn_cast<aie::ObjectFifoReleaseOp>(op))
    return describe(release);
  return std::nullopt;
}

LogicalResult checkCounts(ArrayRef<Access> accesses, const RingParts &ring, bool startsFull) {
  for (const Access &access : accesses)
    if (access.count > ring.depth)
      return errorOn(access) << " for " << access.count << " objects at once, but this end has "
                             << ring.depth << " buffers; raise the fifo's depth";
  if (deviceOf(accesses.front().op).isAie1() &&
      llvm::all_of(accesses, std::mem_fn(&Access::isRelease)))
    return errorOn(accesses.front()) << ", which this core never acquires";
  if (ring.hasLocks && !startsFull)
    warnIfNeverReleased(accesses);
  return checkLoopBalance(accesses);
}

InFlightDiagnostic errorOn(const Access &access) {
  return access.op->emitOpError() << "uses @" << access.fifo.getValue();
}

void lowerAccesses(aie::CoreOp core, ArrayRef<Access> accesses, const RingUser &user, Location loc,
                   StringAttr name) {
  hintUnrolling(accesses, user.ring.depth);
  EndLowering lowering(core, user, loc);
  lowering.record(core, name);
  for (const Access &access : accesses)
    lowering.lower(access);
}

} // namespace tessera
