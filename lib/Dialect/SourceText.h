// What is done to a design's text before MLIR's parser sees it.
#pragma once

#include "mlir/IR/MLIRContext.h"
#include "llvm/Support/SourceMgr.h"

namespace tessera {

/// Ops in generic form are parsed as unknown ops of this dialect, as in `"generic.aie.tile"`. A
/// known op would drop the properties that older versions gave it.
constexpr llvm::StringLiteral kGenericDialect = "generic";

/// Returns the main buffer as the parser should read it, with every line where it was. Reports text
/// that is empty, binary, cut off, nested too deeply, or in a dialect that is out of scope.
llvm::FailureOr<std::string> prepareText(const llvm::SourceMgr &sources,
                                         mlir::MLIRContext &context);

} // namespace tessera
