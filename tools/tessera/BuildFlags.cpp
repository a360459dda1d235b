#include "BuildFlags.h"

#include "tessera/Compiler/Design.h"
#include "tessera/Compiler/SimulatorCores.h"
#include "tessera/Dialect/StructureOps.h"
#include "tessera/Support/Error.h"
#include "tessera/Support/WarningNames.h"

#include "llvm/Support/BuryPointer.h"
#include "llvm/Support/Path.h"

#include "mlir/Dialect/Func/IR/FuncOps.h"

#include <set>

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
  add("peano", hardware.peano.folder, "Peano's folder (default: PEANO_INSTALL_DIR)");
  alias("opt-level", add("O", hardware.peano.optLevel,
                         "How hard Peano optimises the cores, 0 to 3 (default: 2)", cl::Prefix));
  alias("nthreads",
        add("j", hardware.jobs,
            "How many cores to compile at once (default: one for each processor)", cl::Prefix));
  add("device-cache", hardware.peano.cacheFolder,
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
      "Package xclbins with this xclbinutil (default: AIE_XCLBINUTIL, else Tessera's writer)");
  add("aiebu-path", request.aiebu, "Package ELFs with this aiebu-asm");

  alias("v", add("verbose", request.mode.verbose, "Print each command and each file"));
  add("n", request.mode.dryRun, "Print the commands and files, but run and write none");
  add("no-check", request.skipsCheck,
      "Build without checking the design, and so even if it hangs or faults");
  add("profile", request.profile, "Print the time of each step");
}

Error BuildFlags::chooseTarget() {
  const StringRef source = targetName.empty() ? "TESSERA_TARGET" : "--target";
  const StringRef name =
      targetName.empty() ? StringRef(std::getenv(source.str().c_str())) : StringRef(targetName);
  if (!is_contained({"", "hw", "sim"}, name))
    return makeError("{0} is '{1}', but the targets are hw and sim", source, name);
  forSimulator = name == "sim";
  if (forSimulator && (hardware.peano.optLevel != PeanoOptions().optLevel || hardware.unified ||
                       hardware.reuseElfs))
    inform("-O, --unified and --no-compile steer Peano, so they do not change a simulator build");
  return Error::success();
}

Error BuildFlags::finish() {
  if (Error problem =
          joinErrors(chooseTarget(), compile.warningPolicy().moveInto(request.warnings)))
    return problem;
  warnings.emplace(request.warnings);
  int level = hardware.peano.optLevel;
  if (level < 0 || level > kMaxOptLevel)
    return makeError("-O is {0}, but the levels are 0 to {1}", level, kMaxOptLevel);
  if (hardware.jobs > kMaxJobs)
    return makeError("-j is {0}, but the limit is {1}", hardware.jobs, kMaxJobs);

  StringRef source = "--xclbinutil-path";
  if (request.xclbinutil.empty()) {
    source = "AIE_XCLBINUTIL";
    request.xclbinutil = StringRef(std::getenv(source.str().c_str()));
  }
  for (auto [program, flag] : {std::pair(&request.xclbinutil, source),
                               std::pair(&request.aiebu, StringRef("--aiebu-path"))})
    if (!program->empty())
      if (Error missing = findTool(*program, flag).moveInto(*program))
        return missing;

  hardware.peano.mode = request.mode;
  request.compile = compile.options;
  request.recordedFlags = {"-O" + itostr(level)};
  append_range(request.recordedFlags, compile.changed());
  if (hardware.unified)
    request.recordedFlags.emplace_back("--unified");
  if (forSimulator)
    request.recordedFlags.emplace_back("--target=sim");
  return Error::success();
}

/// The kernels and programs that the design names.
static void addLinkedFiles(mlir::ModuleOp design, const HardwareOptions &hardware,
                           std::vector<std::string> &paths) {
  std::set<StringRef> names;
  design.walk<mlir::WalkOrder::PreOrder>([&](mlir::Operation *op) {
    auto core = dyn_cast<aie::CoreOp>(op);
    if (core && core.getElfFile() && core.isEmpty())
      names.insert(*core.getElfFile());
    if (core || isa<mlir::func::FuncOp>(op))
      for (const StringRef key : {"link_with", "link_files", "link_merge_files"})
        if (mlir::Attribute files = op->getAttr(key))
          files.walk([&](mlir::StringAttr name) { names.insert(name); });
    return isa<mlir::ModuleOp, aie::DeviceOp>(op) ? mlir::WalkResult::advance()
                                                  : mlir::WalkResult::skip();
  });
  for (const StringRef name : names)
    if (std::optional<std::string> path = expectedToOptional(hardware.find(name)))
      paths.push_back(std::move(*path));
}

ExitCode BuildFlags::run(StringRef path, StringRef workFolder) {
  if (request.xclbin != XclbinOptions() && !BuildFiles(request.outputs).wants(Output::Xclbin))
    warn(*warnings, Warning::UnusedFlag,
         "the flags that describe the xclbin have no effect, since no flag asks for one");
  std::unique_ptr<Design> design = Design::read(path, compile.device, &*warnings);
  if (!design)
    return ExitCode::Refused;
  if (warnings->hasFailed())
    return refuseAfterWarnings();
  for (StringRef folder : {workFolder, sys::path::parent_path(path)})
    if (!folder.empty() && !is_contained(hardware.searchFolders, folder))
      hardware.searchFolders.push_back(folder.str());
  BuildSurroundings &surroundings = request.surroundings;
  surroundings.inputs = {path.str(), request.xclbin.input};
  addLinkedFiles(design->module(), hardware, surroundings.inputs);
  surroundings.series += formatv("\n{0}\n{1}", request.deviceName, request.sequenceName);
  surroundings.isWhole = request.deviceName.empty() && request.sequenceName.empty();
  std::unique_ptr<CoreSource> cores =
      forSimulator ? createSimulatorCores(design->module().getContext(), hardware)
                   : createHardwareCores(hardware);
  const LogicalResult built = build(design->module(), request, *cores);
  // The program ends next, and freeing a large design op by op takes a twentieth of its time.
  BuryPointer(std::move(design));
  return succeeded(built) ? ExitCode::Done : ExitCode::Refused;
}

} // namespace tessera
