#include "tessera/Driver/Commands.h"
#include "tessera/Driver/CompileFlags.h"
#include "tessera/Driver/Design.h"
#include "tessera/Driver/OutputFolder.h"
#include "tessera/Driver/Pairs.h"
#include "tessera/Formats/Cdo.h"
#include "tessera/Targets/Configuration.h"
#include "tessera/Targets/ControlPackets.h"
#include "tessera/Targets/CoreModule.h"
#include "tessera/Targets/Instructions.h"
#include "tessera/Targets/SequenceCpp.h"
#include "tessera/Transforms/Sequence/Parameters.h"

using namespace mlir;
namespace cl = llvm::cl;

namespace tessera {
namespace {

LogicalResult addPhysicalIr(ModuleOp module, OutputFolder &folder) {
  std::string text;
  llvm::raw_string_ostream os(text);
  module.print(os, OpPrintingFlags().assumeVerified());
  os << '\n';
  return folder.add(module, "physical.mlir", std::move(text));
}

LogicalResult addConfiguration(aie::DeviceOp device, OutputFolder &folder) {
  FailureOr<DeviceConfiguration> parts = buildConfiguration(device);
  StringRef name = device.getSymName();
  return success(
      succeeded(parts) &&
      succeeded(folder.add(device, name + "_aie_cdo_init.bin", writeCdo(parts->init))) &&
      succeeded(folder.add(device, name + "_aie_cdo_enable.bin", writeCdo(parts->enable))));
}

LogicalResult addCores(ModuleOp module, OutputFolder &folder) {
  for (auto device : module.getOps<aie::DeviceOp>()) {
    FailureOr<std::vector<CoreFiles>> cores = buildCoreFiles(device);
    if (failed(cores))
      return failure();
    for (CoreFiles &core : *cores) {
      const std::string stem = (device.getSymName() + "_" + core.symbol).str();
      if (failed(folder.add(core.op, stem + ".ll", std::move(core.ir))) ||
          failed(folder.add(core.op, stem + ".ld.script", std::move(core.linkerScript))))
        return failure();
    }
  }
  return success();
}

/// A dynamic sequence has no one stream, so it becomes C++ that builds the stream for a launch.
LogicalResult addSequence(aie::DeviceOp device, aie::RuntimeSequenceOp sequence,
                          const InstructionOptions &launch, OutputFolder &folder) {
  std::string name = (device.getSymName() + "_" + sequence.getSymName()).str();
  if (ArrayRef<uint32_t> packets = controlPacketBufferOf(sequence);
      !packets.empty() && failed(folder.add(sequence, "ctrlpkt_" + name + ".bin", packets)))
    return failure();
  std::string stem = "insts_" + name;
  bool isDynamic = !scalarArgumentsOf(sequence).empty();
  if (!isDynamic || !launch.scalars.empty()) {
    FailureOr<SequenceInstructions> built =
        buildInstructions(sequence, isDynamic ? launch : InstructionOptions());
    return success(
        succeeded(built) &&
        succeeded(folder.add(sequence, stem + ".bin", writeInstructionStream(built->stream))));
  }
  FailureOr<std::string> text = buildSequenceCpp(sequence);
  if (failed(text))
    return failure();
  emitRemark(sequence.getLoc()) << "this sequence depends on its scalar arguments, so " << stem
                                << ".h holds a C++ function that builds its instruction stream; "
                                   "--scalar N=VALUE gives the stream for fixed values";
  return folder.add(sequence, stem + ".h", std::move(*text));
}

LogicalResult addSequences(ModuleOp module, const InstructionOptions &launch,
                           OutputFolder &folder) {
  bool usesScalars = false;
  for (auto device : module.getOps<aie::DeviceOp>())
    for (auto sequence : device.getOps<aie::RuntimeSequenceOp>()) {
      usesScalars |= !scalarArgumentsOf(sequence).empty();
      if (failed(addSequence(device, sequence, launch, folder)))
        return failure();
    }
  if (!usesScalars && !launch.scalars.empty())
    warn("--scalar has no effect, since no sequence uses a scalar argument");
  if (scratchpadParametersOf(module).empty())
    return success();
  return folder.add(module, "params.txt", parameterFileOf(module));
}

LogicalResult addBinaries(ModuleOp module, const CompileOptions &options,
                          const InstructionOptions &launch, OutputFolder &folder) {
  // Lowering a sequence copies other devices' buffers and locks into its own, so configurations
  // come first. It may also add devices.
  DenseSet<Operation *> configured;
  auto configureNewDevices = [&] {
    return llvm::all_of(module.getOps<aie::DeviceOp>(), [&](aie::DeviceOp device) {
      return !configured.insert(device).second || succeeded(addConfiguration(device, folder));
    });
  };
  if (!configureNewDevices() || failed(lowerSequences(module, options)) || !configureNewDevices())
    return failure();
  return addSequences(module, launch, folder);
}

} // namespace

ExitCode compileCommand(const CommandLine &line) {
  cl::opt<std::string> path(cl::Positional, cl::Required, cl::desc("DESIGN"));
  cl::opt<std::string> output("o", cl::Required, cl::value_desc("DIR"),
                              cl::desc("The folder to write to"));
  cl::opt<bool> physicalOnly("physical-only", cl::desc("Write only physical.mlir"));
  cl::list<std::string> scalars(
      "scalar", cl::value_desc("N=VALUE"),
      cl::desc("Write dynamic sequences' streams for this value of argument N"));
  CompileFlags flags;
  if (!line.parse("Places and routes a design, and writes the binaries that the device loads.\n\n"
                  "  tessera compile design.mlir -o out\n"))
    return ExitCode::WrongCommandLine;
  InstructionOptions launch;
  if (llvm::Error error = parsePairs(scalars, launch.scalars))
    return line.misuse(toString(std::move(error)));

  std::unique_ptr<Design> design = Design::read(path, flags.device);
  if (!design)
    return ExitCode::Refused;
  ModuleOp module = design->module();
  OutputFolder folder(output);
  if (failed(lowerToPhysical(module, flags.options)) || failed(addPhysicalIr(module, folder)) ||
      (!physicalOnly && (failed(addCores(module, folder)) ||
                         failed(addBinaries(module, flags.options, launch, folder)))))
    return ExitCode::Refused;
  return finish(folder.commit());
}

} // namespace tessera
