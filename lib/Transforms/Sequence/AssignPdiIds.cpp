#include "tessera/Dialect/NpuOps.h"
#include "tessera/Transforms/Sequence/Passes.h"

using namespace mlir;

namespace tessera {
#define GEN_PASS_DEF_ASSIGNPDIIDS
#include "tessera/Dialect/NpuOps.h"
#include "tessera/Transforms/Sequence/Passes.h.inc"

namespace {

struct AssignPdiIdsPass : impl::AssignPdiIdsBase<AssignPdiIdsPass> {
  void runOnOperation() override {
    llvm::StringMap<int> numbers;
    for (auto [index, device] : llvm::enumerate(getOperation().getOps<aie::DeviceOp>()))
      numbers[device.getSymName()] = static_cast<int>(index) + 1;
    for (auto device : getOperation().getOps<aie::DeviceOp>())
      for (auto sequence : device.getOps<aie::RuntimeSequenceOp>())
        sequence->walk([&](aiex::LoadPdiOp load) {
          if (int number = load.getDeviceRef() ? numbers.lookup(*load.getDeviceRef()) : 0)
            load.setId(number);
        });
  }
};

} // namespace
} // namespace tessera
