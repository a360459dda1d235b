#include "ToLlvm.h"

#include "MemRefs.h"
#include "Packing.h"
#include "tessera/Dialect/Attributes.h"

#include "mlir/Conversion/AffineToStandard/AffineToStandard.h"
#include "mlir/Conversion/ArithToLLVM/ArithToLLVM.h"
#include "mlir/Conversion/ControlFlowToLLVM/ControlFlowToLLVM.h"
#include "mlir/Conversion/FuncToLLVM/ConvertFuncToLLVM.h"
#include "mlir/Conversion/IndexToLLVM/IndexToLLVM.h"
#include "mlir/Conversion/MathToLLVM/MathToLLVM.h"
#include "mlir/Conversion/MemRefToLLVM/MemRefToLLVM.h"
#include "mlir/Conversion/SCFToControlFlow/SCFToControlFlow.h"
#include "mlir/Conversion/UBToLLVM/UBToLLVM.h"
#include "mlir/Conversion/VectorToLLVM/ConvertVectorToLLVM.h"
#include "mlir/Conversion/VectorToSCF/VectorToSCF.h"
#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Affine/Transforms/Transforms.h"
#include "mlir/Dialect/Arith/Transforms/Passes.h"
#include "mlir/Dialect/Index/IR/IndexDialect.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/Dialect/Math/IR/Math.h"
#include "mlir/Dialect/Math/Transforms/Passes.h"
#include "mlir/Dialect/MemRef/Transforms/Transforms.h"
#include "mlir/Dialect/UB/IR/UBOps.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"
#include "mlir/Dialect/Vector/Transforms/LoweringPatterns.h"
#include "mlir/Dialect/Vector/Transforms/VectorRewritePatterns.h"
#include "mlir/IR/BuiltinDialect.h"
#include "mlir/IR/TypeUtilities.h"
#include "mlir/Target/LLVMIR/Dialect/Builtin/BuiltinToLLVMIRTranslation.h"
#include "mlir/Target/LLVMIR/Dialect/LLVMIR/LLVMToLLVMIRTranslation.h"
#include "mlir/Transforms/DialectConversion.h"
#include "mlir/Transforms/GreedyPatternRewriteDriver.h"

using namespace mlir;

