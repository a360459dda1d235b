#include "BuildFlags.h"

#include "Console.h"
#include "Installation.h"
#include "tessera/Runtime/Environment.h"
#include "tessera/Support/Error.h"
#include "tessera/Support/WarningNames.h"

#include "llvm/Support/BuryPointer.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace tessera {

constexpr int kMaxOptLevel = 3;
constexpr unsigned kMaxJobs = 1024;

template <typename T, typename... Modifiers>
cl::Option &BuildFlags::add(StringRef name, T &target, StringRef help,
                            const Modifiers &...modifiers) {
  return *declared.emplace_back(std::make_unique<cl::opt<T, /*ExternalStorage=*/true>>(
      name, cl::location(target), cl::desc(help), cl::cat(category), modifiers...));
}

template <typename... Modifiers>
void BuildFlags::alias(StringRef name, cl::Option &option, const Modifiers &...modifiers) {
  declared.push_back(
      std::make_unique<cl::alias>(name, cl::aliasopt(option), cl::desc("An alias"), modifiers...));
}

BuildFlags::BuildFlags() {
  add("target", targetName,
      "hw for an NPU, or sim for the XRT library of the simulator (default: TESSERA_TARGET, else "
      "hw)");
  add("peano", request.toolchain.peano, "Peano's folder (default: PEANO_INSTALL_DIR)");
  alias("opt-level", add("O", request.toolchain.optLevel,
                         "How hard Peano optimises the cores, 0 to 3 (default: 2)", cl::Prefix));
  alias("nthreads",
        add("j", request.toolchain.jobs,
            "How many cores to compile at once (default: one for each processor)", cl::Prefix));
  add("device-cache", request.toolchain.cacheFolder,
      "The folder that keeps compiled cores (default: TESSERA_CACHE_DIR, else the user's cache)");

  add("device-name", request.deviceName, "Build only this device");
  add("sequence-name", request.sequenceName, "Build only this sequence");
  add("fold-ddr-addr-offset", request.foldHostAddressBias,
      "Add 0x80000000 to patches of arguments 5 and up in raw instruction files (the default)");

  add("xclbin-kernel-name", request.xclbin.kernelName, "The kernel's name (default: MLIR_AIE)");
  add("xclbin-instance-name", request.xclbin.instanceName, "Its instance (default: MLIRAIE)");
  add("xclbin-kernel-id", request.xclbin.kernelId, "Its id (default: 0x901)");
  add("xclbin-input", request.xclbin.input, "An xclbin to add the kernel to");
  add("xclbinutil-path", request.xclbinutil,
      "Package xclbins with this xclbinutil (default: AIE_XCLBINUTIL if for an NPU, else "
      "Tessera's writer)");
  add("aiebu-path", request.aiebu, "Package ELFs with this aiebu-asm");

  alias("v", add("verbose", isVerbose, "Print each command and each file"));
  add("n", isDryRun, "Print the commands and files, but run and write none");
  add("no-check", request.skipsCheck,
      "Build without checking the design, and so even if it hangs or faults");
  add("profile", profiles, "Print the time of each step");
}

Error BuildFlags::chooseTarget() {
  const StringRef source = targetName.empty() ? "TESSERA_TARGET" : "--target";
  const StringRef name =
      targetName.empty() ? StringRef(std::getenv(source.str().c_str())) : StringRef(targetName);
  if (!is_contained({"", "hw", "sim"}, name))
    return makeError("{0} is '{1}', but the targets are hw and sim", source, name);
  request.forSimulator = name == "sim";
  if (request.forSimulator && (request.toolchain.optLevel != ToolchainOptions().optLevel ||
                               request.toolchain.unified || request.toolchain.reuseElfs))
    inform("-O, --unified and --no-compile steer Peano, so they do not change a simulator build");
  return request.forSimulator ? sanitizesByEnvironment().moveInto(request.toolchain.sanitize)
                              : Error::success();
}

Error BuildFlags::finish() {
  if (Error problem =
          joinErrors(chooseTarget(), compile.warningPolicy().moveInto(request.warnings)))
    return problem;
  warnings.emplace(request.warnings);
  int level = request.toolchain.optLevel;
  if (level < 0 || level > kMaxOptLevel)
    return makeError("-O is {0}, but the levels are 0 to {1}", level, kMaxOptLevel);
  if (request.toolchain.jobs > kMaxJobs)
    return makeError("-j is {0}, but the limit is {1}", request.toolchain.jobs, kMaxJobs);

  StringRef source = "--xclbinutil-path";
  // MLIR-AIE's Makefiles always set the variable, and AMD's tool would drop the cores' host code.
  if (request.xclbinutil.empty() && !request.forSimulator) {
    source = "AIE_XCLBINUTIL";
    request.xclbinutil = StringRef(std::getenv(source.str().c_str()));
  }
  for (auto [program, flag] : {std::pair(&request.xclbinutil, source),
                               std::pair(&request.aiebu, StringRef("--aiebu-path"))})
    if (!program->empty())
      if (Error missing = findTool(*program, flag).moveInto(*program))
        return missing;

  request.compile = compile.options;
  request.onDiagnostic = printMessage;
  request.mode = printingToolMode(isVerbose, isDryRun);
  request.stepTimes = profiles ? &errs() : request.compile.passTimes;
  request.toolchain.kernelHeaders = kernelHeadersFolder();
  request.toolchain.usualPeano = peanoBesideTessera();
  request.toolchain.onProgress = progressPrinter(showsProgress);
  return Error::success();
}

ExitCode BuildFlags::save(const CompileResult &result, StringRef design) {
  if (isVerbose || isDryRun)
    for (const OutputFile &file : result.files)
      outs() << "write " << file.path << '\n';
  if (isDryRun)
    return ExitCode::Done;
  std::vector<std::string> inputs{design.str()};
  append_range(inputs, result.inputs);
  if (Error problem = saveOutputs(result.files, inputs))
    return refuse(std::move(problem));
  history.series += formatv("\n{0}\n{1}", request.deviceName, request.sequenceName);
  history.isWhole = request.deviceName.empty() && request.sequenceName.empty();
  if (const std::vector<std::string> kept = removeOutdated(result.files, inputs, history);
      !kept.empty())
    inform(describeKept(kept));
  return ExitCode::Done;
}

ExitCode BuildFlags::run(std::unique_ptr<Design> design, StringRef path, StringRef workFolder,
                         ReportFormat report) {
  if (!design)
    return ExitCode::Refused;
  if (request.xclbin != XclbinOptions() && none_of(request.outputs, [](const OutputRequest &each) {
        return each.kind == Output::Xclbin;
      }))
    warn(*warnings, Warning::UnusedFlag,
         "the flags that describe the xclbin have no effect, since no flag asks for one");
  std::vector<std::string> &searched = request.toolchain.searchFolders;
  for (StringRef folder : {workFolder, sys::path::parent_path(path)})
    if (!folder.empty() && !is_contained(searched, folder))
      searched.push_back(folder.str());
  request.measuresResources = report != ReportFormat::None;

  const CompileResult result = tessera::compile(*design, request);
  // The program ends next, and freeing a large design op by op takes a twentieth of its time.
  BuryPointer(std::move(design));
  if (!result.succeeded || save(result, path) != ExitCode::Done)
    return ExitCode::Refused;
  if (report == ReportFormat::Text)
    view::printTable(outs(), result.resources);
  else if (report == ReportFormat::Json)
    outs() << formatv("{0:2}\n", json::Value(view::describe(result.resources)));
  return ExitCode::Done;
}

} // namespace tessera
