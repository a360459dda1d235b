#include "tessera/Compiler/HardwareCores.h"

#include "tessera/Cores/Host/Symbols.h"
#include "tessera/Dialect/Queries.h"
#include "tessera/Support/Error.h"
#include "tessera/Support/Files.h"
#include "tessera/Support/Jobs.h"
#include "tessera/Targets/Core/CoreModule.h"
#include "tessera/Targets/Core/CoreProgram.h"
#include "tessera/Targets/Core/LinkerScript.h"
#include "tessera/Targets/Core/MergeIr.h"
#include "tessera/Targets/Core/Outline.h"

#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

using namespace mlir;

namespace tessera {
namespace {

/// One core's way to its ELF. Threads read the inputs and write only `elf` and `problem`.
struct CoreJob {
  aie::CoreOp op;
  const ArchSpec *arch = nullptr;
  std::string stem;
  std::vector<IrFile> modules; ///< Empty once there is an object.
  Peano::LinkInputs link;
  std::string elf;
  std::string problem;
};

bool isSupplied(aie::CoreOp core) { return core.getElfFile().has_value(); }

SmallVector<StringRef> namesIn(std::optional<ArrayAttr> list) {
  return list ? llvm::to_vector(list->getAsValueRange<StringAttr>()) : SmallVector<StringRef>();
}

class HardwareCores final : public CoreSource {
public:
  explicit HardwareCores(HardwareOptions options) : options(std::move(options)) {}

  llvm::Error checkAvailable(ArrayRef<aie::DeviceOp> devices) override {
    SmallVector<aie::CoreOp> cores;
    for (aie::DeviceOp device : devices)
      llvm::append_range(cores, device.getOps<aie::CoreOp>());
    if (!llvm::all_of(cores, isSupplied))
      return Peano::locate(options.peano).takeError();
    for (aie::CoreOp core : cores)
      if (llvm::Error missing = options.find(*core.getElfFile()).takeError())
        return missing;
    return llvm::Error::success();
  }

  bool canMeasure(ArrayRef<aie::DeviceOp> devices) override {
    const auto compilesCore = [](aie::DeviceOp device) {
      return !llvm::all_of(device.getOps<aie::CoreOp>(), isSupplied);
    };
    return !options.peano.mode.dryRun && llvm::any_of(devices, compilesCore) &&
           (options.reuseElfs || !llvm::errorToBool(Peano::locate(options.peano).takeError()));
  }

  llvm::DenseMap<Operation *, std::string> linkForMeasuring(ArrayRef<aie::DeviceOp> devices,
                                                            const BuildFiles &files) override {
    if (options.reuseElfs)
      return readEarlierElfs(devices, files);
    std::vector<CoreJob> jobs;
    llvm::DenseMap<Operation *, std::string> roomyScripts;
    llvm::DenseMap<Operation *, std::string> elfs;
    for (aie::DeviceOp device : devices) {
      const FailureOr<CoreMemory> memory = CoreMemory::of(device);
      if (failed(memory) || failed(planDevice(device, jobs)))
        return elfs;
      for (aie::CoreOp core : device.getOps<aie::CoreOp>())
        roomyScripts[core] = buildMeasuringScript(core, *memory).value_or("");
    }
    // Where the trial layout will do, the cache serves the build itself.
    runJobs(jobs.size(), options.jobs, "compiling cores", std::exchange(options.progress, {}),
            [&](size_t index) {
              CoreJob &job = jobs[index];
              if (run(job) || job.link.object.empty())
                return job.problem.empty();
              job.link.script = roomyScripts.lookup(job.op);
              job.problem.clear();
              return run(job);
            });
    for (CoreJob &job : jobs)
      elfs[job.op] = std::move(job.elf);
    return elfs;
  }

  LogicalResult loadPrograms(ArrayRef<aie::DeviceOp> devices, CoreImages &programs,
                             BuildFiles &files) override {
    std::vector<CoreJob> jobs;
    for (aie::DeviceOp device : devices)
      if (!options.reuseElfs && failed(planDevice(device, jobs)))
        return failure();
    runJobs(jobs.size(), options.peano.mode.dryRun ? 1 : options.jobs, "compiling cores",
            options.progress, [&](size_t index) { return run(jobs[index]); });
    llvm::DenseMap<Operation *, StringRef> built;
    for (CoreJob &job : jobs) {
      if (!job.problem.empty())
        return emitCoreError(job.op) << job.problem;
      built[job.op] = job.elf;
    }
    for (aie::DeviceOp device : devices)
      if (failed(loadDevice(device, built, programs, files)))
        return failure();
    return success();
  }

  FailureOr<std::optional<Payload>> payload(ArrayRef<aie::DeviceOp> devices,
                                            const std::optional<Payload> &earlier) override {
    if (earlier)
      return emitError(
          aie::DeviceOp(devices.front()).getLoc(),
          "the xclbin to extend was built for the simulator; build both for one target");
    return earlier;
  }

private:
  FailureOr<std::string> read(aie::CoreOp core, StringRef name) const {
    llvm::Expected<std::string> path = options.find(name);
    auto file = path ? readFile(*path) : path.takeError();
    if (!file)
      return emitCoreError(core) << "lacks a file: " << toString(file.takeError());
    if (host::isBuiltForSimulator((*file)->getBuffer()))
      return emitCoreError(core) << "links '" << *path
                                 << "', which was compiled for the simulator; "
                                 << "compile it again with Peano, or build with --target=sim";
    return (*file)->getBuffer().str();
  }

