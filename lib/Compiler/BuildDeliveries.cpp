#include "BuildSteps.h"
#include "tessera/Dialect/NpuOps.h"
#include "tessera/Dialect/SequenceOps.h"
#include "tessera/Targets/Sequence/ControlPackets.h"
#include "tessera/Targets/Sequence/Instructions.h"
#include "tessera/Transforms/Control/Passes.h"
#include "tessera/Transforms/Sequence/Passes.h"

#include "mlir/IR/IRMapping.h"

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

/// The first by which one of the device's sequences brings in the device itself, or null.
aiex::ConfigureOp ownConfigureOf(const BuildState &state, aie::DeviceOp device) {
  for (aie::RuntimeSequenceOp sequence : state.sequencesOf(device))
    for (auto configure : sequence.getOps<aiex::ConfigureOp>())
      if (configure.getSymbol() == device.getSymName())
        return configure;
  return nullptr;
}

/// A copy of the design whose only sequence is that of `configure`, with packets in its place.
OwningOpRef<ModuleOp> withPacketsFor(BuildState &state, aiex::ConfigureOp configure) {
  IRMapping copies;
  OwningOpRef<ModuleOp> module = cast<ModuleOp>(state.module->clone(copies));
  auto kept = cast<aie::RuntimeSequenceOp>(copies.lookup(configure->getParentOp()));
  auto device = kept->getParentOfType<aie::DeviceOp>();
  // Each configure becomes a load, and this one's is told from the others by its place.
  const Location place = OpaqueLoc::get(configure.getOperation(), configure.getLoc());
  copies.lookup(configure.getOperation())->setLoc(place);

  // Inlining brings in other devices' buffers and locks, so the configuration is read first.
  PassManager convert = PassManager::on<aie::DeviceOp>(device.getContext());
  convert.addPass(createConvertToControlPackets(state.programs));
  PassManager inlineCalls = PassManager::on<ModuleOp>(device.getContext());
  inlineCalls.addPass(createMaterializeRuntimeSequences());
  if (failed(convert.run(device)) || failed(inlineCalls.run(*module)))
    return nullptr;
  aie::RuntimeSequenceOp packets = llvm::to_vector(device.getOps<aie::RuntimeSequenceOp>()).back();
  aiex::LoadPdiOp load = *llvm::find_if(kept.getOps<aiex::LoadPdiOp>(),
                                        [&](aiex::LoadPdiOp op) { return op.getLoc() == place; });
  load->getBlock()->getOperations().splice(load->getIterator(),
                                           packets.getBody().front().getOperations());
  load.erase();
  for (auto other : module->getOps<aie::DeviceOp>())
    for (auto sequence : llvm::make_early_inc_range(other.getOps<aie::RuntimeSequenceOp>()))
      if (sequence != kept)
        sequence.erase();
  return module;
}

LogicalResult addPackets(BuildState &state, aie::DeviceOp device) {
  aiex::ConfigureOp configure = ownConfigureOf(state, device);
  OwningOpRef<ModuleOp> module =
      configure ? withPacketsFor(state, configure)
                : withConfiguringSequence(device, createConvertToControlPackets(state.programs));
  if (!module || failed(lowerSequences(*module, state.request.compile, &state.programs)))
    return failure();
  auto copy = module->lookupSymbol<aie::DeviceOp>(device.getSymName());
  aie::RuntimeSequenceOp sequence = *copy.getOps<aie::RuntimeSequenceOp>().begin();
  FailureOr<SequenceInstructions> built = buildStream(state, sequence, /*isForElf=*/false);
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
