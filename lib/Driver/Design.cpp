#include "tessera/Driver/Design.h"

#include "tessera/Driver/CommandLine.h"
#include "tessera/Driver/Registration.h"
#include "tessera/Support/Files.h"

#include "mlir/Parser/Parser.h"

using namespace mlir;

namespace tessera {

// A design takes milliseconds, which is about what starting a pool of threads costs.
Design::Design() : context(MLIRContext::Threading::DISABLED), diagnostics(sources, &context) {
  DialectRegistry registry;
  registerDialects(registry);
  context.appendDialectRegistry(registry);
  context.printOpOnDiagnostic(false);
}

std::unique_ptr<Design> Design::read(StringRef path, StringRef device) {
  auto text = readFile(path);
  if (!text) {
    refuse(text.takeError());
    return nullptr;
  }
  std::unique_ptr<Design> design(new Design);
  design->sources.AddNewSourceBuffer(std::move(*text), SMLoc());
  design->ir = parseSourceFile<ModuleOp>(design->sources, &design->context);
  return design->ir ? std::move(design) : nullptr;
}

} // namespace tessera
