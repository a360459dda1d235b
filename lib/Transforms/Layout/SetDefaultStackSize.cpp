#include "tessera/Dialect/Queries.h"
#include "tessera/Transforms/Layout/Passes.h"

using namespace mlir;

namespace tessera {
#define GEN_PASS_DEF_SETDEFAULTSTACKSIZE
#include "tessera/Transforms/Layout/Passes.h.inc"

namespace {

struct SetDefaultStackSizePass : impl::SetDefaultStackSizeBase<SetDefaultStackSizePass> {
  using Base::Base;

  void runOnOperation() override {
    const int limit = getOperation().getTarget().spec(TileKind::Core).memoryBytes;
    if (bytes < 1 || bytes > limit) {
      emitError(getOperation().getLoc()) << "the default stack size is " << bytes.getValue()
                                         << "; give 1 to " << limit << " bytes";
      return signalPassFailure();
    }
    for (auto core : getOperation().getOps<aie::CoreOp>())
      if (!core.getStackSize())
        core.setStackSize(bytes);
  }
};

} // namespace
} // namespace tessera