  llvm::DenseMap<Operation *, std::string> readEarlierElfs(ArrayRef<aie::DeviceOp> devices,
                                                           const BuildFiles &files) const {
    llvm::DenseMap<Operation *, std::string> elfs;
    for (aie::DeviceOp device : devices)
      for (aie::CoreOp core : device.getOps<aie::CoreOp>())
        if (!isSupplied(core))
          elfs[core] =
              read(core, files.pathOf(Output::CoreElf, device.getSymName(), coreSymbol(core)))
                  .value_or("");
    return elfs;
  }

  /// A dry run may come before the kernels are compiled.
  LogicalResult addKernels(CoreJob &job) const {
    bool isDry = options.peano.mode.dryRun;
    for (StringRef name : namesIn(job.op.getLinkMergeFiles())) {
      FailureOr<std::string> ir = isDry ? std::string() : read(job.op, name);
      if (failed(ir))
        return failure();
      job.modules.push_back(
          {llvm::sys::path::filename(name).str(), std::move(*ir), /*isKernel=*/true});
    }
    for (StringRef name : isDry ? SmallVector<StringRef>() : namesIn(job.op.getLinkFiles())) {
      llvm::Expected<std::string> path = options.find(name);
      if (!path)
        return emitCoreError(job.op) << "lacks a kernel: " << toString(path.takeError())
                                     << "; compile it with Peano's clang++ first";
      if (failed(read(job.op, name)))
        return failure();
      job.link.kernelPaths.push_back(std::move(*path));
    }
    return success();
  }

  LogicalResult planDevice(aie::DeviceOp device, std::vector<CoreJob> &jobs) {
    SymbolTableCollection symbols;
    for (aie::CoreOp core : device.getOps<aie::CoreOp>())
      if (failed(checkScalarOnly(core, symbols)))
        return failure();
    FailureOr<std::vector<CoreFiles>> cores = buildCoreFiles(device);
    if (failed(cores))
      return failure();
    for (CoreFiles &core : *cores) {
      if (!peano)
        if (llvm::Error missing = Peano::open(options.peano).moveInto(peano))
          return emitCoreError(core.op) << "cannot be compiled: " << toString(std::move(missing));
      // The device's name stays out, so that devices with the same core share its files.
      CoreJob job{core.op,
                  &device.getTarget().archSpec(),
                  core.symbol,
                  {{core.symbol + ".ll", std::move(core.ir)}},
                  {.script = std::move(core.linkerScript), .searchFolders = options.searchFolders}};
      if (failed(addKernels(job)))
        return failure();
      jobs.push_back(std::move(job));
    }
    if (!options.unified || cores->empty())
      return success();
    return compileTogether(device, MutableArrayRef(jobs).take_back(cores->size()));
  }

  llvm::Expected<std::string> compile(const ArchSpec &arch, StringRef stem,
                                      ArrayRef<IrFile> modules) const {
    llvm::Expected<std::string> ir = mergeForPeano(modules, arch.stackAlignment);
    return ir ? peano->compile(arch, stem, *ir) : ir.takeError();
  }

  LogicalResult compileTogether(aie::DeviceOp device, MutableArrayRef<CoreJob> jobs) const {
    std::vector<IrFile> modules;
    for (CoreJob &job : jobs)
      llvm::append_range(modules, std::exchange(job.modules, {}));
    llvm::Expected<std::string> object = compile(*jobs.front().arch, "cores", modules);
    if (!object)
      return emitError(device.getLoc())
             << "the cores do not compile: " << toString(object.takeError());
    for (CoreJob &job : jobs)
      job.link.object = *object;
    return success();
  }

  bool run(CoreJob &job) const {
    auto attempt = [&](StringRef failure, llvm::Expected<std::string> made, std::string &result) {
      if (llvm::Error problem = std::move(made).moveInto(result))
        job.problem = failure.str() + toString(std::move(problem));
      return job.problem.empty();
    };
    return (job.modules.empty() ||
            attempt("does not compile: ", compile(*job.arch, job.stem, job.modules),
                    job.link.object)) &&
           attempt("does not link: ", peano->link(*job.arch, job.stem, job.link), job.elf);
  }

  LogicalResult loadDevice(aie::DeviceOp device,
                           const llvm::DenseMap<Operation *, StringRef> &built,
                           CoreImages &programs, BuildFiles &files) const {
    FailureOr<CoreMemory> memory = CoreMemory::of(device);
    if (failed(memory))
      return failure();
    for (aie::CoreOp core : device.getOps<aie::CoreOp>()) {
      std::string symbol = coreSymbol(core);
      std::string name = isSupplied(core)
                             ? core.getElfFile()->str()
                             : files.pathOf(Output::CoreElf, device.getSymName(), symbol);
      bool isBuilt = built.contains(core);
      if (isBuilt &&
          failed(files.add(Output::CoreElf, core, device.getSymName(), symbol, built.at(core))))
        return failure();
      if (options.peano.mode.dryRun)
        continue;
      FailureOr<std::string> bytes = isBuilt ? built.at(core).str() : read(core, name);
      if (failed(bytes) || failed(loadElf(core, *bytes, name, *memory, programs)))
        return failure();
    }
    return success();
  }

  HardwareOptions options;
  std::optional<Peano> peano;
};

} // namespace

llvm::Expected<std::string> HardwareOptions::find(StringRef name) const {
  if (llvm::sys::fs::is_regular_file(name))
    return name.str();
  std::string places = "the current folder";
  for (const std::string &folder : searchFolders) {
    if (llvm::sys::path::is_absolute(name))
      return makeError("'{0}' does not exist", name);
    if (std::string path = (folder + "/" + name).str(); llvm::sys::fs::is_regular_file(path))
      return path;
    places += " or '" + folder + "'";
  }
  return makeError("'{0}' is not in {1}", name, places);
}

std::unique_ptr<CoreSource> createHardwareCores(HardwareOptions options) {
  return std::make_unique<HardwareCores>(std::move(options));
}

} // namespace tessera
