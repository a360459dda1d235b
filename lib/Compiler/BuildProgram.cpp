#include "tessera/Compiler/Run.h"

#include "HostCores.h"
#include "LoweredDesign.h"
#include "RunNames.h"
#include "tessera/Compiler/DesignCheck.h"
#include "tessera/Compiler/RunArguments.h"
#include "tessera/Compiler/TraceRegions.h"
#include "tessera/Dialect/NpuOps.h"
#include "tessera/Dialect/Queries.h"
#include "tessera/Dialect/SequenceOps.h"
#include "tessera/Formats/Cdo.h"
#include "tessera/Targets/Configuration/Configuration.h"
#include "tessera/Targets/Sequence/Instructions.h"

using namespace mlir;

namespace tessera {
namespace {

/// The sequence's own device first, then those that a launch may configure.
llvm::SetVector<aie::DeviceOp> devicesReachedBy(aie::RuntimeSequenceOp sequence,
                                                const SymbolTable &symbols) {
  auto design = sequence->getParentOfType<ModuleOp>();
  llvm::SetVector<aie::DeviceOp> devices;
  devices.insert(sequence->getParentOfType<aie::DeviceOp>());
  const auto visit = [&](Operation *op) {
    auto name =
        op->getAttrOfType<FlatSymbolRefAttr>(isa<aiex::ConfigureOp>(op) ? "symbol" : "device_ref");
    if (auto device = name ? symbols.lookup<aie::DeviceOp>(name.getAttr()) : nullptr)
      devices.insert(device);
    else if (isa<aiex::LoadPdiOp>(op))
      devices.insert_range(design.getOps<aie::DeviceOp>());
  };
  sequence.walk(visit);
  for (size_t next = 1; next < devices.size(); ++next)
    for (auto nested : aie::DeviceOp(devices[next]).getOps<aie::RuntimeSequenceOp>())
      nested.walk(visit);
  return devices;
}

LogicalResult addPrograms(ArrayRef<aie::DeviceOp> devices, const RunOptions &options,
                          Runnable &runnable) {
  if (options.loadPrograms) {
    llvm::for_each(devices, options.loadPrograms);
    return success();
  }
  FailureOr<HostCores> built = buildHostCores(devices, options.kernels);
  if (failed(built))
    return failure();
  runnable.kernelsCompiled = built->kernelsCompiled;
  runnable.programsCompiled = built->programsCompiled;
  runnable.kernelInputs = std::move(built->inputs);
  runnable.hasUnwatchedKernels = built->hasUnwatchedKernels;
  for (const HostCore &core : built->cores) {
    runnable.programs.emplace(core.hash, core.loader);
    core.op->setAttr(
        kProgramAttr,
        DenseI32ArrayAttr::get(core.op->getContext(), llvm::to_vector_of<int32_t>(core.standIn)));
  }
  return success();
}

using Images = llvm::DenseMap<Operation *, sim::Image>;

LogicalResult addImage(aie::DeviceOp device, Images &images) {
  FailureOr<DeviceConfiguration> parts = buildConfiguration(device);
  if (failed(parts))
    return failure();
  llvm::Expected<Configuration> reread = readCdo(writeCdo(parts->joined()));
  if (!reread)
    return device.emitOpError("has a CDO that does not read back: ")
           << llvm::toString(reread.takeError());
  images[device] = {std::move(*reread), namesOf(device)};
  return success();
}

/// Gives a launch the images that it uses, and builds those of devices that lowering added. One
/// that arrives by writes or control packets is not loaded, but reports need its names.
LogicalResult addImages(llvm::SetVector<aie::DeviceOp> devices, const LoweredDesign &design,
                        Images &images, Runnable &runnable) {
  runnable.ownImage = design.idOf(devices.front());
  for (uint32_t id : imagesLoadedBy(runnable.stream))
    if (aie::DeviceOp device = design.deviceWithId(id))
      devices.insert(device);
  for (aie::DeviceOp device : devices) {
    if (!images.contains(device) && failed(addImage(device, images)))
      return failure();
    runnable.images[design.idOf(device)] = images[device];
  }
  return success();
}

LogicalResult addInstructions(aie::RuntimeSequenceOp sequence, const RunOptions &options,
                              Runnable &runnable) {
  FailureOr<SequenceInstructions> built = buildInstructions(
      sequence, {.scalars = options.scalars, .compact = options.compile.compactInstructions});
  if (failed(built))
    return failure();
  if (llvm::Error error =
          readInstructionStream(writeInstructionStream(built->stream)).moveInto(runnable.stream))
    return sequence.emitOpError("has instructions that do not read back: ")
           << llvm::toString(std::move(error));
  llvm::append_range(runnable.names.instructions, llvm::map_range(built->locations, placeOf));
  return success();
}

} // namespace

FailureOr<std::vector<Runnable>> buildRunnables(ArrayRef<aie::RuntimeSequenceOp> sequences,
                                                const RunOptions &options) {
  auto design = sequences.front()->getParentOfType<ModuleOp>();
  const SymbolTable symbols(design);
  std::vector<Runnable> runnables;
  std::vector<std::string> names;
  std::vector<llvm::SetVector<aie::DeviceOp>> reached;
  llvm::SetVector<aie::DeviceOp> devices;
  for (aie::RuntimeSequenceOp sequence : sequences) {
    FailureOr<Runnable> begun = beginRunnable(sequence->getParentOfType<aie::DeviceOp>(), options);
    if (failed(begun) || failed(checkScalars(sequence, options.scalars)))
      return failure();
    runnables.push_back(std::move(*begun));
    names.push_back(fullNameOf(sequence));
    devices.insert_range(reached.emplace_back(devicesReachedBy(sequence, symbols)));
  }
  Images images;
  // Lowering a sequence copies programs into it, and other devices' buffers and locks into its own.
  if (failed(addPrograms(devices.getArrayRef(), options, runnables.front())) ||
      llvm::any_of(devices, [&](aie::DeviceOp next) { return failed(addImage(next, images)); }) ||
      failed(lowerSequences(design, options.compile)))
    return failure();

  const LoweredDesign lowered(design);
  for (auto [runnable, name, used] : llvm::zip_equal(runnables, names, reached)) {
    aie::RuntimeSequenceOp sequence = lowered.sequenceNamed(name);
    if (!sequence)
      return emitError(design.getLoc()) << "lowering has removed the sequence '" << name << "'";
    if (failed(addInstructions(sequence, options, runnable)) ||
        failed(addImages(used, lowered, images, runnable)))
      return failure();
    runnable.programs = runnables.front().programs;
    describeArguments(sequence, runnable);
    if (runnable.traceRegions.empty())
      runnable.traceRegions = programmedTraceRegions(used.front(), runnable);
  }
  return runnables;
}

FailureOr<Runnable> buildRunnable(ModuleOp design, const RunOptions &options) {
  if (failed(lowerToPhysical(design, options.compile)))
    return failure();
  const FailureOr<aie::RuntimeSequenceOp> sequence = chooseSequence(design, options.sequence);
  if (failed(sequence))
    return failure();
  FailureOr<std::vector<Runnable>> runnables = buildRunnables(*sequence, options);
  if (failed(runnables))
    return failure();
  return std::move(runnables->front());
}

} // namespace tessera
