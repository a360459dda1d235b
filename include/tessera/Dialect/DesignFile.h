// The forms in which a design is stored: text, and MLIR bytecode.
#pragma once

#include "mlir/IR/BuiltinOps.h"
#include "llvm/Support/Error.h"
#include "llvm/Support/MemoryBuffer.h"

namespace tessera {

/// Turns a file's content into the UTF-8 text that parseDesign takes. Bytecode becomes the generic
/// form, with the locations that it holds.
llvm::Error decodeDesign(std::string &content, llvm::StringRef name);

/// In a form that does not depend on how a release lays out its ops.
mlir::LogicalResult writeDesignBytecode(mlir::ModuleOp design, llvm::raw_ostream &os);

/// Tells a design's text from another's. Comments, spacing and line ends do not count.
std::string fingerprintOfDesign(llvm::StringRef text);

} // namespace tessera
