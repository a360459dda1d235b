#include "Commands.h"
#include "tessera/Compiler/Design.h"
#include "tessera/Dialect/DesignFile.h"
#include "tessera/Dialect/Warnings.h"
#include "tessera/Pipelines/Registration.h"
#include "tessera/Support/Files.h"
#include "tessera/Support/InputFiles.h"

#include "mlir/IR/AsmState.h"
#include "mlir/Pass/PassManager.h"
#include "mlir/Pass/PassRegistry.h"
#include "mlir/Support/Timing.h"
#include "mlir/Support/ToolUtilities.h"
#include "llvm/Support/BuryPointer.h"

using namespace mlir;
namespace cl = llvm::cl;

namespace tessera {
namespace {

constexpr StringLiteral kCert = "the control code that it makes has no public definition; "
                                "aie-translate --aie-npu-to-binary writes an instruction stream";
constexpr StringLiteral kFifoStep =
    "Tessera lowers fifos and pools in one step; use --aie-objectFifo-stateful-transform";

/// Passes of MLIR-AIE that Tessera lacks, each with the reason.
constexpr std::pair<StringLiteral, StringLiteral> kRefusedPasses[] = {
    {"aie-npu-to-cert", kCert},
    {"cert-legalize-pages", kCert},
    {"aie-objectfifo-split", kFifoStep},
    {"aie-objectfifo-allocate", kFifoStep},
    {"aie-objectfifo-lower-dmas", kFifoStep},
    {"aie-objectfifo-lower-cores", kFifoStep},
    {"aie-objectfifo-erase-pools", kFifoStep},
    {"aie-prepare-buffers", "--aie-assign-buffer-addresses names buffers itself; drop it"},
    {"aie-normalize-dma-bd-dims", "each pattern is normalised as it is encoded; drop it"},
    {"aie-core-int-range-narrowing", "a core's indices have 32 bits already; drop it"},
    {"aie-fuse-trace-buffers", "--aie-materialize-runtime-sequences does that; drop it"},
    {"aie-reserve-runtime-bd-ids", "--aie-assign-bd-ids avoids the ids that tasks pin; drop it"},
    {"aie-resolve-address-patch-buffers", "--aie-dma-to-npu does that; drop it"},
};

void registerRefusedPasses() {
  for (const auto &[name, reason] : kRefusedPasses)
    registerPassPipeline(
        name, "Not supported",
        [&name, &reason](OpPassManager &, StringRef,
                         llvm::function_ref<LogicalResult(const Twine &)> report) {
          return report("the pass '" + name + "' is not supported, since " + reason);
        },
        [](llvm::function_ref<void(const mlir::detail::PassOptions &)>) {});
}

struct OptFlags {
  cl::opt<std::string> input{cl::Positional, cl::init("-"), cl::desc("[FILE]")};
  cl::opt<std::string> output{"o", cl::init("-"), cl::value_desc("FILE"),
                              cl::desc("Where to write the result (default: standard output)")};
  cl::opt<std::string> device{"device", cl::value_desc("NAME"),
                              cl::desc("The device that a NPUDEVICE placeholder stands for")};
  cl::opt<bool> split{"split-input-file",
                      cl::desc("Treat each part between '// -----' lines as a file of its own")};
  cl::opt<bool> bytecode{"emit-bytecode", cl::desc("Write MLIR bytecode instead of text")};
  cl::opt<bool> verifyDiagnostics{
      "verify-diagnostics",
      cl::desc("Succeed if the diagnostics are those of the expected-* comments")};
  cl::opt<bool> verifyEach{"verify-each", cl::init(true),
                           cl::desc("Verify after each pass (default: true)")};
  cl::opt<bool> allowUnregistered{"allow-unregistered-dialect",
                                  cl::desc("Accept ops of unknown dialects in generic form")};
  PassPipelineCLParser passes{"", "Passes to run, in order", "p"};
};

LogicalResult transform(const llvm::SourceMgr &sources, MLIRContext &context, const OptFlags &flags,
                        ParseOptions options, raw_ostream &os) {
  PassManager passes(&context, ModuleOp::getOperationName(), OpPassManager::Nesting::Implicit);
  passes.enableVerifier(flags.verifyEach);
  applyDefaultTimingPassManagerCLOptions(passes);
  auto report = [&](const Twine &message) { return emitError(UnknownLoc::get(&context), message); };
  if (failed(applyPassManagerCLOptions(passes)) ||
      failed(flags.passes.addToPipeline(passes, report)))
    return failure();
  // One who runs passes by name wants all that they say.
  WarningPolicy policy;
  llvm::cantFail(policy.apply("-Wall"));
  WarningGate warnings(policy);
  const WarningFilter filter(&context, warnings);
  options.keepsUnknownAttributes = passes.empty();
  OwningOpRef<ModuleOp> module = parseDesign(sources, context, options);
  if (!module || failed(passes.run(*module)))
    return failure();
  if (flags.bytecode)
    return writeDesignBytecode(*module, os);
  OpPrintingFlags printing;
  if (flags.verifyEach)
    printing.assumeVerified();
  module->print(os, printing);
  // The program ends next, so the ops need not be freed one by one.
  if (!flags.split)
    llvm::BuryPointer(module.release().getOperation());
  return success();
}

LogicalResult processPart(std::unique_ptr<llvm::MemoryBuffer> text, const OptFlags &flags,
                          const ParseOptions &options, raw_ostream &os) {
  llvm::SourceMgr sources;
  sources.AddNewSourceBuffer(std::move(text), SMLoc());
  DialectRegistry registry;
  registerDialects(registry);
  MLIRContext context(registry, MLIRContext::Threading::DISABLED);
  context.allowUnregisteredDialects(flags.allowUnregistered);
  context.printOpOnDiagnostic(false);
  if (flags.verifyDiagnostics) {
    SourceMgrDiagnosticVerifierHandler expected(sources, &context);
    std::ignore = transform(sources, context, flags, options, os);
    return expected.verify();
  }
  SourceMgrDiagnosticHandler diagnostics(sources, &context);
  return transform(sources, context, flags, options, os);
}

bool holdsOnlyComments(StringRef text) {
  return llvm::all_of(llvm::split(text, '\n'), [](StringRef line) {
    return line.trim().empty() || line.ltrim().starts_with("//");
  });
}

LogicalResult processParts(std::unique_ptr<llvm::MemoryBuffer> file, const OptFlags &flags,
                           const ParseOptions &options, raw_ostream &os) {
  const auto process = [&](std::unique_ptr<llvm::MemoryBuffer> chunk,
                           const llvm::MemoryBufferRef &whole, raw_ostream &partOs) {
    const StringRef part = chunk->getBuffer().ltrim('-');
    if (holdsOnlyComments(part))
      return success();
    // Blank lines before the part keep the line numbers of its diagnostics right.
    const StringRef before = whole.getBuffer().take_front(part.data() - whole.getBufferStart());
    return processPart(
        llvm::MemoryBuffer::getMemBufferCopy(std::string(before.count('\n'), '\n') + part.str(),
                                             whole.getBufferIdentifier()),
        flags, options, partOs);
  };
  return splitAndProcessBuffer(std::move(file), process, os, kDefaultSplitMarker,
                               kDefaultSplitMarker);
}

} // namespace

ExitCode optCommand(const CommandLine &line) {
  registerPasses();
  registerUpstreamPasses();
  registerRefusedPasses();
  registerAsmPrinterCLOptions();
  registerPassManagerCLOptions();
  registerDefaultTimingManagerCLOptions();
  registerMLIRContextCLOptions();
  OptFlags flags;
  if (!line.parse("Reads a design, runs the named passes in order, and prints the result.\n\n"
                  "  aie-opt --aie-place-tiles --aie-objectFifo-stateful-transform design.mlir\n"))
    return ExitCode::WrongCommandLine;

  llvm::Expected<ParseOptions> options = parseOptionsFor(flags.device);
  if (!options)
    return refuse(options.takeError());
  if (flags.bytecode && flags.split)
    return line.misuse(
        "--emit-bytecode writes one design, so it cannot go with --split-input-file");
  if (llvm::Error clash = InputFiles(flags.input.getValue()).checkOutputs(flags.output.getValue()))
    return refuse(std::move(clash));
  llvm::Expected<DesignSource> source = DesignSource::read(flags.input);
  if (llvm::Error problem =
          source ? decodeDesign(source->content, source->name) : source.takeError())
    return refuse(std::move(problem));
  auto file = llvm::MemoryBuffer::getMemBuffer(source->content, source->name);
  std::string result;
  llvm::raw_string_ostream os(result);
  bool passed = succeeded(flags.split ? processParts(std::move(file), flags, *options, os)
                                      : processPart(std::move(file), flags, *options, os));
  // The parts that passed are worth seeing, but not worth leaving in a file.
  if (!passed && flags.output == "-")
    llvm::outs() << result;
  return passed ? finish(writeFile(flags.output, result)) : ExitCode::Refused;
}

} // namespace tessera
