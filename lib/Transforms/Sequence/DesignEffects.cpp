#include "DesignEffects.h"

#include "tessera/Dialect/Queries.h"
#include "tessera/Support/Error.h"

using namespace mlir;

namespace tessera::sequence {
namespace {

bool waitsForData(Operation *op) {
  auto use = dyn_cast<aie::UseLockOp>(op);
  auto lock = use ? use.getLock().getDefiningOp<aie::LockOp>() : nullptr;
  if (!lock)
    return isa<aie::GetStreamOp, aie::GetCascadeOp>(op);
  return use.getAction() == LockAction::AcquireGreaterEqual && lock.getInit().value_or(0) == 0;
}

bool passesDataOn(Operation *op) {
  auto use = dyn_cast<aie::UseLockOp>(op);
  return use ? use.isRelease() : isa<aie::PutStreamOp, aie::PutCascadeOp>(op);
}

} // namespace

RunEffects effectsOfDesign(aie::DeviceOp design) {
  const Device &device = design.getTarget();
  RunEffects effects;
  design.walk([&](aie::LockOp lock) {
    std::optional<TileCoord> tile = coordOf(lock.getTile());
    // A kernel may use a lock by its number, but none reaches a shim.
    if (tile && lock.getLockID() && !(lock->use_empty() && isShim(device.kindOf(*tile))))
      effects.locks.push_back(
          device.address(*tile, device.spec(*tile).lockValue[*lock.getLockID()]));
  });
  return effects;
}

llvm::Error checkCoresWaitForData(aie::DeviceOp design) {
  for (auto core : design.getOps<aie::CoreOp>()) {
    bool waits = false;
    bool produces = false;
    core.walk([&](Operation *op) {
      waits |= waitsForData(op);
      produces |= passesDataOn(op);
    });
    if (produces && !waits)
      return makeError("{0} produces without waiting for data, so words may be left in its stream",
                       describeTile(core.getTile()));
  }
  return llvm::Error::success();
}

} // namespace tessera::sequence
