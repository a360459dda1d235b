#include "tessera/Compiler/Compile.h"

#include "BuildSteps.h"
#include "Transcript.h"
#include "tessera/Compiler/HardwareCores.h"
#include "tessera/Compiler/SimulatorCores.h"
#include "tessera/Compiler/Version.h"

#include "mlir/Dialect/Func/IR/FuncOps.h"

#include <set>

using namespace mlir;

namespace tessera {
namespace {

HardwareOptions hardwareOptionsOf(const CompileRequest &request) {
  const ToolchainOptions &toolchain = request.toolchain;
  return {.peano = {.folder = toolchain.peano,
                    .usualFolder = toolchain.usualPeano,
                    .optLevel = toolchain.optLevel,
                    .cacheFolder = toolchain.cacheFolder,
                    .mode = request.mode},
          .searchFolders = toolchain.searchFolders,
          .jobs = toolchain.jobs,
          .unified = toolchain.unified,
          .reuseElfs = toolchain.reuseElfs,
          .progress = toolchain.onProgress,
          .kernelHeaders = toolchain.kernelHeaders,
          .sanitize = toolchain.sanitize};
}

/// The kernels and programs that the design names.
std::vector<std::string> linkedFilesOf(ModuleOp design, const HardwareOptions &hardware) {
  std::set<StringRef> names;
  design.walk<WalkOrder::PreOrder>([&](Operation *op) {
    auto core = dyn_cast<aie::CoreOp>(op);
    if (core && core.getElfFile() && core.isEmpty())
      names.insert(*core.getElfFile());
    if (core || isa<func::FuncOp>(op))
      for (const StringRef key : {"link_with", "link_files", "link_merge_files"})
        if (Attribute files = op->getAttr(key))
          files.walk([&](StringAttr name) { names.insert(name); });
    return isa<ModuleOp, aie::DeviceOp>(op) ? WalkResult::advance() : WalkResult::skip();
  });
  std::vector<std::string> paths;
  for (const StringRef name : names)
    if (std::optional<std::string> path = expectedToOptional(hardware.find(name)))
      paths.push_back(std::move(*path));
  return paths;
}

/// They name no path, so that builds agree wherever they run.
Provenance provenanceOfBuild(const CompileRequest &request, StringRef placeholderDevice) {
  std::vector<std::string> flags{"-O" + llvm::itostr(request.toolchain.optLevel)};
  if (!placeholderDevice.empty())
    flags.push_back("--device=" + placeholderDevice.str());
  llvm::append_range(flags, flagsOf(request.compile));
  if (request.toolchain.unified)
    flags.emplace_back("--unified");
  if (request.forSimulator)
    flags.emplace_back("--target=sim");
  return {tesseraVersion().str(), llvm::join(flags, " ")};
}

LogicalResult addFiles(ModuleOp module, StringRef placeholderDevice, const CompileRequest &request,
                       CompileResult &result) {
  const HardwareOptions hardware = hardwareOptionsOf(request);
  llvm::append_range(result.inputs, linkedFilesOf(module, hardware));
  if (!request.xclbin.input.empty())
    result.inputs.push_back(request.xclbin.input);
  const std::unique_ptr<CoreSource> cores =
      request.forSimulator ? createSimulatorCores(module.getContext(), hardware)
                           : createHardwareCores(hardware);
  BuildState state{module, request, *cores, BuildFiles(request.outputs),
                   provenanceOfBuild(request, placeholderDevice)};
  if (failed(runBuildSteps(state)))
    return failure();
  result.files = state.files.take();
  result.resources = std::move(state.resources);
  return success();
}

/// `design` is the owner of `module`, if that came from text.
CompileResult compileModule(ModuleOp module, const Design *design, const CompileRequest &request,
                            Transcript &transcript) {
  const MessageCollector collector(module.getContext(), transcript.handler,
                                   design ? design->text() : llvm::MemoryBufferRef());
  CompileResult result;
  if (!design && failed(adoptDesign(module)))
    return {.diagnostics = std::move(transcript.messages)};
  const bool mayGoOn = !design || !design->hasFatalWarning();
  const bool isBuilt =
      mayGoOn &&
      succeeded(addFiles(module, design ? design->placeholderDevice() : "", request, result));
  if (!mayGoOn || (isBuilt && transcript.hasError()))
    transcript.handler({.text = std::string(kStoppedByWarning)});
  if (!isBuilt || transcript.hasError())
    return {.diagnostics = std::move(transcript.messages)};
  result.succeeded = true;
  result.diagnostics = std::move(transcript.messages);
  return result;
}

} // namespace

const OutputFile *CompileResult::find(Output kind) const {
  const auto file = std::ranges::find(files, kind, &OutputFile::kind);
  return file == files.end() ? nullptr : &*file;
}

CompileResult compile(DesignSource source, const CompileRequest &request) {
  Transcript transcript(request);
  WarningGate warnings(request.warnings);
  const auto design = Design::parse(std::move(source), transcript.handler, &warnings);
  if (!design)
    return {.diagnostics = std::move(transcript.messages)};
  return compileModule(design->module(), design.get(), request, transcript);
}

CompileResult compile(Design &design, const CompileRequest &request) {
  Transcript transcript(request);
  return compileModule(design.module(), &design, request, transcript);
}

CompileResult compile(ModuleOp design, const CompileRequest &request) {
  Transcript transcript(request);
  return compileModule(design, nullptr, request, transcript);
}

} // namespace tessera
