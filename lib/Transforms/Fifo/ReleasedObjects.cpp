#include "ReleasedObjects.h"

#include "tessera/Dialect/Reached.h"
#include "tessera/Dialect/UserNames.h"

#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Interfaces/ViewLikeInterface.h"

using namespace mlir;

namespace tessera {
namespace {

/// The ops that touch a memref's elements or hand it to a kernel, also through views.
void collectTouches(Value memref, SmallVectorImpl<Operation *> &touches) {
  for (Operation *user : memref.getUsers()) {
    if (isa<ViewLikeOpInterface>(user) && user->getNumResults() > 0)
      collectTouches(user->getResult(0), touches);
    else if (user->getNumRegions() == 0 && !isMemoryEffectFree(user))
      touches.push_back(user);
  }
}

/// A function of the design may leave its argument alone.
bool callsBody(Operation *op) {
  auto call = dyn_cast<func::CallOp>(op);
  auto callee =
      call ? SymbolTable::lookupNearestSymbolFrom<func::FuncOp>(op, call.getCalleeAttr()) : nullptr;
  return callee ? !callee.isExternal() : isa<CallOpInterface>(op);
}

/// The release that gave up an object of the acquire `accesses.front()`, if no later acquire can
/// have brought its buffer back before `touch`. The core never holds more than `most`.
Operation *findRelease(ArrayRef<Operation *> accesses, int64_t object, int64_t most, int64_t depth,
                       Operation *touch) {
  Block *block = accesses.front()->getBlock();
  Operation *end = block->findAncestorOpInBlock(*touch);
  Operation *culprit = nullptr;
  int64_t held = most;
  for (Operation *access : end ? accesses.drop_front() : ArrayRef<Operation *>()) {
    Operation *holder = block->findAncestorOpInBlock(*access);
    if (!holder || end->isBeforeInBlock(holder))
      break;
    if (holder != access)
      return nullptr;
    if (auto release = dyn_cast<aie::ObjectFifoReleaseOp>(access)) {
      const int64_t count = release.getSize();
      culprit = object < count ? access : culprit;
      object = llvm::mod(object - count, depth);
      held -= count;
    } else {
      held = std::max<int64_t>(held, cast<aie::ObjectFifoAcquireOp>(access).getSize());
    }
  }
  return object >= held ? culprit : nullptr;
}

} // namespace

LogicalResult checkReleasedObjects(const FifoEnd &end, const Ring &ring,
                                   ArrayRef<Operation *> accesses) {
  // A core at both ends may hold the buffer at the other one.
  const auto isHere = [&](const FifoEnd *other) {
    return coordOf(other->tile) == coordOf(end.tile);
  };
  if (!ring.hasLocks || llvm::count_if(ring.users, isHere) > 1)
    return success();
  for (auto [position, access] : llvm::enumerate(accesses))
    for (Operation *user : access->getUsers()) {
      auto object = cast<aie::ObjectFifoSubviewAccessOp>(user);
      SmallVector<Operation *> touches;
      collectTouches(object->getResult(0), touches);
      for (Operation *touch : llvm::reverse(touches)) {
        Operation *release = findRelease(accesses.drop_front(position), object.getIndex(),
                                         end.largestAcquire, ring.depth, touch);
        if (!release || callsBody(touch) || !isAlwaysReached(touch))
          continue;
        InFlightDiagnostic error = emitError(touch->getLoc());
        error << describeCore(touch) << " uses an object of fifo `" << end.op().getSymName()
              << "` that it does not hold; use an object only after its acquire and before its "
                 "release";
        error.attachNote(release->getLoc()) << "the object is released here";
        return error;
      }
    }
  return success();
}

} // namespace tessera
