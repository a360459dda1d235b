#include "tessera/Analysis/DeviceSequences.h"

#include "tessera/Dialect/SequenceOps.h"

using namespace mlir;

namespace tessera {
namespace {

void addSteps(SequenceSteps &steps, Region &body, aie::DeviceOp device) {
  for (Operation &op : body.getOps()) {
    if (auto run = dyn_cast<aiex::RunOp>(op)) {
      if (auto callee =
              device.lookupSymbol<aie::RuntimeSequenceOp>(run.getRuntimeSequenceSymbolAttr()))
        addSteps(steps, callee.getBody(), device);
    } else if (!isa<aiex::ConfigureOp>(op)) {
      steps.push_back(&op);
    }
  }
}

} // namespace

SmallVector<SequenceSteps> sequencesOn(aie::DeviceOp device) {
  SmallVector<SequenceSteps> found;
  for (auto holder : device->getBlock()->getOps<aie::DeviceOp>())
    for (auto sequence : holder.getOps<aie::RuntimeSequenceOp>()) {
      if (holder == device)
        addSteps(found.emplace_back(), sequence.getBody(), device);
      sequence.walk([&](aiex::ConfigureOp configure) {
        if (configure.getSymbol() == device.getSymName())
          addSteps(found.emplace_back(), configure.getBody(), device);
      });
    }
  return found;
}

} // namespace tessera
