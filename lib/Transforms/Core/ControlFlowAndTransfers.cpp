// MLIR's own lowerings, applied to just the part of a design that they should touch.
#include "tessera/Transforms/Core/Passes.h"

#include "mlir/Conversion/SCFToControlFlow/SCFToControlFlow.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/ControlFlow/IR/ControlFlow.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"
#include "mlir/Dialect/Vector/Transforms/LoweringPatterns.h"
#include "mlir/Transforms/DialectConversion.h"
#include "mlir/Transforms/WalkPatternRewriteDriver.h"

using namespace mlir;

namespace tessera {
#define GEN_PASS_DEF_SCFTOCONTROLFLOW
#define GEN_PASS_DEF_VECTORTRANSFERLOWERING
#include "tessera/Transforms/Core/Passes.h.inc"

namespace {

struct ScfToControlFlow : impl::ScfToControlFlowBase<ScfToControlFlow> {
  void runOnOperation() override {
    if (!getContext().getLoadedDialect<scf::SCFDialect>())
      return;
    RewritePatternSet patterns(&getContext());
    populateSCFToControlFlowConversionPatterns(patterns);
    ConversionTarget target(getContext());
    target.addIllegalDialect<scf::SCFDialect>();
    target.addLegalOp<aie::RuntimeSequenceOp, scf::YieldOp, scf::ConditionOp>();
    target.markOpRecursivelyLegal<aie::RuntimeSequenceOp>();
    target.markUnknownOpDynamicallyLegal([](Operation *) { return true; });
    if (failed(applyPartialConversion(getOperation(), target, std::move(patterns))))
      signalPassFailure();
  }
};

struct VectorTransferLowering : impl::VectorTransferLoweringBase<VectorTransferLowering> {
  using VectorTransferLoweringBase::VectorTransferLoweringBase;

  void runOnOperation() override {
    if (!getContext().getLoadedDialect<vector::VectorDialect>())
      return;
    RewritePatternSet patterns(&getContext());
    vector::populateVectorTransferLoweringPatterns(
        patterns, maxTransferRank < 0 ? std::nullopt : std::optional<unsigned>(maxTransferRank));
    walkAndApplyPatterns(getOperation(), std::move(patterns));
  }
};

} // namespace
} // namespace tessera
