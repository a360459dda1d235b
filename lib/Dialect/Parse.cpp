#include "tessera/Dialect/Parse.h"

#include "PythonLines.h"
#include "SourceText.h"
#include "Upgrade/Upgrade.h"
#include "Verify/Limits.h"
#include "Verify/References.h"
#include "Verify/UnknownAttributes.h"

#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/ControlFlow/IR/ControlFlow.h"
#include "mlir/Dialect/DLTI/DLTI.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/Index/IR/IndexDialect.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/Dialect/Math/IR/Math.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/UB/IR/UBOps.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"
#include "mlir/IR/Verifier.h"
#include "mlir/Parser/Parser.h"

using namespace mlir;

namespace tessera {
namespace {

struct GenericDialect : Dialect {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(GenericDialect)

  explicit GenericDialect(MLIRContext *context)
      : Dialect(kGenericDialect, context, TypeID::get<GenericDialect>()) {
    allowUnknownOperations();
  }
  static StringRef getDialectNamespace() { return kGenericDialect; }
};

LogicalResult upgradeAndVerify(ModuleOp module, bool keepsUnknownAttributes) {
  return success(succeeded(upgradeDesign(module)) &&
                 succeeded(verifyAttributesAreKnown(module, keepsUnknownAttributes)) &&
                 succeeded(verify(module)) && succeeded(verifyReferences(module)) &&
                 succeeded(verifyLimits(module)));
}

} // namespace

void registerDesignDialects(DialectRegistry &registry) {
  registry.insert<aie::AieDialect, aiex::AiexDialect>();
  registerUpstreamDialects(registry);
}

void registerUpstreamDialects(DialectRegistry &registry) {
  registry.insert<affine::AffineDialect, arith::ArithDialect, cf::ControlFlowDialect, DLTIDialect,
                  func::FuncDialect, index::IndexDialect, LLVM::LLVMDialect, math::MathDialect,
                  memref::MemRefDialect, scf::SCFDialect, ub::UBDialect, vector::VectorDialect>();
}

OwningOpRef<ModuleOp> parseDesign(const llvm::SourceMgr &sources, MLIRContext &context,
                                  const ParseOptions &options) {
  FailureOr<std::string> text = prepareText(sources, context);
  if (failed(text))
    return nullptr;
  context.loadDialect<GenericDialect, aiex::AiexDialect>();
  context.getLoadedDialect<aie::AieDialect>()->placeholderDevice = options.placeholderDevice;

  StringRef name = sources.getMemoryBuffer(sources.getMainFileID())->getBufferIdentifier();
  auto module =
      parseSourceString<ModuleOp>(*text, ParserConfig(&context, /*verifyAfterParse=*/false), name);
  if (!module)
    return nullptr;
  restorePythonLines(*module, sources.getMemoryBuffer(sources.getMainFileID())->getBuffer());
  if (failed(upgradeAndVerify(*module, options.keepsUnknownAttributes)))
    return nullptr;
  return module;
}

LogicalResult adoptDesign(ModuleOp module) {
  DialectRegistry registry;
  registerDesignDialects(registry);
  module.getContext()->appendDialectRegistry(registry);
  module.getContext()->loadDialect<aiex::AiexDialect>();
  return upgradeAndVerify(module, /*keepsUnknownAttributes=*/false);
}

} // namespace tessera
