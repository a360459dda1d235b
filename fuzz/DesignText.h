// What the fuzzers of designs share. Linking this also gives libFuzzer a mutator for MLIR text.
#pragma once

#include "mlir/IR/BuiltinOps.h"

namespace tessera::fuzz {

/// Calls `use` and returns true if the text is a valid design. Diagnostics are dropped.
bool withDesign(llvm::StringRef text, llvm::function_ref<void(mlir::ModuleOp)> use);

} // namespace tessera::fuzz
