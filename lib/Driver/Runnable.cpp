#include "tessera/Driver/Run.h"

#include "DesignCheck.h"
#include "HostCores.h"
#include "RunArguments.h"
#include "RunNames.h"
#include "TraceRegions.h"
#include "tessera/Dialect/NpuOps.h"
#include "tessera/Dialect/Queries.h"
#include "tessera/Dialect/SequenceOps.h"
#include "tessera/Formats/Cdo.h"
#include "tessera/Targets/Configuration.h"
#include "tessera/Targets/Instructions.h"

using namespace mlir;

namespace tessera {
namespace {

/// The sequence's own device first, then those that a launch may configure.
llvm::SetVector<aie::DeviceOp> devicesReachedBy(aie::RuntimeSequenceOp sequence) {
  auto design = sequence->getParentOfType<ModuleOp>();
  const SymbolTable symbols(design);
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

/// Gives ids to the images that a launch uses, and builds those of devices that lowering added.
LogicalResult numberImages(aie::RuntimeSequenceOp sequence, Images images, Runnable &runnable) {
  llvm::DenseSet<uint32_t> loaded;
  for (const Instruction &instruction : runnable.stream.instructions)
    if (const auto *load = std::get_if<LoadPdi>(&instruction))
      loaded.insert(load->id);
  uint32_t id = 0;
  for (auto device : sequence->getParentOfType<ModuleOp>().getOps<aie::DeviceOp>()) {
    ++id;
    if (device == sequence->getParentOp())
      runnable.ownImage = id;
    // A device that arrives by writes or control packets is not loaded, but reports need its names.
    else if (!loaded.contains(id) && !images.contains(device))
      continue;
    if (!images.contains(device) && failed(addImage(device, images)))
      return failure();
    runnable.images[id] = std::move(images[device]);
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

FailureOr<Runnable> buildRunnable(ModuleOp design, const RunOptions &options) {
  if (failed(lowerToPhysical(design, options.compile)))
    return failure();
  FailureOr<aie::RuntimeSequenceOp> sequence = chooseSequence(design, options.sequence);
  if (failed(sequence))
    return failure();
  auto device = (*sequence)->getParentOfType<aie::DeviceOp>();
  const std::string fullName = fullNameOf(*sequence);
  FailureOr<Runnable> begun = beginRunnable(device, options);
  if (failed(begun))
    return failure();
  Runnable &runnable = *begun;
  const llvm::SetVector<aie::DeviceOp> devices = devicesReachedBy(*sequence);
  Images images;
  // Lowering a sequence copies programs into it, and other devices' buffers and locks into its own.
  if (failed(checkScalars(*sequence, options.scalars)) ||
      failed(addPrograms(devices.getArrayRef(), options, runnable)) ||
      llvm::any_of(devices, [&](aie::DeviceOp next) { return failed(addImage(next, images)); }) ||
      failed(lowerSequences(design, options.compile)))
    return failure();

  // A pass may have replaced the op.
  sequence = chooseSequence(design, fullName);
  if (failed(sequence) || failed(addInstructions(*sequence, options, runnable)) ||
      failed(numberImages(*sequence, std::move(images), runnable)))
    return failure();
  describeArguments(*sequence, runnable);
  if (runnable.traceRegions.empty())
    runnable.traceRegions = programmedTraceRegions(device, runnable);
  return begun;
}

} // namespace tessera
