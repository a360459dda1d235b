#include "tessera/Driver/Design.h"

#include "tessera/Device/DeviceNames.h"
#include "tessera/Driver/CommandLine.h"
#include "tessera/Driver/Registration.h"
#include "tessera/Support/Files.h"

using namespace mlir;

namespace tessera {

std::optional<ParseOptions> parseOptionsFor(StringRef device) {
  if (device.empty())
    return ParseOptions();
  llvm::Expected<const Device &> named = requireDevice(device);
  if (named)
    return ParseOptions{.placeholderDevice = &*named};
  refuse(named.takeError());
  return std::nullopt;
}

// A design takes milliseconds, which is about what starting a pool of threads costs.
Design::Design() : context(MLIRContext::Threading::DISABLED), diagnostics(sources, &context) {
  DialectRegistry registry;
  registerDialects(registry);
  context.appendDialectRegistry(registry);
  context.printOpOnDiagnostic(false);
  // MLIR would print "<unknown>:0" before an error that has no place in the design.
  context.getDiagEngine().registerHandler([](Diagnostic &diagnostic) {
    if (!isa<UnknownLoc>(diagnostic.getLocation()) ||
        diagnostic.getSeverity() != DiagnosticSeverity::Error || !diagnostic.getNotes().empty())
      return failure();
    refuse(diagnostic.str());
    return success();
  });
}

std::unique_ptr<Design> Design::read(StringRef path, StringRef device) {
  std::optional<ParseOptions> options = parseOptionsFor(device);
  if (!options)
    return nullptr;
  auto text = readFile(path, kMaxDesignBytes);
  if (!text) {
    refuse(text.takeError());
    return nullptr;
  }
  std::unique_ptr<Design> design(new Design);
  design->sources.AddNewSourceBuffer(std::move(*text), SMLoc());
  design->ir = parseDesign(design->sources, design->context, *options);
  return design->ir ? std::move(design) : nullptr;
}

} // namespace tessera
