// The one way to read a design.
#pragma once

#include "tessera/Device/Device.h"

#include "mlir/IR/BuiltinOps.h"
#include "mlir/IR/DialectRegistry.h"
#include "mlir/IR/OwningOpRef.h"
#include "llvm/Support/SourceMgr.h"

namespace tessera {

/// Adds `aie`, `aiex` and the upstream dialects that designs are written in. Each loads on first
/// use.
void registerDesignDialects(mlir::DialectRegistry &registry);
/// The same without `aie` and `aiex`.
void registerUpstreamDialects(mlir::DialectRegistry &registry);

struct ParseOptions {
  /// What `aie.device(NPUDEVICE)` stands for. Without it the placeholder is an error.
  const Device *placeholderDevice = nullptr;
  /// The design is only printed again, so an attribute that nothing reads stays, with a warning.
  bool keepsUnknownAttributes = false;
};

/// Parses the main buffer of `sources`, brings older spellings up to date, and verifies the result.
/// Returns null after reporting through the context's diagnostics.
mlir::OwningOpRef<mlir::ModuleOp> parseDesign(const llvm::SourceMgr &sources,
                                              mlir::MLIRContext &context,
                                              const ParseOptions &options = {});

/// Readies a module that a program has built, and its context, and verifies it as parseDesign
/// would.
mlir::LogicalResult adoptDesign(mlir::ModuleOp module);

} // namespace tessera
