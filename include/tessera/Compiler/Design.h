#pragma once

#include "tessera/Compiler/MessageCollector.h"
#include "tessera/Dialect/Parse.h"
#include "tessera/Dialect/Warnings.h"

#include "mlir/IR/BuiltinOps.h"
#include "mlir/IR/MLIRContext.h"
#include "mlir/IR/OwningOpRef.h"

namespace tessera {

struct DesignSource {
  std::string content;              ///< MLIR text of any release since 2024, or bytecode.
  std::string name = "design.mlir"; ///< The file that messages name. It need not exist.
  std::string device;               ///< What a NPUDEVICE placeholder stands for.

  /// "-" is standard input.
  static llvm::Expected<DesignSource> read(llvm::StringRef path, llvm::StringRef device = "");
};

/// For the name of a device, which may be empty.
llvm::Expected<ParseOptions> parseOptionsFor(llvm::StringRef device);

/// A design with the context that owns it.
class Design {
public:
  /// Null after reporting why. While the design lives, `handler` gets its diagnostics, and its
  /// warnings pass through `warnings`, which outlives it; without one, the defaults hold.
  static std::unique_ptr<Design> parse(DesignSource source, const MessageHandler &handler,
                                       WarningGate *warnings = nullptr);

  mlir::ModuleOp module() { return *ir; }
  /// In UTF-8. Bytecode has become the generic form.
  llvm::MemoryBufferRef text() const { return {source.content, source.name}; }
  llvm::StringRef placeholderDevice() const { return source.device; }
  /// What a report says of its design.
  std::string fingerprint() const;
  /// Whether its gate has seen a warning that counts as an error.
  bool hasFatalWarning() const { return warnings.hasFailed(); }

private:
  Design(DesignSource source, const MessageHandler &handler, WarningGate *gate);

  const DesignSource source;
  mlir::MLIRContext context;
  MessageCollector collector;
  WarningGate defaultWarnings;
  WarningGate &warnings;
  WarningFilter filter;
  mlir::OwningOpRef<mlir::ModuleOp> ir;
};

} // namespace tessera
