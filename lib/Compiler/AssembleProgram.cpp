#include "AssembleProgram.h"

#include "tessera/Analysis/CoreSkeleton.h"
#include "tessera/Analysis/SourcePlace.h"
#include "tessera/Compiler/RunArguments.h"
#include "tessera/Dialect/Queries.h"
#include "tessera/Program/Processor.h"

#include "llvm/ADT/SetVector.h"

using namespace mlir;

namespace tessera {

void addHostCode(const HostCores &built, Program &program) {
  for (const HostCore &core : built.cores)
    program.cores.emplace(core.hash, core.code);
  host::addFeatures(program.processorFeatures, built.processorFeatures);
  program.hasUnwatchedCode |= built.hasUnwatchedCode;
  program.record = built.record;
}

void addStandIns(const HostCores &built, CoreImages &images) {
  for (const HostCore &core : built.cores)
    images.setProgram(core.op, core.standIn);
}

void addSkeletons(aie::DeviceOp device, Program &program, CoreImages &images) {
  const check::Skeletons skeletons = buildSkeletons(device);
  for (auto core : device.getOps<aie::CoreOp>()) {
    const uint64_t number = program.cores.size();
    program.cores[number] = skeletons.at(*coordOf(core.getTile()));
    images.setProgram(core, sim::standInImage(number));
  }
}

sim::SequenceNames placesOf(const SequenceInstructions &built) {
  sim::SequenceNames places;
  llvm::append_range(places.instructions, llvm::map_range(built.locations, placeOf));
  return places;
}

LogicalResult addLoweredSequence(aie::RuntimeSequenceOp lowered, SequenceInstructions built,
                                 const LoweredDesign &design, ImageSource imageOf, Program &program,
                                 ArrayRef<aie::DeviceOp> others) {
  auto own = lowered->getParentOfType<aie::DeviceOp>();
  program.device = &own.getTarget();
  Sequence &sequence = program.sequences.emplace_back();
  sequence.image = design.idOf(own);
  sequence.places = placesOf(built);
  sequence.stream = std::move(built.stream);
  describeSequence(lowered, sequence);

  llvm::SetVector<aie::DeviceOp> devices(others.begin(), others.end());
  devices.insert(own);
  // An image with no device is one that the host supplies.
  for (const uint32_t id : sequence.loadedImages())
    if (aie::DeviceOp device = design.deviceWithId(id))
      devices.insert(device);
  for (aie::DeviceOp device : devices) {
    FailureOr<DeviceImage> image = imageOf(device);
    if (failed(image))
      return failure();
    program.images[design.idOf(device)] = std::move(*image);
  }
  return success();
}

} // namespace tessera
