#pragma once

#include "tessera/Dialect/Parse.h"
#include "tessera/Dialect/Warnings.h"

#include "mlir/IR/BuiltinOps.h"
#include "mlir/IR/Diagnostics.h"
#include "mlir/IR/MLIRContext.h"
#include "mlir/IR/OwningOpRef.h"
#include "llvm/Support/SourceMgr.h"

namespace tessera {

/// For the value of a --device option, which may be empty. Nothing after reporting an unknown name.
std::optional<ParseOptions> parseOptionsFor(llvm::StringRef device);

/// A design read from a file, with the context that owns it. While it lives, diagnostics go to
/// standard error with their source lines.
class Design {
public:
  /// Null after reporting why. "-" is standard input. `device` fills in a NPUDEVICE placeholder.
  /// Its warnings pass through `warnings`, which outlives it; without one, the defaults hold.
  static std::unique_ptr<Design> read(llvm::StringRef path, llvm::StringRef device = "",
                                      WarningGate *warnings = nullptr);

  mlir::ModuleOp module() { return *ir; }
  /// What a report says of its design.
  std::string fingerprint() const;

private:
  explicit Design(WarningGate *warnings);

  llvm::SourceMgr sources;
  mlir::MLIRContext context;
  mlir::SourceMgrDiagnosticHandler diagnostics;
  WarningGate defaultWarnings;
  std::optional<WarningFilter> filter;
  mlir::OwningOpRef<mlir::ModuleOp> ir;
};

} // namespace tessera
