#include "Commands.h"
#include "CompileFlags.h"
#include "DesignFlag.h"
#include "tessera/Analysis/Resources.h"
#include "tessera/Support/Files.h"
#include "tessera/Support/InputFiles.h"
#include "tessera/View/Page.h"

#include "llvm/Support/Path.h"

namespace cl = llvm::cl;

namespace tessera {

static mlir::FailureOr<view::DesignUse> lowerAndMeasure(mlir::ModuleOp module,
                                                        const CompileOptions &options) {
  if (failed(lowerToPhysical(module, options)))
    return mlir::failure();
  auto use = measureDevices(llvm::to_vector(module.getOps<aie::DeviceOp>()));
  if (failed(use) || failed(lowerSequences(module, options)) ||
      failed(measureSequences(module, {.compact = options.compactInstructions}, *use)))
    return mlir::failure();
  return use;
}

ExitCode viewCommand(const CommandLine &line) {
  DesignFlag input;
  cl::opt<std::string> output("o", cl::Required, cl::value_desc("OUT.html"),
                              cl::desc("The page to write"));
  cl::opt<std::string> hangPath(
      "hang", cl::value_desc("REPORT.json"),
      cl::desc("Mark the waits that tessera run or check reported with --format=json"));
  CompileFlags flags;
  if (!line.parse("Draws a design's tiles, routes, link load and memory as one HTML page.\n\n"
                  "  tessera view design.mlir -o design.html\n"
                  "  tessera view design.py -o design.html -- --dev npu2\n"
                  "  tessera check design.mlir --format=json > hang.json\n"
                  "  tessera view design.mlir --hang hang.json -o hang.html\n"))
    return ExitCode::WrongCommandLine;
  if (llvm::Error problem = input.check())
    return line.misuse(toString(std::move(problem)));

  const std::string &path = input.path();
  llvm::Expected<WarningPolicy> policy = flags.warningPolicy();
  if (!policy)
    return line.misuse(toString(policy.takeError()));
  WarningGate warnings(*policy);
  if (llvm::Error clash = InputFiles({path, hangPath}).checkOutputs(output.getValue()))
    return refuse(std::move(clash));
  std::unique_ptr<Design> design = input.read(flags.device, warnings);
  if (!design)
    return ExitCode::Refused;
  mlir::FailureOr<view::DesignUse> use = lowerAndMeasure(design->module(), flags.options);
  if (failed(use))
    return ExitCode::Refused;
  if (warnings.hasFailed())
    return refuseAfterWarnings();
  if (llvm::all_of(*use, [](const view::DeviceUse &device) { return device.tiles.empty(); }))
    return refuse("'" + path + "' uses no tile, so there is nothing to draw");

  std::optional<view::HangReport> hang;
  if (hangPath.getNumOccurrences()) {
    auto text = readFile(hangPath);
    if (!text)
      return refuse(text.takeError());
    if (llvm::Error error =
            view::HangReport::parse((*text)->getBuffer(), *use, design->fingerprint())
                .moveInto(hang))
      return refuse("cannot use '" + hangPath + "': " + toString(std::move(error)));
  }
  return finish(writeFile(output, view::renderPage(llvm::sys::path::filename(path), *use, hang)));
}

} // namespace tessera
