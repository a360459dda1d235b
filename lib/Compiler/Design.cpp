#include "tessera/Compiler/Design.h"

#include "tessera/Compiler/CommandLine.h"
#include "tessera/Device/DeviceNames.h"
#include "tessera/Dialect/DesignFile.h"
#include "tessera/Pipelines/Registration.h"

#include "llvm/Support/WithColor.h"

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
Design::Design(WarningGate *warnings)
    : context(MLIRContext::Threading::DISABLED), diagnostics(sources, &context) {
  DialectRegistry registry;
  registerDialects(registry);
  context.appendDialectRegistry(registry);
  context.printOpOnDiagnostic(false);
  // MLIR would print "<unknown>:0" before a message that has no place in the design.
  context.getDiagEngine().registerHandler([](Diagnostic &diagnostic) {
    if (!isa<UnknownLoc>(diagnostic.getLocation()) || !diagnostic.getNotes().empty())
      return failure();
    if (diagnostic.getSeverity() == DiagnosticSeverity::Error)
      refuse(diagnostic.str());
    else if (diagnostic.getSeverity() == DiagnosticSeverity::Warning)
      llvm::WithColor::warning(llvm::errs(), "tessera") << diagnostic << '\n';
    else
      return failure();
    return success();
  });
  filter.emplace(&context, warnings ? *warnings : defaultWarnings);
}

std::unique_ptr<Design> Design::read(StringRef path, StringRef device, WarningGate *warnings) {
  std::optional<ParseOptions> options = parseOptionsFor(device);
  if (!options)
    return nullptr;
  auto text = readDesignFile(path);
  if (!text) {
    refuse(text.takeError());
    return nullptr;
  }
  std::unique_ptr<Design> design(new Design(warnings));
  design->sources.AddNewSourceBuffer(std::move(*text), SMLoc());
  design->ir = parseDesign(design->sources, design->context, *options);
  return design->ir ? std::move(design) : nullptr;
}

std::string Design::fingerprint() const {
  return fingerprintOfDesign(sources.getMemoryBuffer(sources.getMainFileID())->getBuffer());
}

} // namespace tessera
