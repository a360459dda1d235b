#include "IdPool.h"

#include "tessera/Dialect/Queries.h"

#include "llvm/ADT/MapVector.h"

using namespace mlir;

namespace tessera {

LogicalResult IdPool::claim(Operation *op, int id) {
  if (id < 0 || id >= std::ssize(holders))
    return emitError(op->getLoc()) << describeTile(tile) << " has no " << what << " " << id
                                   << "; it has " << holders.size() << ", from 0";
  if (Operation *holder = std::exchange(holders[id], op)) {
    InFlightDiagnostic error = emitError(op->getLoc())
                               << what << " " << id << " of " << describeTile(tile)
                               << " is used twice; change one id, or leave it out";
    error.attachNote(holder->getLoc()) << "first taken here";
    return error;
  }
  return success();
}

FailureOr<int> IdPool::takeLowest(Operation *op, std::pair<int, int> range) {
  auto [begin, end] = range;
  for (int id = begin; id < end; ++id) {
    if (!holders[id]) {
      holders[id] = op;
      return id;
    }
  }
  InFlightDiagnostic error = emitError(op->getLoc())
                             << describeTile(tile) << " is out of " << what << "s: ";
  if (end - begin == std::ssize(holders))
    error << "all " << holders.size() << " are taken";
  else
    error << "this channel can use only " << begin << " to " << end - 1 << ", and all are taken";
  error << "; use fewer, or spread them over more tiles";
  // The ops that one fifo makes share its location.
  llvm::MapVector<Location, int> counts;
  for (int id = begin; id < end; ++id)
    ++counts[holders[id]->getLoc()];
  for (auto [loc, count] : counts)
    error.attachNote(loc) << count << " taken here";
  return error;
}

} // namespace tessera
