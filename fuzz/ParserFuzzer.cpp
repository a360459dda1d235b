// Any text is either refused, or parsed, verified and printed.
#include "tessera/Dialect/Parse.h"

#include "mlir/IR/Diagnostics.h"
#include "llvm/Support/SourceMgr.h"

extern "C" int LLVMFuzzerTestOneInput(const char *data, size_t size) {
  mlir::DialectRegistry registry;
  tessera::registerDesignDialects(registry);
  mlir::MLIRContext context(registry, mlir::MLIRContext::Threading::DISABLED);
  context.getDiagEngine().registerHandler([](mlir::Diagnostic &) {});
  llvm::SourceMgr sources;
  sources.AddNewSourceBuffer(llvm::MemoryBuffer::getMemBufferCopy({data, size}), llvm::SMLoc());
  if (auto design = tessera::parseDesign(sources, context, {}))
    design->print(llvm::nulls());
  return 0;
}
