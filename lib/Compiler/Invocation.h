#pragma once

#include "tessera/Compiler/BuildProgram.h"
#include "tessera/Compiler/Compile.h"

namespace tessera {

/// One call of compile() or checkDesign(): its design, whatever form that came in, and its
/// diagnostics, which are kept for the result and handed on as they arise.
class Invocation {
public:
  Invocation(DesignSource source, const DesignRequest &request);
  Invocation(Design &design, const DesignRequest &request);
  Invocation(mlir::ModuleOp module, const DesignRequest &request);

  /// Null if the design was refused.
  mlir::ModuleOp module() const { return ir; }
  llvm::StringRef placeholderDevice() const { return design ? design->placeholderDevice() : ""; }
  /// With what the request says of lowering, and no more.
  ProgramOptions programOptions() const {
    return {.compile = request.compile, .scalars = request.scalars};
  }

  void report(const Message &message);
  /// Drops what repeats a message so far, as a second lowering of the design would.
  void dropRepeats() { earlierCount = messages.size(); }
  bool hasFatalWarning() const;

  WarningGate warnings;
  std::vector<Message> messages;

private:
  void listenTo(mlir::ModuleOp module);

  const DesignRequest &request;
  size_t earlierCount = 0;
  std::unique_ptr<Design> parsed;
  Design *design = nullptr;
  mlir::ModuleOp ir;
  std::optional<MessageCollector> collector;
  std::optional<WarningFilter> filter;
};

} // namespace tessera
