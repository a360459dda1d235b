#include "tessera/Pipelines/Pipeline.h"

#include "tessera/Dialect/NpuOps.h"
#include "tessera/Dialect/SequenceOps.h"
#include "tessera/Transforms/Control/Passes.h"
#include "tessera/Transforms/Core/Passes.h"
#include "tessera/Transforms/Fifo/Passes.h"
#include "tessera/Transforms/Layout/Passes.h"
#include "tessera/Transforms/Legacy/Passes.h"
#include "tessera/Transforms/Route/Passes.h"
#include "tessera/Transforms/Sequence/Passes.h"
#include "tessera/Transforms/Trace/Passes.h"

#include "mlir/IR/Verifier.h"
#include "mlir/Pass/PassManager.h"

using namespace mlir;

namespace tessera {
namespace {

/// Callers verify once at the end: after every pass, that would take longer than the passes.
LogicalResult runPasses(ModuleOp module, const CompileOptions &options,
                        function_ref<void(OpPassManager &, const CompileOptions &)> addPasses) {
  PassManager passes(module.getContext(), ModuleOp::getOperationName(),
                     OpPassManager::Nesting::Implicit);
  passes.enableVerifier(options.verifiesEachPass);
  if (options.passTimes) {
    auto timing = std::make_unique<DefaultTimingManager>();
    timing->setEnabled(true);
    timing->setOutput(
        createOutputStrategy(DefaultTimingManager::OutputFormat::Text, *options.passTimes));
    passes.enableTiming(std::move(timing));
  }
  addPasses(passes, options);
  return passes.run(module);
}

void addPassesBeforeAddresses(OpPassManager &passes, const CompileOptions &options) {
  // Older forms.
  passes.addPass(createCanonicalizeDevice());
  passes.addPass(createRouteHerds());
  passes.addPass(createRegisterFifoProcesses());
  passes.addPass(createCreateCores());
  passes.addPass(createLowerMemcpy());
  passes.addPass(createCreateLocks());
  passes.addPass(createLowerMulticast());
  passes.addPass(createLowerBroadcastPacket());

  // What the placer has to count.
  passes.addPass(createLowerPools({.skipVerify = options.skipsPoolCheck}));
  if (options.defaultStackBytes != 0)
    passes.addPass(createSetDefaultStackSize({options.defaultStackBytes}));

  // Placement.
  passes.addPass(createPlaceTiles(
      {.placer = options.placer,
       .coresPerCol = options.coresPerColumn,
       .saEffort = options.placerEffort,
       .saSeed = options.placerSeed,
       .spareControlChannel = options.controlOverlay || options.loadByControlPackets}));

  // Trace and parameters.
  passes.addPass(createInsertTraceFlows());
  passes.addPass(createTraceToConfig());
  passes.addPass(createTracePackRegWrites());
  passes.addPass(createInlineTraceConfig());
  passes.addPass(createLowerScratchpadParameters());

  // This overlay has fixed channels, which fifos must avoid.
  if (options.controlOverlay)
    passes.addPass(createGenerateColumnControlOverlay(
        {.routeShimToTileCtrl = true, .emitStandaloneOverlay = options.loadByControlPackets}));

  // Object fifos.
  passes.addPass(createLowerFifos({.packetSwitched = options.packetSwitchedFifos}));
  passes.addPass(createUnrollFifoLoops({.defaultDynamic = options.dynamicFifos}));

  // Locks, descriptors and cascades.
  passes.addPass(createAssignLockIds());
  passes.addPass(createAssignBdIds());
  passes.addPass(createCheckDescriptorBounds());
  passes.addPass(createResolveRoutes());
  passes.addPass(createLowerCascadeFlows());

  // The control overlay.
  if (options.loadByControlPackets && !options.controlOverlay) {
    passes.addPass(createGenerateColumnControlOverlay({.configuration = true}));
    passes.addPass(createImportOverlay());
  }
  passes.addPass(createAssignTileControllerIds({.npuOnly = true}));
  passes.addPass(createGenerateColumnControlOverlay({.npuOnly = true}));

  // Cores. Their bodies are lowered later, once for each distinct one.
  passes.addPass(createAssignCoreLinkFiles());
}

void addAddressAndRoutePasses(OpPassManager &passes, const CompileOptions &options) {
  passes.addPass(createAssignBufferAddresses({options.allocationScheme, options.allocationBudget}));
  passes.addPass(
      createCreatePathfinderFlows({.allowDeadlockProne = options.allowDeadlockProneRouting}));
}

} // namespace

void addPhysicalPasses(OpPassManager &passes, const CompileOptions &options) {
  addPassesBeforeAddresses(passes, options);
  addAddressAndRoutePasses(passes, options);
}

void addSequencePasses(OpPassManager &passes, const CompileOptions &options) {
  if (!options.keepNestedSequences)
    passes.addPass(createMaterializeRuntimeSequences());

  // Tasks.
  passes.addPass(createMaterializeBdChains());
  passes.addPass(createSubstituteShimDmaAllocations());
  passes.addPass(createUnrollRuntimeSequenceLoops());
  passes.addPass(createDecomposeLargeDmaBd());
  passes.addPass(createSplitLongRepeats());
  passes.addPass(createLowerDynamicBdPool({.enforceQueueDepth = options.enforceQueueDepth}));
  passes.addPass(createAssignRuntimeSequenceBdIds(
      {.enforceQueueDepth = options.enforceQueueDepth, .reclaimBds = options.reclaimsDescriptors}));
  passes.addPass(createDmaTasksToNpu());

  // Instructions.
  passes.addPass(createLowerDmaChannelReset());
  passes.addPass(createDmaToNpu({.enforceQueueDepth = options.enforceQueueDepth}));
  passes.addPass(createLowerSetLock());
  passes.addPass(createLowerCoreReset());
}

/// One walk over a long sequence is cheaper than one for each of the passes below.
static bool reconfigures(ModuleOp module) {
  const auto find = [](Operation *op) {
    return isa<aiex::LoadPdiOp, aiex::WriteConfigOp, aiex::WriteTeardownOp, aiex::ControlPacketOp>(
               op)
               ? WalkResult::interrupt()
               : WalkResult::advance();
  };
  return module.walk(find).wasInterrupted();
}

void addReconfigurationPasses(OpPassManager &passes, const CompileOptions &options,
                              const CoreImages *programs) {
  bool expandsAll = options.expandLoadPdis || options.loadByControlPackets ||
                    options.reconfiguration == Reconfiguration::Delta;
  passes.addPass(createExpandLoadPdi({.ctrlPkt = options.loadByControlPackets,
                                      .onlyRequested = !expandsAll,
                                      .reconfigure = options.reconfiguration},
                                     programs));
  passes.addPass(createAssignPdiIds());

  // Control packets, the author's and those of an expanded load.
  passes.addPass(createLegalizeCtrlPacket());
  passes.addPass(createCtrlPacketInferTiles());
  passes.addPass(createCtrlPacketToDma());
  passes.addPass(
      createDmaToNpu({.enforceQueueDepth = options.enforceQueueDepth, .skipsWrittenPushes = true}));
}

LogicalResult lowerToPhysical(ModuleOp module, const CompileOptions &options,
                              function_ref<void()> beforeAddresses) {
  if (beforeAddresses) {
    if (failed(runPasses(module, options, addPassesBeforeAddresses)))
      return failure();
    beforeAddresses();
  }
  const auto rest = beforeAddresses ? addAddressAndRoutePasses : addPhysicalPasses;
  return failure(failed(runPasses(module, options, rest)) || failed(verify(module)));
}

LogicalResult lowerSequences(ModuleOp module, const CompileOptions &options,
                             const CoreImages *programs) {
  const auto addLastPasses = [&](OpPassManager &passes, const CompileOptions &) {
    addReconfigurationPasses(passes, options, programs);
  };
  if (failed(runPasses(module, options, addSequencePasses)) ||
      (reconfigures(module) && failed(runPasses(module, options, addLastPasses))))
    return failure();
  return verify(module);
}

} // namespace tessera
