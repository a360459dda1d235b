#include "tessera/Compiler/Design.h"

#include "tessera/Device/DeviceNames.h"
#include "tessera/Dialect/DesignFile.h"
#include "tessera/Pipelines/Registration.h"
#include "tessera/Support/Files.h"

using namespace mlir;

namespace tessera {

llvm::Expected<DesignSource> DesignSource::read(StringRef path, StringRef device) {
  auto file = readFile(path, kMaxDesignBytes);
  if (!file)
    return file.takeError();
  return DesignSource{(*file)->getBuffer().str(), (*file)->getBufferIdentifier().str(),
                      device.str()};
}

llvm::Expected<ParseOptions> parseOptionsFor(StringRef device) {
  if (device.empty())
    return ParseOptions();
  llvm::Expected<const Device &> named = requireDevice(device);
  if (!named)
    return named.takeError();
  return ParseOptions{.placeholderDevice = &*named};
}

// A design takes milliseconds, which is about what starting a pool of threads costs.
Design::Design(DesignSource decoded, const MessageHandler &handler, WarningGate *gate)
    : source(std::move(decoded)), context(MLIRContext::Threading::DISABLED),
      collector(&context, handler, text()), warnings(gate ? *gate : defaultWarnings),
      filter(&context, warnings) {
  DialectRegistry registry;
  registerDialects(registry);
  context.appendDialectRegistry(registry);
  context.printOpOnDiagnostic(false);
}

std::unique_ptr<Design> Design::parse(DesignSource source, const MessageHandler &handler,
                                      WarningGate *warnings) {
  ParseOptions options;
  if (llvm::Error problem = joinErrors(parseOptionsFor(source.device).moveInto(options),
                                       decodeDesign(source.content, source.name))) {
    const Message error{.text = toString(std::move(problem))};
    if (handler)
      handler(error);
    return nullptr;
  }
  std::unique_ptr<Design> design(new Design(std::move(source), handler, warnings));
  llvm::SourceMgr sources;
  sources.AddNewSourceBuffer(llvm::MemoryBuffer::getMemBuffer(design->text()), SMLoc());
  design->ir = parseDesign(sources, design->context, options);
  return design->ir ? std::move(design) : nullptr;
}

std::string Design::fingerprint() const { return fingerprintOfDesign(source.content); }

} // namespace tessera
