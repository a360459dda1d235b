// The lines of a Python program, for a design that it printed to a file.
#pragma once

#include "mlir/IR/BuiltinOps.h"

namespace tessera {

/// Gives each op of a module that was just parsed the place which the comment at the end of `text`
/// names, and each symbol its alias. `python/aie/ir/_printed_lines.py` writes that comment. Does
/// nothing without one, or if the design has been edited since, as its lines then say more than the
/// program's.
void restorePythonLines(mlir::ModuleOp module, llvm::StringRef text);

} // namespace tessera
