#include "tessera/Compiler/BuildProgram.h"

#include "AssembleProgram.h"
#include "BuildPrograms.h"
#include "MakeRoom.h"
#include "RunNames.h"
#include "tessera/Compiler/RunArguments.h"
#include "tessera/Compiler/TraceRegions.h"
#include "tessera/Dialect/NpuOps.h"
#include "tessera/Dialect/Queries.h"
#include "tessera/Dialect/SequenceOps.h"
#include "tessera/Formats/Cdo.h"
#include "tessera/Targets/Configuration/Configuration.h"
#include "tessera/Targets/Core/CoreProgram.h"

#include "llvm/ADT/SetVector.h"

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

/// What is known of a sequence before lowering replaces it.
struct PlannedSequence {
  std::string name;
  std::vector<uint32_t> scratchpad;
  /// One that arrives by writes or control packets is not loaded, but reports need its names.
  llvm::SetVector<aie::DeviceOp> devices;
};

class ProgramBuilder {
public:
  explicit ProgramBuilder(const ProgramOptions &options) : options(options) {}

  LogicalResult prepare(ArrayRef<aie::DeviceOp> devices, CoreKind kind) {
    if (kind == CoreKind::Skeleton) {
      for (aie::DeviceOp device : devices)
        addSkeletons(device, code, programs);
    } else if (failed(options.usesPeano ? buildWithPeano(devices) : buildForHost(devices))) {
      return failure();
    }
    // Lowering a sequence copies other devices' buffers and locks into its own.
    if (llvm::any_of(devices, [&](aie::DeviceOp device) { return !imageOf(device); }))
      return failure();
    return lowerSequences(devices.front()->getParentOfType<ModuleOp>(), options.compile, &programs);
  }

  FailureOr<Program> build(aie::RuntimeSequenceOp lowered, const PlannedSequence &planned,
                           const LoweredDesign &design) {
    FailureOr<SequenceInstructions> built = encode(lowered);
    if (failed(built))
      return failure();
    const auto copyImage = [&](aie::DeviceOp device) -> FailureOr<DeviceImage> {
      if (const DeviceImage *image = imageOf(device))
        return DeviceImage(*image);
      return failure();
    };
    Program program = code;
    if (failed(addLoweredSequence(lowered, std::move(*built), design, copyImage, program,
                                  planned.devices.getArrayRef())))
      return failure();
    Sequence &sequence = program.sequences.front();
    sequence.scratchpad = planned.scratchpad;
    if (sequence.traceRegions.empty())
      sequence.traceRegions = programmedTraceRegions(
          planned.devices.front(), program.images[*sequence.image].configuration, sequence.stream);
    return program;
  }

private:
  LogicalResult buildWithPeano(ArrayRef<aie::DeviceOp> devices) {
    BuildFiles none({});
    return createHardwareCores(options.hardware)->loadPrograms(devices, programs, none);
  }

  LogicalResult buildForHost(ArrayRef<aie::DeviceOp> devices) {
    const auto find = [&](StringRef name) -> llvm::Expected<std::string> {
      llvm::Expected<std::string> path = options.hardware.find(name);
      if (options.kernels.stubs)
        return llvm::expectedToOptional(std::move(path)).value_or("");
      return path;
    };
    for (aie::DeviceOp device : devices)
      if (failed(loadSuppliedElfs(device, find, programs)))
        return failure();
    FailureOr<HostCores> built = buildHostCores(devices, options.kernels);
    if (failed(built))
      return failure();
    addHostCode(*built, code);
    addStandIns(*built, programs);
    return success();
  }

  /// Null after an error.
  const DeviceImage *imageOf(aie::DeviceOp device) {
    if (const auto known = images.find(device); known != images.end())
      return &known->second;
    FailureOr<DeviceConfiguration> parts = buildConfiguration(device, {.programs = &programs});
    if (failed(parts))
      return nullptr;
    llvm::Expected<Configuration> reread = readCdo(writeCdo(parts->joined()));
    if (reread)
      return &(images[device] = {std::move(*reread), namesOf(device, programs)});
    device.emitOpError("has a CDO that does not read back: ") << llvm::toString(reread.takeError());
    return nullptr;
  }

  FailureOr<SequenceInstructions> encode(aie::RuntimeSequenceOp lowered) const {
    FailureOr<SequenceInstructions> built = buildInstructions(
        lowered, {.scalars = options.scalars, .compact = options.compile.compactInstructions});
    if (failed(built))
      return failure();
    if (llvm::Error error =
            readInstructionStream(writeInstructionStream(built->stream)).moveInto(built->stream))
      return lowered.emitOpError("has instructions that do not read back: ")
             << llvm::toString(std::move(error));
    return built;
  }

  const ProgramOptions &options;
  Program code; ///< Only the cores, which all sequences share.
  CoreImages programs;
  llvm::DenseMap<Operation *, DeviceImage> images;
};

} // namespace

FailureOr<std::vector<Program>> buildPrograms(ArrayRef<aie::RuntimeSequenceOp> sequences,
                                              const ProgramOptions &options, CoreKind kind) {
  auto design = sequences.front()->getParentOfType<ModuleOp>();
  const SymbolTable symbols(design);
  std::vector<PlannedSequence> plans;
  llvm::SetVector<aie::DeviceOp> devices;
  for (aie::RuntimeSequenceOp sequence : sequences) {
    if (failed(checkCanRun(sequence->getParentOfType<aie::DeviceOp>())))
      return failure();
    FailureOr<std::vector<uint32_t>> scratchpad = buildScratchpad(design, options.parameters);
    if (failed(scratchpad) || failed(checkScalars(sequence, options.scalars)))
      return failure();
    plans.push_back({nameOfSequence(sequence).str(), std::move(*scratchpad),
                     devicesReachedBy(sequence, symbols)});
    devices.insert_range(plans.back().devices);
  }
  ProgramBuilder builder(options);
  if (failed(builder.prepare(devices.getArrayRef(), kind)))
    return failure();

  const LoweredDesign lowered(design);
  std::vector<Program> programs;
  for (const PlannedSequence &planned : plans) {
    aie::RuntimeSequenceOp sequence = lowered.sequenceNamed(planned.name);
    if (!sequence)
      return emitError(design.getLoc())
             << "lowering has removed the sequence '" << planned.name << "'";
    FailureOr<Program> program = builder.build(sequence, planned, lowered);
    if (failed(program))
      return failure();
    programs.push_back(std::move(*program));
  }
  return programs;
}

FailureOr<Program> buildProgram(ModuleOp design, const ProgramOptions &options) {
  const auto makeRoom = [&] {
    makeRoomForPrograms(llvm::to_vector(design.getOps<aie::DeviceOp>()), options.compile,
                        *createHardwareCores(options.hardware), BuildFiles({}));
  };
  if (failed(options.usesPeano ? lowerToPhysical(design, options.compile, makeRoom)
                               : lowerToPhysical(design, options.compile)))
    return failure();
  const FailureOr<aie::RuntimeSequenceOp> sequence = chooseSequence(design, options.sequence);
  if (failed(sequence))
    return failure();
  FailureOr<std::vector<Program>> programs = buildPrograms(*sequence, options, CoreKind::Host);
  if (failed(programs))
    return failure();
  return std::move(programs->front());
}

} // namespace tessera
