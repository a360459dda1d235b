// Any text is either refused, or parsed, verified and printed.
#include "DesignText.h"

extern "C" int LLVMFuzzerTestOneInput(const char *data, size_t size) {
  tessera::fuzz::withDesign({data, size},
                            [](mlir::ModuleOp design) { design.print(llvm::nulls()); });
  return 0;
}
