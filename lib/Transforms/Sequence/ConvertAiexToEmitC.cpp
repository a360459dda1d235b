
#include "tessera/Targets/Sequence/SequenceCpp.h"
#include "tessera/Transforms/Sequence/Passes.h"

#include "mlir/Dialect/EmitC/IR/EmitC.h"

using namespace mlir;

namespace tessera {
#define GEN_PASS_DEF_CONVERTAIEXTOEMITC
#include "tessera/Transforms/Sequence/Passes.h.inc"

namespace {

struct ConvertAiexToEmitCPass : impl::ConvertAiexToEmitCBase<ConvertAiexToEmitCPass> {
  void getDependentDialects(DialectRegistry &registry) const override {
    registry.insert<emitc::EmitCDialect>();
  }

  void runOnOperation() override {
    ModuleOp module = getOperation();
    SmallVector<aie::RuntimeSequenceOp> sequences;
    for (auto device : module.getOps<aie::DeviceOp>())
      llvm::append_range(sequences, device.getOps<aie::RuntimeSequenceOp>());
    if (sequences.empty())
      return;
    OwningOpRef<ModuleOp> generators = buildGenerators(module.getLoc(), sequences);
    if (!generators)
      return signalPassFailure();
    module.getBodyRegion().takeBody(generators->getBodyRegion());
  }
};

} // namespace
} // namespace tessera
