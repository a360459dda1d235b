#include "tessera/Dialect/Warnings.h"

#include "tessera/Support/WarningNames.h"

using namespace mlir;

namespace tessera {

// A diagnostic's metadata holds its name, and then its level once a filter has set that.

InFlightDiagnostic warnAt(Location location, Warning warning, const Twine &message) {
  InFlightDiagnostic diagnostic = emitWarning(location, message);
  diagnostic.getUnderlyingDiagnostic()->getMetadata().emplace_back(static_cast<unsigned>(warning));
  return diagnostic;
}

std::optional<Warning> warningOf(Diagnostic &diagnostic) {
  const ArrayRef<DiagnosticArgument> metadata = diagnostic.getMetadata();
  if (!metadata.empty() &&
      metadata[0].getKind() == DiagnosticArgument::DiagnosticArgumentKind::Unsigned)
    return static_cast<Warning>(metadata[0].getAsUnsigned());
  if (diagnostic.getSeverity() == DiagnosticSeverity::Warning)
    return Warning::Mlir;
  return std::nullopt;
}

static LogicalResult filterWarning(Diagnostic &diagnostic, WarningGate &gate) {
  const std::optional<Warning> warning = warningOf(diagnostic);
  if (!warning || diagnostic.getMetadata().size() > 1)
    return failure();
  const WarningLevel level = gate.admit(*warning);
  if (level == WarningLevel::Ignored)
    return success();

  // The severity of a diagnostic is fixed, so a new one takes its place.
  const Location location = diagnostic.getLocation();
  Diagnostic settled(location, level == WarningLevel::Fatal ? DiagnosticSeverity::Error
                                                            : DiagnosticSeverity::Warning);
  settled << diagnostic.str() + warningTag(*warning, level);
  for (const Diagnostic &note : diagnostic.getNotes())
    settled.attachNote(note.getLocation()) << note.str();
  settled.getMetadata().emplace_back(static_cast<unsigned>(*warning));
  settled.getMetadata().emplace_back(static_cast<unsigned>(level));
  location.getContext()->getDiagEngine().emit(std::move(settled));
  return success();
}

WarningFilter::WarningFilter(MLIRContext *context, WarningGate &gate)
    : ScopedDiagnosticHandler(
          context, [&gate](Diagnostic &diagnostic) { return filterWarning(diagnostic, gate); }) {}

} // namespace tessera
