#include "IdPool.h"
#include "tessera/Dialect/TileUses.h"
#include "tessera/Transforms/Layout/Passes.h"

#include <map>

using namespace mlir;

namespace tessera {
#define GEN_PASS_DEF_ASSIGNLOCKIDS
#include "tessera/Transforms/Layout/Passes.h.inc"

namespace {

LogicalResult assignLockIds(aie::DeviceOp device) {
  SmallVector<aie::LockOp> locks;
  device.walk([&](aie::LockOp lock) { locks.push_back(lock); });

  std::map<TileCoord, IdPool> pools;
  SmallVector<std::pair<aie::LockOp, TileCoord>> unnumbered;
  for (aie::LockOp lock : locks) {
    FailureOr<TileCoord> tile = placedCoordOf(lock, lock.getTile());
    if (failed(tile))
      return failure();
    int count = device.getTarget().spec(*tile).locks;
    IdPool &pool = pools.try_emplace(*tile, "lock", lock.getTile(), count).first->second;
    if (!lock.getLockID())
      unnumbered.emplace_back(lock, *tile);
    else if (failed(pool.claim(lock, *lock.getLockID())))
      return failure();
  }
  for (auto [lock, tile] : unnumbered) {
    FailureOr<int> id = pools.at(tile).takeLowest(lock, {0, device.getTarget().spec(tile).locks});
    if (failed(id))
      return failure();
    lock.setLockID(id);
  }
  return success();
}

struct AssignLockIdsPass : impl::AssignLockIdsBase<AssignLockIdsPass> {
  void runOnOperation() override {
    if (failed(assignLockIds(getOperation())))
      signalPassFailure();
  }
};

} // namespace
} // namespace tessera
