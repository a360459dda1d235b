#include "tessera/Compiler/Compile.h"

#include "BuildSteps.h"
#include "Invocation.h"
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

LogicalResult addProgram(ModuleOp module, ProgramOptions options, const CompileRequest &request,
                         CompileResult &result) {
  const ProgramRequest &wanted = *request.program;
  const ToolchainOptions &toolchain = request.toolchain;
  options.sequence = wanted.sequence;
  options.parameters = wanted.parameters;
  options.kernels = {.sources = wanted.kernels,
                     .folder = wanted.kernelFolder,
                     .flags = wanted.kernelFlags,
                     .stubs = wanted.stubsKernels,
                     .runtimeHeaders = toolchain.kernelHeaders,
                     .objects = wanted.objects,
                     .cacheFolder = toolchain.cacheFolder,
                     .sanitize = toolchain.sanitize,
                     .jobs = toolchain.jobs,
                     .progress = toolchain.onProgress};
  options.hardware = hardwareOptionsOf(request);
  options.usesPeano = wanted.usesPeano;
  const std::vector<std::string> linked = linkedFilesOf(module, options.hardware);
  FailureOr<Program> program =
      wanted.binaries
          ? adoptBinaries(module, wanted.binaries->configuration, wanted.binaries->stream, options)
          : buildProgram(module, options);
  if (failed(program))
    return failure();
  llvm::append_range(program->record.inputs, linked);
  llvm::append_range(result.inputs, program->record.inputs);
  result.program = std::move(*program);
  return success();
}

LogicalResult addAll(Invocation &call, const CompileRequest &request, CompileResult &result) {
  ModuleOp module = call.module();
  if (!request.program)
    return addFiles(module, call.placeholderDevice(), request, result);
  if (!request.outputs.empty() || request.measuresResources) {
    // Each lowers the design with its own programs in the cores.
    const OwningOpRef<ModuleOp> copy = module.clone();
    if (failed(addFiles(*copy, call.placeholderDevice(), request, result)))
      return failure();
    call.dropRepeats();
  }
  return addProgram(module, call.programOptions(), request, result);
}

CompileResult compileInvoked(Invocation &&call, const CompileRequest &request) {
  CompileResult result;
  const bool hasNoError =
      call.module() && (call.hasFatalWarning() || succeeded(addAll(call, request, result)));
  result.succeeded = hasNoError && !call.hasFatalWarning();
  if (hasNoError && !result.succeeded)
    call.report({.text = std::string(kStoppedByWarning)});
  if (!result.succeeded)
    result = {};
  result.diagnostics = std::move(call.messages);
  return result;
}

} // namespace

const OutputFile *CompileResult::find(Output kind) const {
  const auto file = std::ranges::find(files, kind, &OutputFile::kind);
  return file == files.end() ? nullptr : &*file;
}

CompileResult compile(DesignSource source, const CompileRequest &request) {
  return compileInvoked(Invocation(std::move(source), request), request);
}

CompileResult compile(Design &design, const CompileRequest &request) {
  return compileInvoked(Invocation(design, request), request);
}

CompileResult compile(ModuleOp design, const CompileRequest &request) {
  return compileInvoked(Invocation(design, request), request);
}

} // namespace tessera
