#include "FlowOps.h"
#include "tessera/Analysis/SwitchOps.h"
#include "tessera/Solvers/Route/Check.h"
#include "tessera/Transforms/Route/Passes.h"

using namespace mlir;

namespace tessera {

#define GEN_PASS_DEF_FINDFLOWS
#include "tessera/Transforms/Route/Passes.h.inc"

namespace {

struct FindFlows : impl::FindFlowsBase<FindFlows> {
  void runOnOperation() override {
    aie::DeviceOp device = getOperation();
    FailureOr<SwitchOps> switches = SwitchOps::read(device);
    if (failed(switches))
      return signalPassFailure();
    auto flows = routing::recoverFlows(device.getTarget(), switches->settings);
    if (!flows) {
      emitError(device.getLoc()) << "cannot follow the switch settings: "
                                 << llvm::toString(flows.takeError());
      return signalPassFailure();
    }
    FlowWriter writer(device);
    for (const routing::Flow &flow : *flows)
      writer.add(flow, switches->switchboxes.at(flow.sources.front().tile).getLoc());
  }
};

} // namespace
} // namespace tessera
