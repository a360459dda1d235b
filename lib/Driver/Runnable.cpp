#include "tessera/Driver/Run.h"

namespace tessera {

mlir::FailureOr<Runnable> buildRunnable(mlir::ModuleOp design, const RunOptions &) {
  return mlir::emitError(design.getLoc(),
                         "only binaries can be run so far; give --cdo and --insts");
}

} // namespace tessera
