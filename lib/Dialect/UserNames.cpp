#include "tessera/Dialect/UserNames.h"

#include "tessera/Dialect/Queries.h"

#include "llvm/Support/FormatVariadic.h"

using namespace mlir;

namespace tessera {

std::string describeCore(Operation *op) {
  auto core = isa<aie::CoreOp>(op) ? cast<aie::CoreOp>(op) : op->getParentOfType<aie::CoreOp>();
  const std::string text = llvm::formatv("core {0}", *coordOf(core.getTile()));
  const StringRef variable = variableOf(core.getLoc());
  return variable.empty() ? text : llvm::formatv("{0} (`{1}`)", text, variable).str();
}

} // namespace tessera
