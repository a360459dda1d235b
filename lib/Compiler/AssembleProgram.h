// Where every Program of a design is put together, for a run, a check or a container.
#pragma once

#include "HostCores.h"
#include "LoweredDesign.h"
#include "tessera/Program/Program.h"
#include "tessera/Targets/Configuration/CoreImages.h"
#include "tessera/Targets/Sequence/Instructions.h"

namespace tessera {

/// Also notes what the code asks of the processor, and how it was built.
void addHostCode(const HostCores &built, Program &program);

/// Gives each core the stand-in by which it finds its code.
void addStandIns(const HostCores &built, CoreImages &images);

/// Adds the skeletons of a physical device, with their stand-ins.
void addSkeletons(aie::DeviceOp device, Program &program, CoreImages &images);

sim::SequenceNames placesOf(const SequenceInstructions &built);

using ImageSource = llvm::function_ref<mlir::FailureOr<DeviceImage>(aie::DeviceOp)>;

/// Also adds the images of the sequence's device, of those that it loads, and of `others`.
mlir::LogicalResult addLoweredSequence(aie::RuntimeSequenceOp lowered, SequenceInstructions built,
                                       const LoweredDesign &design, ImageSource imageOf,
                                       Program &program, llvm::ArrayRef<aie::DeviceOp> others = {});

} // namespace tessera
