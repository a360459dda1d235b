// The forms in which a design is stored: text, and MLIR bytecode.
#pragma once

#include "mlir/IR/BuiltinOps.h"
#include "llvm/Support/Error.h"
#include "llvm/Support/MemoryBuffer.h"

namespace tessera {

/// Gives the UTF-8 text that parseDesign takes. Bytecode becomes the generic form, with the
/// locations that it holds. "-" is standard input.
llvm::Expected<std::unique_ptr<llvm::MemoryBuffer>> readDesignFile(llvm::StringRef path);

/// In a form that does not depend on how a release lays out its ops.
mlir::LogicalResult writeDesignBytecode(mlir::ModuleOp design, llvm::raw_ostream &os);

/// Tells a design's text from another's. Comments, spacing and line ends do not count.
std::string fingerprintOfDesign(llvm::StringRef text);

} // namespace tessera
