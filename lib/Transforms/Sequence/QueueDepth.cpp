#include "QueueDepth.h"

#include "mlir/Dialect/Utils/StaticValueUtils.h"

#include <deque>
#include <map>
#include <set>

using namespace mlir;

namespace tessera::sequence {

Endpoint endpointOf(aiex::PushQueueOp push) {
  return {TileCoord(push.getColumn(), push.getRow()),
          DmaChannel(push.getDirection(), push.getChannel())};
}

SmallVector<Operation *> pushesThatMayOverflow(aie::RuntimeSequenceOp sequence) {
  SmallVector<Operation *> pushes;
  std::map<Endpoint, std::deque<bool>> outstanding; // Whether each task issues a token.
  std::set<Endpoint> uncounted;                     // Pushed to under run-time control flow.
  sequence->walk([&](Operation *op) {
    bool alwaysRuns = op->getParentOp() == sequence;
    if (auto push = dyn_cast<aiex::PushQueueOp>(op)) {
      Endpoint endpoint = endpointOf(push);
      if (!alwaysRuns)
        uncounted.insert(endpoint);
      std::deque<bool> &tasks = outstanding[endpoint];
      if (tasks.size() >= kTaskQueueDepth || uncounted.contains(endpoint))
        pushes.push_back(op);
      tasks.push_back(push.getIssueToken());
    } else if (isa<aiex::SyncOp>(op) && alwaysRuns) {
      std::optional<SmallVector<int64_t>> at =
          getConstantIntValues(getAsOpFoldResult(op->getOperands()));
      if (!at)
        return;
      std::deque<bool> &tasks =
          outstanding[{TileCoord((*at)[0], (*at)[1]),
                       DmaChannel(static_cast<DmaDirection>((*at)[2]), (*at)[3])}];
      if (auto ended = llvm::find(tasks, true); ended != tasks.end())
        tasks.erase(tasks.begin(), std::next(ended));
    } else if (isa<aiex::LoadPdiOp>(op) && alwaysRuns) {
      outstanding.clear();
      uncounted.clear();
    }
  });
  return pushes;
}

} // namespace tessera::sequence