namespace tessera {
namespace {

bool needsWidePatterns(ModuleOp module) {
  return module
      .walk([](Operation *op) {
        const bool isBasic =
            isa_and_present<BuiltinDialect, arith::ArithDialect, cf::ControlFlowDialect,
                            func::FuncDialect, LLVM::LLVMDialect, memref::MemRefDialect,
                            scf::SCFDialect, ub::UBDialect>(op->getDialect()) &&
            !isa<memref::SubViewOp, memref::CollapseShapeOp, memref::ExpandShapeOp>(op);
        return isBasic ? WalkResult::advance() : WalkResult::interrupt();
      })
      .wasInterrupted();
}

/// MLIR lowers a contraction only if its factors have the element type of its sums. The op widens
/// narrower ones with their sign.
LogicalResult widenFactors(vector::ContractionOp op, PatternRewriter &rewriter) {
  const Type sum = getElementTypeOrSelf(op.getAccType());
  for (OpOperand *factor : {&op.getLhsMutable(), &op.getRhsMutable()}) {
    auto type = cast<VectorType>(factor->get().getType());
    const Type element = type.getElementType();
    if (!element.isIntOrFloat() || !sum.isIntOrFloat() || element.isFloat() != sum.isFloat() ||
        element.getIntOrFloatBitWidth() >= sum.getIntOrFloatBitWidth())
      continue;
    // A vector.mask holds nothing but the op that it masks.
    if (auto mask = dyn_cast<vector::MaskOp>(op->getParentOp()))
      rewriter.setInsertionPoint(mask);
    const Type wide = type.clone(sum);
    const Value widened =
        sum.isFloat() ? Value(arith::ExtFOp::create(rewriter, op.getLoc(), wide, factor->get()))
                      : Value(arith::ExtSIOp::create(rewriter, op.getLoc(), wide, factor->get()));
    rewriter.modifyOpInPlace(op, [&] { factor->set(widened); });
    return success();
  }
  return failure();
}

void addVectorExpansions(RewritePatternSet &patterns) {
  using namespace vector;
  populateVectorToVectorCanonicalizationPatterns(patterns);
  populateVectorBitCastLoweringPatterns(patterns);
  populateVectorBroadcastLoweringPatterns(patterns);
  patterns.add(widenFactors, /*benefit=*/3);
  populateVectorContractLoweringPatterns(patterns, VectorContractLowering::Dot);
  populateVectorMultiReductionLoweringPatterns(patterns,
                                               VectorMultiReductionLowering::InnerReduction);
  populateVectorMaskOpLoweringPatterns(patterns);
  populateVectorMaskLoweringPatternsForSideEffectingOps(patterns);
  populateVectorMaskMaterializationPatterns(patterns, /*force32BitVectorIndices=*/true);
  populateVectorShapeCastLoweringPatterns(patterns);
  populateVectorInterleaveLoweringPatterns(patterns);
  populateVectorTransposeLoweringPatterns(patterns, VectorTransposeLowering::Shuffle1D);
  populateVectorScanLoweringPatterns(patterns);
  populateVectorStepLoweringPatterns(patterns);
  populateVectorGatherLoweringPatterns(patterns);
  populateVectorRankReducingFMAPattern(patterns);
  populateVectorInsertExtractStridedSliceTransforms(patterns);
  populateVectorFromElementsUnrollPatterns(patterns);
  populateVectorToElementsUnrollPatterns(patterns);
  populateVectorTransferPermutationMapLoweringPatterns(patterns);
  populateVectorTransferLoweringPatterns(patterns, /*maxTransferRank=*/1);
  populateVectorToSCFConversionPatterns(patterns, VectorTransferToSCFOptions().enableFullUnroll());
}

} // namespace

CoreToLlvm::CoreToLlvm(MLIRContext &context) : context(context) {
  context.loadDialect<arith::ArithDialect, cf::ControlFlowDialect, func::FuncDialect,
                      LLVM::LLVMDialect, memref::MemRefDialect, scf::SCFDialect, ub::UBDialect>();
  registerBuiltinDialectTranslation(context);
  registerLLVMDialectTranslation(context);
  // `index` keeps its default of 64 bits: designs write an endless loop as a count to 2^63 - 1.
  types.emplace(&context);
  types->addConversion([](aiex::BlockFloatType block) -> Type {
    return LLVM::LLVMArrayType::get(IntegerType::get(block.getContext(), 8), block.getBits() / 8);
  });
  types->addTypeAttributeConversion([](BaseMemRefType memref, Attribute) {
    return IntegerAttr::get(IntegerType::get(memref.getContext(), 64), 0);
  });
}

const FrozenRewritePatternSet &CoreToLlvm::expansions() {
  if (!expansionPatterns) {
    context.loadDialect<affine::AffineDialect, index::IndexDialect, math::MathDialect,
                        vector::VectorDialect>();
    RewritePatternSet patterns(&context);
    addVectorExpansions(patterns);
    memref::populateExpandStridedMetadataPatterns(patterns);
    affine::populateAffineExpandIndexOpsPatterns(patterns);
    populateAffineToStdConversionPatterns(patterns);
    populateAffineToVectorConversionPatterns(patterns);
    // LLVM has no intrinsic for these.
    math::populateExpansionPatterns(patterns, {"asinh", "acosh", "atanh", "clampf"});
    populateMathF32ExpansionPatterns(patterns, [](StringRef name) {
      return llvm::is_contained({"math.erf", "math.erfc", "math.cbrt"}, name);
    });
    populateMathPolynomialApproximationPatterns(patterns, [](StringRef name) {
      return llvm::is_contained({"math.erf", "math.erfc", "math.cbrt"}, name);
    });
    expansionPatterns.emplace(std::move(patterns));
  }
  return *expansionPatterns;
}

const FrozenRewritePatternSet &CoreToLlvm::conversions(bool wide) {
  if (!conversionPatterns[wide]) {
    RewritePatternSet patterns(&context);
    populateSCFToControlFlowConversionPatterns(patterns);
    arith::populateCeilFloorDivExpandOpsPatterns(patterns);
    arith::populateArithToLLVMConversionPatterns(*types, patterns);
    cf::populateControlFlowToLLVMConversionPatterns(*types, patterns);
    cf::populateAssertToLLVMConversionPattern(*types, patterns);
    populateFuncToLLVMConversionPatterns(*types, patterns);
    populateFinalizeMemRefToLLVMConversionPatterns(*types, patterns);
    addPackedAccessPatterns(*types, patterns);
    ub::populateUBToLLVMConversionPatterns(*types, patterns);
    if (wide) {
      index::populateIndexToLLVMConversionPatterns(*types, patterns);
      populateMathToLLVMConversionPatterns(*types, patterns);
      populateVectorToLLVMConversionPatterns(*types, patterns);
    }
    conversionPatterns[wide].emplace(std::move(patterns));
  }
  return *conversionPatterns[wide];
}

LogicalResult CoreToLlvm::convert(ModuleOp module) {
  if (failed(prepareMemRefs(module, *types)))
    return failure();
  const bool wide = needsWidePatterns(module);
  if (wide)
    (void)applyPatternsGreedily(module, expansions());
  if (failed(checkPackedAccesses(module)))
    return failure();

  ConversionTarget target(context);
  target.addLegalDialect<LLVM::LLVMDialect>();
  target.addLegalOp<ModuleOp, UnrealizedConversionCastOp>();
  if (failed(applyFullConversion(module, target, conversions(wide))))
    return failure();
  SmallVector<UnrealizedConversionCastOp> casts;
  module.walk([&](UnrealizedConversionCastOp cast) { casts.push_back(cast); });
  reconcileUnrealizedCasts(casts);
  return success();
}

} // namespace tessera
