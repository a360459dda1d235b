#pragma once

#include "mlir/Conversion/LLVMCommon/TypeConverter.h"
#include "mlir/IR/BuiltinOps.h"
#include "mlir/Rewrite/FrozenRewritePatternSet.h"

namespace tessera {

/// Lowers modules of upstream dialects to the LLVM dialect. Patterns are made once, and those for
/// vectors, math and views only when a module needs them.
class CoreToLlvm {
public:
  explicit CoreToLlvm(mlir::MLIRContext &context);

  /// Reports an op that has no lowering.
  mlir::LogicalResult convert(mlir::ModuleOp module);

private:
  const mlir::FrozenRewritePatternSet &expansions();
  const mlir::FrozenRewritePatternSet &conversions(bool wide);

  mlir::MLIRContext &context;
  std::optional<mlir::LLVMTypeConverter> types;
  std::optional<mlir::FrozenRewritePatternSet> expansionPatterns;
  std::array<std::optional<mlir::FrozenRewritePatternSet>, 2> conversionPatterns;
};

} // namespace tessera
