// Sites tie a simulated core's program to the lines of the design. Cores of one shape share the
// program, so it holds only their numbers.
#pragma once

#include "tessera/Dialect/StructureOps.h"

#include "mlir/IR/BuiltinOps.h"
#include "llvm/IR/Module.h"

namespace tessera {

/// By number: the ops at which the core may wait or crash, then all others that may go wrong.
/// `symbols` are the functions and globals that it uses.
llvm::SmallVector<mlir::Location> sitesOf(aie::CoreOp core,
                                          llvm::ArrayRef<mlir::Operation *> symbols);

/// Has the outlined core announce each op of the first kind as it comes to it.
void announceSites(mlir::ModuleOp module);

/// Puts a mark before each access, call and division of a module in the LLVM dialect.
void markSites(mlir::ModuleOp module, llvm::ArrayRef<mlir::Location> sites);

/// The translated module's text, with host::kSiteTag for each mark.
struct TaggedIr {
  std::shared_ptr<const std::string> text;
  size_t untaggedLines = 0;
};
TaggedIr printWithSiteTags(llvm::Module &module);

} // namespace tessera
