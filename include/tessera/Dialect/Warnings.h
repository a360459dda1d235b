// Warnings about IR. Each carries its name as data, until a filter decides what becomes of it.
#pragma once

#include "tessera/Support/Warnings.h"

#include "mlir/IR/Diagnostics.h"

namespace tessera {

mlir::InFlightDiagnostic warnAt(mlir::Location location, Warning warning,
                                const llvm::Twine &message = {});

/// The name of a warning, also of one that a filter has made an error.
std::optional<Warning> warningOf(mlir::Diagnostic &diagnostic);

/// While it lives, drops each warning, or passes it on with its tag as a warning or an error. Of
/// several filters, the newest decides.
class WarningFilter : mlir::ScopedDiagnosticHandler {
public:
  WarningFilter(mlir::MLIRContext *context, WarningGate &gate);
};

} // namespace tessera
