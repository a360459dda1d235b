#include "tessera/Compiler/Run.h"

#include "HostCores.h"
#include "RunNames.h"
#include "tessera/Compiler/RunArguments.h"
#include "tessera/Compiler/TraceRegions.h"
#include "tessera/Dialect/Queries.h"

using namespace mlir;

namespace tessera {

FailureOr<Runnable> adoptBinaries(ModuleOp cores, Configuration configuration,
                                  InstructionStream stream, const RunOptions &options) {
  const auto devices = llvm::to_vector(cores.getOps<aie::DeviceOp>());
  const StringRef wanted =
      options.sequence.empty() ? "main" : StringRef(options.sequence).split(':').first;
  const auto *chosen = llvm::find_if(devices, [&](aie::DeviceOp device) {
    return device.getSymName() == wanted || (options.sequence.empty() && devices.size() == 1);
  });
  if (chosen == devices.end())
    return emitError(cores.getLoc())
           << "there is no device @" << wanted
           << "; name the one that the binaries configure with --sequence DEVICE:";
  aie::DeviceOp device = *chosen;
  FailureOr<Runnable> runnable = beginRunnable(device, options);
  if (failed(runnable))
    return failure();
  if (stream.generation != runnable->device->archSpec().generation && stream.device())
    return emitError(device.getLoc()) << "this is " << runnable->device->name
                                      << ", but the instructions are for " << stream.device()->name;
  FailureOr<HostCores> built = buildHostCores(device, options.kernels);
  if (failed(built))
    return failure();
  runnable->kernelsCompiled = built->kernelsCompiled;
  runnable->programsCompiled = built->programsCompiled;
  runnable->kernelInputs = std::move(built->inputs);
  runnable->hasUnwatchedKernels = built->hasUnwatchedKernels;
  runnable->stream = std::move(stream);
  runnable->ownImage = chosen - devices.begin() + 1;
  sim::Image &image =
      runnable->images[runnable->ownImage] = {std::move(configuration), namesOf(device)};
  for (HostCore &core : built->cores)
    image.cores[*coordOf(core.op.getTile())] = core.loader;
  // If the file has the sequence too, that sizes the buffers.
  const StringRef name = StringRef(options.sequence).split(':').second;
  if (!name.empty() || llvm::hasSingleElement(device.getOps<aie::RuntimeSequenceOp>())) {
    FailureOr<aie::RuntimeSequenceOp> sequence =
        chooseSequence(cores, (device.getSymName() + ":" + name).str());
    if (failed(sequence))
      return failure();
    describeArguments(*sequence, *runnable);
  }
  // The binaries need not be what Tessera would make of that sequence.
  runnable->traceRegions = programmedTraceRegions(device, *runnable);
  return runnable;
}

} // namespace tessera
