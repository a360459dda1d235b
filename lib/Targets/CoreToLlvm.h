#pragma once

#include "mlir/Conversion/LLVMCommon/TypeConverter.h"
#include "mlir/IR/BuiltinOps.h"
#include "mlir/Rewrite/FrozenRewritePatternSet.h"
#include "llvm/IR/Module.h"

namespace tessera {

/// Lowers modules of upstream dialects to LLVM IR. Patterns are made once, and those for vectors,
/// math and views only when a module needs them.
class CoreToLlvm {
public:
  explicit CoreToLlvm(mlir::MLIRContext &context);

  /// Uses up the module. Null after reporting an op that has no lowering.
  std::unique_ptr<llvm::Module> lower(mlir::ModuleOp module, llvm::LLVMContext &llvmContext);

private:
  const mlir::FrozenRewritePatternSet &expansions();
  const mlir::FrozenRewritePatternSet &conversions(bool wide);

  mlir::MLIRContext &context;
  std::optional<mlir::LLVMTypeConverter> types;
  std::optional<mlir::FrozenRewritePatternSet> expansionPatterns;
  std::array<std::optional<mlir::FrozenRewritePatternSet>, 2> conversionPatterns;
};

} // namespace tessera
