#pragma once

#include "tessera/Support/Message.h"

#include "mlir/IR/Diagnostics.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/Support/SourceMgr.h"

namespace tessera {

/// While it lives, the diagnostics of a context become messages, and reach no older handler.
class MessageCollector {
public:
  /// Source lines come from `text` if a place names it, and else from the file that it names.
  MessageCollector(mlir::MLIRContext *context, MessageHandler handler,
                   llvm::MemoryBufferRef text = {});

private:
  Message messageOf(mlir::Diagnostic &diagnostic);
  Message messageAt(mlir::Location location, Severity severity, std::string text);
  std::string lineAt(const SourcePlace &place);

  llvm::SourceMgr sources;
  llvm::StringMap<unsigned> buffers; ///< By file. Zero if it cannot be read.
  mlir::ScopedDiagnosticHandler listener;
};

} // namespace tessera
