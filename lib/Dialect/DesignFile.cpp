#include "tessera/Dialect/DesignFile.h"

#include "tessera/Dialect/Parse.h"
#include "tessera/Support/Error.h"
#include "tessera/Support/Files.h"
#include "tessera/Support/Text.h"

#include "mlir/Bytecode/BytecodeReader.h"
#include "mlir/Bytecode/BytecodeWriter.h"
#include "mlir/IR/Diagnostics.h"
#include "mlir/Parser/Parser.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/xxhash.h"

using namespace mlir;

namespace tessera {
namespace {

/// Knows MLIR's own dialects, but not `aie` and `aiex`. Bytecode stores the properties of a known
/// op without their names, in an order that changes from release to release; those of an unknown op
/// keep their names.
std::unique_ptr<MLIRContext> contextWithoutAie() {
  DialectRegistry upstream;
  registerUpstreamDialects(upstream);
  auto context = std::make_unique<MLIRContext>(upstream, MLIRContext::Threading::DISABLED);
  context->allowUnregisteredDialects();
  return context;
}

std::string genericFormOf(Operation *op) {
  std::string text;
  llvm::raw_string_ostream os(text);
  op->print(os, OpPrintingFlags().printGenericOpForm().enableDebugInfo());
  return text + "\n";
}

/// The reader takes the first of such properties for them all.
bool hasNamelessProperties(Block &ops) {
  return ops
      .walk([](Operation *op) {
        const Attribute properties = op->isRegistered() ? nullptr : op->getPropertiesAsAttribute();
        return properties && !isa<DictionaryAttr>(properties) ? WalkResult::interrupt()
                                                              : WalkResult::advance();
      })
      .wasInterrupted();
}

llvm::Expected<std::string> textOfBytecode(llvm::MemoryBufferRef bytes) {
  const std::unique_ptr<MLIRContext> context = contextWithoutAie();
  std::string cause;
  const ScopedDiagnosticHandler listener(context.get(), [&](Diagnostic &diagnostic) {
    if (cause.empty())
      cause = diagnostic.str();
  });
  Block ops;
  const ParserConfig config(context.get(), /*verifyAfterParse=*/false);
  if (failed(readBytecodeFile(bytes, &ops, config)) || hasNamelessProperties(ops))
    return makeError("it is MLIR bytecode that is damaged, or laid out as only its writer knows "
                     "({0}); save the design as text, or with --emit-bytecode-version=4",
                     cause.empty() ? "its ops' properties have no names" : cause);
  const auto module = mlir::detail::constructContainerOpForParserIfNecessary<ModuleOp>(
      &ops, context.get(), UnknownLoc::get(context.get()));
  if (!module)
    return makeError("it is MLIR bytecode that holds no module ({0})", cause);
  return genericFormOf(*module);
}

} // namespace

llvm::Error decodeDesign(std::string &content, StringRef name) {
  if (content.size() > kMaxDesignBytes)
    return makeError("cannot read '{0}': it is larger than the limit of {1} bytes", name,
                     kMaxDesignBytes);
  const llvm::MemoryBufferRef bytes(content, name);
  if (!isBytecode(bytes) && !isUtf16(content))
    return llvm::Error::success();
  llvm::Expected<std::string> text =
      isBytecode(bytes) ? textOfBytecode(bytes) : decodeText(content);
  if (!text)
    return makeError("cannot read '{0}': {1}", name, toString(text.takeError()));
  content = std::move(*text);
  return llvm::Error::success();
}

LogicalResult writeDesignBytecode(ModuleOp design, raw_ostream &os) {
  const std::unique_ptr<MLIRContext> context = contextWithoutAie();
  const auto copy = parseSourceString<ModuleOp>(
      genericFormOf(design), ParserConfig(context.get(), /*verifyAfterParse=*/false));
  return copy ? writeBytecodeToFile(*copy, os) : failure();
}

std::string fingerprintOfDesign(StringRef text) {
  text.consume_front("\xEF\xBB\xBF");
  std::string essence;
  for (const StringRef line : llvm::split(text, '\n'))
    llvm::copy_if(line.split("//").first, std::back_inserter(essence),
                  [](char c) { return !llvm::isSpace(c); });
  return llvm::utohexstr(llvm::xxh3_64bits(essence), /*LowerCase=*/true, /*Width=*/16);
}

} // namespace tessera
