// Finds the end of a fifo that each acquire and release means.
#include "Counters.h"
#include "FifoPlan.h"
#include "ReleasedObjects.h"
#include "RingAccesses.h"

using namespace mlir;

namespace tessera {
namespace {

using AccessesByEnd = llvm::MapVector<const FifoEnd *, SmallVector<Access>>;

AccessesByEnd accessesIn(aie::CoreOp core, const FifoPlan &plan) {
  AccessesByEnd accesses;
  core.walk([&](Operation *op) {
    if (std::optional<Access> access = accessOf(op))
      accesses[plan.graph->endAt(access->fifo, access->port, core.getTile())].push_back(*access);
  });
  return accesses;
}

LogicalResult checkAccesses(const FifoEnd *end, ArrayRef<Access> accesses, const FifoPlan &plan) {
  const Access &first = accesses.front();
  if (!end)
    return errorOn(first) << ", which has no such end on this core's tile";
  if (end->isStream())
    return errorOn(first) << ", which is a stream here and has no objects; use the stream itself";
  if (end->link)
    return errorOn(first) << ", which is linked on this tile, so its objects belong to the DMA; "
                             "remove the link, or use the fifo from another core";
  const Ring &ring = *plan.ringOf.lookup(end);
  return failure(failed(checkCounts(accesses, ring, end->op().getInitValues().has_value())) ||
                 failed(checkReleasedObjects(
                     *end, ring, llvm::map_to_vector(accesses, std::mem_fn(&Access::op)))));
}

} // namespace

LogicalResult checkCoreAccesses(const FifoPlan &plan) {
  for (auto core : aie::DeviceOp(plan.device).getOps<aie::CoreOp>())
    for (auto &[end, accesses] : accessesIn(core, plan))
      if (failed(checkAccesses(end, accesses, plan)))
        return failure();
  return success();
}

void lowerCoreAccesses(const FifoPlan &plan) {
  for (auto core : aie::DeviceOp(plan.device).getOps<aie::CoreOp>()) {
    for (auto &[end, accesses] : accessesIn(core, plan))
      lowerAccesses(core, accesses, {*plan.ringOf.lookup(end), end->isProducer()},
                    end->op().getLoc(), accesses.front().fifo);
    foldCounters(core);
  }
}

} // namespace tessera
