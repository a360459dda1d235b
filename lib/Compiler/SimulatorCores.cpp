#include "tessera/Compiler/SimulatorCores.h"

#include "AssembleProgram.h"
#include "RunNames.h"
#include "tessera/Dialect/SequenceOps.h"
#include "tessera/Dialect/Warnings.h"
#include "tessera/Program/ProgramStore.h"
#include "tessera/Program/SimulatorSection.h"
#include "tessera/Sim/Simulator.h"
#include "tessera/Support/Error.h"
#include "tessera/Targets/Core/CoreProgram.h"
#include "tessera/Targets/Core/Outline.h"

using namespace mlir;

namespace tessera {
namespace {

std::string lineOf(Diagnostic &diagnostic, StringRef severity) {
  const sim::SourcePlace place = placeOf(diagnostic.getLocation());
  const std::string where =
      place.file.empty() ? "tessera"
                         : llvm::formatv("{0}:{1}:{2}", place.file, place.line, place.column).str();
  return llvm::formatv("{0}: {1}: {2}", where, severity, diagnostic.str());
}

class SimulatorCores final : public CoreSource {
public:
  SimulatorCores(MLIRContext *context, HardwareOptions options)
      : options(std::move(options)),
        listener(context, [this](Diagnostic &diagnostic) { return overhear(diagnostic); }) {}

  llvm::Error checkAvailable(ArrayRef<aie::DeviceOp> devices) override {
    for (aie::DeviceOp device : devices)
      if (llvm::Error unmodelled = sim::Simulator::create(device.getTarget()).takeError())
        return unmodelled;
    return llvm::Error::success();
  }

  LogicalResult loadPrograms(ArrayRef<aie::DeviceOp> devices, CoreImages &programs,
                             BuildFiles &files) override {
    if (devices.empty())
      return success();
    const Location anywhere = aie::DeviceOp(devices.front()).getLoc();
    if (llvm::Error missing = checkAvailable(devices))
      return emitError(anywhere, toString(std::move(missing)));
    if (options.peano.mode.dryRun)
      return success();

    KernelOptions kernels{.runtimeHeaders = options.kernelHeaders,
                          .cacheFolder = options.peano.cacheFolder,
                          .sanitize = options.sanitize,
                          .isPortable = true,
                          .jobs = options.jobs,
                          .progress = options.progress};
    for (aie::DeviceOp device : devices) {
      if (failed(loadSuppliedElfs(
              device, [&](StringRef name) { return options.find(name); }, programs)))
        return failure();
      designs[device] = namesOf(device, programs);
      for (aie::CoreOp core : device.getOps<aie::CoreOp>())
        if (!core.getElfFile() && failed(findObjects(core, kernels)))
          return failure();
    }
    FailureOr<HostCores> built = buildHostCores(devices, kernels);
    if (failed(built))
      return failure();
    code = std::move(*built);
    addStandIns(code, programs);
    for (HostCore &core : code.cores) {
      // Build scripts wait for these files. Here each is a shared object for the host.
      if (failed(files.add(Output::CoreElf, core.op,
                           core.op->getParentOfType<aie::DeviceOp>().getSymName(),
                           coreSymbol(core.op), *core.code->image)))
        return failure();
    }
    if (!code.cores.empty() && travelWithoutContainer(files))
      if (llvm::Error problem = storeInCache(aie::DeviceOp(devices.front()).getTarget()))
        return emitError(anywhere, toString(std::move(problem)));
    return success();
  }

  FailureOr<std::optional<Payload>> payload(ArrayRef<aie::DeviceOp> devices,
                                            const std::optional<Payload> &earlier) override {
    aie::DeviceOp first = devices.front();
    Program result;
    if (earlier)
      if (llvm::Error problem = readSimulatorSection(*earlier).moveInto(result))
        return emitError(first.getLoc(), "cannot extend the xclbin: ")
               << toString(std::move(problem));
    llvm::append_range(result.warnings, warnings);
    for (aie::DeviceOp device : devices)
      if (failed(addDevice(device, result)))
        return failure();
    // A sequence may write the configuration of a device whose PDI is elsewhere.
    addHostCode(code, result);
    return std::optional(writeSimulatorSection(result));
  }

private:
  static bool travelWithoutContainer(const BuildFiles &files) {
    return llvm::any_of(std::array{Output::Transaction, Output::ConfigurationPackets,
                                   Output::ConfigurationPacketElf},
                        [&](Output kind) { return files.wants(kind); }) ||
           !(files.wants(Output::Xclbin) || files.wants(Output::FullElf));
  }

  llvm::Error storeInCache(const Device &device) const {
    Program program;
    program.device = &device;
    addHostCode(code, program);
    llvm::Expected<host::Cache> cache = host::Cache::open(options.peano.cacheFolder);
    return cache ? storeCores(program, *cache) : cache.takeError();
  }

  /// Fails, so that the diagnostic goes on to be printed.
  LogicalResult overhear(Diagnostic &diagnostic) {
    if (diagnostic.getSeverity() == DiagnosticSeverity::Warning) {
      const Warning name = *warningOf(diagnostic);
      const std::string line = lineOf(diagnostic, "warning");
      StringRef text = line;
      text.consume_back(warningTag(name, WarningLevel::Shown));
      warnings.push_back({text.str(), warningName(name).str()});
      for (Diagnostic &note : diagnostic.getNotes())
        warnings.back().notes += lineOf(note, "note") + "\n";
    }
    return failure();
  }

  LogicalResult findObjects(aie::CoreOp core, KernelOptions &kernels) const {
    for (ArrayAttr list : {core.getLinkFilesAttr(), core.getLinkMergeFilesAttr()}) {
      if (!list)
        continue;
      for (const StringRef name : list.getAsValueRange<StringAttr>())
        if (llvm::Error missing = options.find(name).moveInto(kernels.objects[name.str()]))
          return emitCoreError(core) << "lacks a kernel: " << toString(std::move(missing))
                                     << "; compile it with `tessera cc` first";
    }
    return success();
  }

  LogicalResult addDevice(aie::DeviceOp device, Program &result) const {
    const Device &target = device.getTarget();
    const Device *widest = result.device;
    if (widest && widest->arch != target.arch)
      return device.emitOpError() << "is an " << target.name << ", so it cannot share a container "
                                  << "with an " << widest->name;
    if (!widest || widest->cols < target.cols)
      result.device = &target;
    result.images[result.images.size() + 1].names = designs.lookup(device);
    for (auto sequence : device.getOps<aie::RuntimeSequenceOp>()) {
      if (!scalarArgumentsOf(sequence).empty())
        continue;
      FailureOr<SequenceInstructions> built = buildInstructions(sequence, {});
      if (failed(built))
        return failure();
      result.placesByOutline.emplace(outlineOf(built->stream), placesOf(*built));
    }
    return success();
  }

  HardwareOptions options;
  std::vector<StoredWarning> warnings;
  ScopedDiagnosticHandler listener;
  llvm::DenseMap<Operation *, sim::DesignNames> designs;
  HostCores code;
};

} // namespace

std::unique_ptr<CoreSource> createSimulatorCores(MLIRContext *context, HardwareOptions options) {
  return std::make_unique<SimulatorCores>(context, std::move(options));
}

} // namespace tessera
