#include "BuildSteps.h"
#include "tessera/Targets/Sequence/ControlPackets.h"
#include "tessera/Targets/Sequence/Instructions.h"
#include "tessera/Transforms/Control/Passes.h"

#include "mlir/Pass/PassManager.h"

using namespace mlir;

namespace tessera {
namespace {

/// A module with only the device, whose only sequence is the one that `pass` adds.
OwningOpRef<ModuleOp> withConfiguringSequence(aie::DeviceOp device, std::unique_ptr<Pass> pass) {
  OwningOpRef<ModuleOp> module = ModuleOp::create(device.getLoc());
  auto copy = cast<aie::DeviceOp>(device->clone());
  module->push_back(copy);
  for (auto sequence : llvm::make_early_inc_range(copy.getOps<aie::RuntimeSequenceOp>()))
    sequence.erase();
  PassManager passes(device.getContext(), ModuleOp::getOperationName(),
                     OpPassManager::Nesting::Implicit);
  passes.addPass(std::move(pass));
  return succeeded(passes.run(*module)) ? std::move(module) : nullptr;
}

LogicalResult addTransaction(BuildState &state, aie::DeviceOp device) {
  OwningOpRef<ModuleOp> module =
      withConfiguringSequence(device, createConvertToTransaction(state.programs));
  if (!module)
    return failure();
  return state.files.add(Output::Transaction, device, device.getSymName(), "",
                         printModule(*module));
}

LogicalResult addPackets(BuildState &state, aie::DeviceOp device) {
  OwningOpRef<ModuleOp> module =
      withConfiguringSequence(device, createConvertToControlPackets(state.programs));
  if (!module || failed(lowerSequences(*module, state.request.compile)))
    return failure();
  aie::DeviceOp copy = *module->getOps<aie::DeviceOp>().begin();
  aie::RuntimeSequenceOp sequence = *copy.getOps<aie::RuntimeSequenceOp>().begin();
  FailureOr<SequenceInstructions> built =
      buildInstructions(sequence, {.compact = state.request.compile.compactInstructions});
  auto add = [&](Output kind, ArrayRef<uint32_t> words) {
    return state.files.add(kind, device, device.getSymName(), "", bytesOf(words));
  };
  return success(
      succeeded(built) &&
      succeeded(add(Output::ConfigurationPackets, controlPacketBufferOf(sequence))) &&
      succeeded(add(Output::ConfigurationPacketSequence, writeInstructionStream(built->stream))) &&
      succeeded(addInstructionElf(state, Output::ConfigurationPacketElf, sequence, device)));
}

} // namespace

LogicalResult addDeliveries(BuildState &state) {
  bool wantsPackets =
      state.wantsAny({Output::ConfigurationPackets, Output::ConfigurationPacketSequence,
                      Output::ConfigurationPacketElf});
  for (aie::DeviceOp device : state.devices)
    if ((state.files.wants(Output::Transaction) && failed(addTransaction(state, device))) ||
        (wantsPackets && failed(addPackets(state, device))))
      return failure();
  return success();
}

} // namespace tessera
