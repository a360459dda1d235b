#include "tessera/Compiler/BuildProgram.h"

#include "AssembleProgram.h"
#include "RunNames.h"
#include "tessera/Compiler/RunArguments.h"
#include "tessera/Compiler/TraceRegions.h"
#include "tessera/Dialect/Queries.h"

using namespace mlir;

namespace tessera {

static FailureOr<aie::DeviceOp> chooseAdoptedDevice(ModuleOp cores, const std::string &wanted) {
  const auto devices = llvm::to_vector(cores.getOps<aie::DeviceOp>());
  std::vector<SequenceName> names;
  for (aie::DeviceOp device : devices)
    names.push_back({device.getSymName().str()});
  if (const std::vector<size_t> matches = bestMatches(names, {wanted}); matches.size() == 1)
    return aie::DeviceOp(devices[matches.front()]);
  return emitError(cores.getLoc())
         << "there is no device @" << (wanted.empty() ? kMainDevice.str() : wanted)
         << "; name the one that the binaries configure with --sequence DEVICE:";
}

FailureOr<Program> adoptBinaries(ModuleOp cores, Configuration configuration,
                                 InstructionStream stream, const ProgramOptions &options) {
  SequenceName name = SequenceName::parse(options.sequence);
  FailureOr<aie::DeviceOp> device = chooseAdoptedDevice(cores, name.device);
  if (failed(device) || failed(checkCanRun(*device)))
    return failure();
  FailureOr<std::vector<uint32_t>> scratchpad = buildScratchpad(cores, options.parameters);
  if (failed(scratchpad))
    return failure();
  Program program{&device->getTarget()};
  if (stream.generation != program.device->archSpec().generation && stream.device())
    return emitError(device->getLoc())
           << "this is " << program.device->name << ", but the instructions are for "
           << stream.device()->name;
  FailureOr<HostCores> built = buildHostCores(*device, options.kernels);
  if (failed(built))
    return failure();
  addHostCode(*built, program);

  name.device = device->getSymName().str();
  Sequence sequence{name, LoweredDesign(cores).idOf(*device), std::move(stream)};
  sequence.scratchpad = std::move(*scratchpad);
  // If the file has the sequence too, that sizes the buffers.
  if (!name.sequence.empty() || llvm::hasSingleElement(device->getOps<aie::RuntimeSequenceOp>())) {
    FailureOr<aie::RuntimeSequenceOp> declared = chooseSequence(cores, name.str());
    if (failed(declared))
      return failure();
    describeSequence(*declared, sequence);
  }
  // The binaries need not be what Tessera would make of that sequence.
  sequence.traceRegions = programmedTraceRegions(*device, configuration, sequence.stream);

  DeviceImage &image = program.images[*sequence.image];
  image = {std::move(configuration), namesOf(*device)};
  for (HostCore &core : built->cores)
    image.cores[*coordOf(core.op.getTile())] = core.code;
  program.sequences.push_back(std::move(sequence));
  return program;
}

} // namespace tessera
