#include "DesignEffects.h"
#include "Reloads.h"

#include "tessera/Dialect/Queries.h"
#include "tessera/Registers/Reconfigure.h"
#include "tessera/Support/Error.h"
#include "tessera/Targets/Configuration/Configuration.h"
#include "tessera/Targets/Sequence/InstructionOps.h"
#include "tessera/Transforms/Route/Overlay.h"
#include "tessera/Transforms/Sequence/Passes.h"
#include "tessera/Transforms/Sequence/SequenceBuilder.h"

#include <map>

using namespace mlir;
using namespace tessera::sequence;

namespace tessera {
#define GEN_PASS_DEF_EXPANDLOADPDI
#include "tessera/Transforms/Sequence/Passes.h.inc"

namespace {

/// Two interchangeable images, either of which resets the array for a new configuration.
using ImagePair = std::array<StringAttr, 2>;

/// What the expansions of all sequences share.
class Images {
public:
  Images(ModuleOp module, const CoreImages *programs)
      : module(module), programs(programs), symbols(module) {}

  FailureOr<aie::DeviceOp> deviceNamed(Operation *user, StringRef name) {
    if (auto device = symbols.lookup<aie::DeviceOp>(name))
      return device;
    return user->emitOpError() << "names @" << name << ", which is not a device";
  }

  /// Null after an error.
  const Configuration *configurationOf(aie::DeviceOp device) {
    auto [entry, isNew] = configurations.try_emplace(device);
    if (!isNew)
      return &entry->second;
    FailureOr<DeviceConfiguration> built = buildConfiguration(device, {.programs = programs});
    return failed(built) ? nullptr : &(entry->second = built->joined());
  }

  /// The images that a load in this mode starts from.
  FailureOr<ImagePair> pairFor(ExpandMode mode, Operation *load) {
    if (mode == ExpandMode::ControlPackets)
      return overlayPair(load);
    const Device &target = deviceOf(load);
    ImagePair &pair = emptyPairs[&target];
    if (!pair[0])
      pair = {emptyDevice("empty_0", target, load->getLoc()),
              emptyDevice("empty_1", target, load->getLoc())};
    return pair;
  }

  /// Null if the module has none.
  aie::DeviceOp overlayDevice() { return symbols.lookup<aie::DeviceOp>(overlay::kDeviceName); }

private:
  FailureOr<ImagePair> overlayPair(Operation *load) {
    aie::DeviceOp original = overlayDevice();
    if (!original || &original.getTarget() != &deviceOf(load))
      return load->emitOpError() << "is to load by control packets, which needs a device @"
                                 << overlay::kDeviceName << " of kind " << deviceOf(load).name
                                 << "; compile with --load-pdi-to-ctrl-pkt";
    if (!overlayCopy) {
      Operation *copy = original->clone();
      SymbolTable::setSymbolName(copy, (overlay::kDeviceName + "_copy").str());
      overlayCopy = symbols.insert(copy);
    }
    return ImagePair{original.getSymNameAttr(), overlayCopy};
  }

  StringAttr emptyDevice(StringRef name, const Device &target, Location loc) {
    auto existing = symbols.lookup<aie::DeviceOp>(name);
    if (existing && &existing.getTarget() == &target &&
        existing.getBody()->without_terminator().empty())
      return existing.getSymNameAttr();
    OpBuilder builder(module.getContext());
    auto device = aie::DeviceOp::create(builder, loc, target, name);
    return symbols.insert(device);
  }

  ModuleOp module;
  const CoreImages *programs;
  SymbolTable symbols;
  std::map<Operation *, Configuration> configurations;
  DenseMap<const Device *, ImagePair> emptyPairs;
  StringAttr overlayCopy;
};

void loadImage(SequenceBuilder &builder, StringAttr name) {
  auto load = aiex::LoadPdiOp::create(builder, TypeRange(), ValueRange());
  load.setDeviceRefAttr(FlatSymbolRefAttr::get(name));
  load.setExpandMode(ExpandMode::None);
}

/// The firmware skips a load of the image that it loaded last, so another goes before it.
LogicalResult separateReloads(SequenceBuilder &builder, Images &images) {
  for (aiex::LoadPdiOp load : reloadsIn(builder.deviceOp)) {
    // Images that are known only by number are the host program's to arrange.
    if (!load.getDeviceRef())
      continue;
    builder.replacing(load);
    FailureOr<ImagePair> pair = images.pairFor(ExpandMode::Write32, load);
    if (failed(pair))
      return failure();
    loadImage(builder, (*pair)[(*pair)[0] == *load.getDeviceRef()]);
  }
  return success();
}

/// One op that becomes writes.
struct Step {
  Operation *op = nullptr;
  aie::DeviceOp target;
  ExpandMode mode = ExpandMode::Write32;
  /// Set for a teardown or a delta. Otherwise the step writes the whole configuration.
  std::optional<Configuration> writes;
  /// A delta is written directly, and must not overtake the packets of the load before it.
  bool precedesDelta = false;

  bool resets() const { return isa<aiex::LoadPdiOp>(op) && !writes; }
};

class SequenceExpansion {
public:
  SequenceExpansion(aie::RuntimeSequenceOp sequence, SequenceBuilder &builder, Images &images,
                    const ExpandLoadPdiOptions &options)
      : sequence(sequence), builder(builder), images(images), options(options) {}

  LogicalResult run() {
    if (sequence.walk([&](Operation *op) { return WalkResult(plan(op)); }).wasInterrupted())
      return failure();
    resetsLeft = llvm::count_if(steps, [](const Step &step) { return step.resets(); });
    hasNestedReset = llvm::any_of(steps, [&](const Step &step) {
      return step.resets() && step.op->getParentOp() != sequence;
    });
    for (const Step &step : steps)
      if (failed(expand(step)))
        return failure();
    return success();
  }

private:
  ExpandMode modeOf(aiex::LoadPdiOp load) const {
    if (!load.getDeviceRef())
      return ExpandMode::None;
    ExpandMode asked = options.ctrlPkt ? ExpandMode::ControlPackets : ExpandMode::Write32;
    return load.getExpandMode().value_or(options.onlyRequested ? ExpandMode::None : asked);
  }

  LogicalResult plan(Operation *op) {
    if (!isa<aiex::LoadPdiOp, aiex::WriteConfigOp, aiex::WriteTeardownOp>(op))
      return success();
    auto load = dyn_cast<aiex::LoadPdiOp>(op);
    Step step{.op = op, .mode = load ? modeOf(load) : ExpandMode::Write32};
    if (step.mode == ExpandMode::None)
      return success();
    FailureOr<aie::DeviceOp> target =
        images.deviceNamed(op, op->getAttrOfType<FlatSymbolRefAttr>("device_ref").getValue());
    if (failed(target) || !images.configurationOf(*target))
      return failure();
    step.target = *target;
    if (isa<aiex::WriteTeardownOp>(op))
      planTeardown(step);
    else if (load && options.reconfigure == Reconfiguration::Delta && !steps.empty())
      planDelta(step);
    steps.push_back(std::move(step));
    return success();
  }

  void planTeardown(Step &step) {
    // What the sequence did is undone too, as far as it can be read.
    RunEffects effects = effectsOfDesign(step.target);
    if (!steps.empty())
      llvm::consumeError(readRun(steps.back().op, step.op, effects));
    step.writes = tearDown(builder.device, *images.configurationOf(step.target), effects);
  }

  void planDelta(Step &step) {
    llvm::Expected<Configuration> delta = deltaTo(step);
    steps.back().precedesDelta = static_cast<bool>(delta);
    if (delta)
      step.writes = std::move(*delta);
    else
      emitRemark(step.op->getLoc()) << "@" << step.target.getSymName()
                                    << " is configured in full: " << toString(delta.takeError());
  }

  llvm::Expected<Configuration> deltaTo(const Step &step) {
    const Step &previous = steps.back();
    if (!isa<aiex::LoadPdiOp>(previous.op) || previous.mode != step.mode)
      return makeError("the configuration before it is loaded in another way");
    if (llvm::Error error = checkCoresWaitForData(previous.target))
      return error;
    RunEffects effects = effectsOfDesign(previous.target);
    if (llvm::Error error = readRun(previous.op, step.op, effects))
      return error;
    aie::DeviceOp loaded =
        step.mode == ExpandMode::ControlPackets ? images.overlayDevice() : nullptr;
    const Configuration *routes = loaded ? images.configurationOf(loaded) : nullptr;
    llvm::Expected<Configuration> delta =
        reconfigure(builder.device, *images.configurationOf(previous.target), effects,
                    *images.configurationOf(step.target), routes ? *routes : Configuration());
    if (!delta)
      return delta;
    if (llvm::Error error = checkRunDrains(previous.target, effects.instructions))
      return error;
    return delta;
  }

  /// Adds the instructions between two ops. Fails at the first op whose effect is not known.
  llvm::Error readRun(Operation *after, Operation *before, RunEffects &effects) {
    if (after->getBlock() != before->getBlock())
      return makeError("control flow decides which configuration comes before it");
    if (!reader)
      reader.emplace(builder.deviceOp, false);
    for (Operation *op = after->getNextNode(); op != before; op = op->getNextNode()) {
      if (isMemoryEffectFree(op))
        continue;
      std::optional<Instruction> instruction = reader->readConstant(op);
      if (!instruction || isa<aiex::LoadPdiOp>(op))
        return makeError("the effect of '{0}' before it is not known at compile time",
                         op->getName());
      effects.instructions.push_back(std::move(*instruction));
    }
    return llvm::Error::success();
  }

  LogicalResult expand(const Step &step) {
    builder.replacing(step.op);
    if (step.resets() && failed(reset(step)))
      return failure();
    if (step.resets() && step.mode == ExpandMode::ControlPackets)
      return sendAsPackets(step);
    for (const ConfigStep &write :
         step.writes ? *step.writes : *images.configurationOf(step.target))
      builder.apply(write);
    step.op->erase();
    return success();
  }

  LogicalResult sendAsPackets(const Step &step) {
    if (step.op->getParentOp() != sequence)
      return builder.error() << "is under run-time control flow, where control packets cannot go; "
                                "give it the expand_mode write32 or none";
    aie::DeviceOp loaded = images.overlayDevice();
    const Configuration *routes = images.configurationOf(loaded);
    if (!routes || failed(overlay::shareTiles(loaded, builder.deviceOp)))
      return failure();
    overlay::shareChannels(loaded, builder.deviceOp);
    builder.deliver(planDelivery(builder.device, *images.configurationOf(step.target), *routes,
                                 step.precedesDelta));
    step.op->erase();
    return success();
  }

  /// The firmware skips a load of the image that it loaded last, also across launches. So every
  /// sequence starts on the first image of the pair, and ends on the second.
  LogicalResult reset(const Step &step) {
    FailureOr<ImagePair> pair = images.pairFor(step.mode, step.op);
    if (failed(pair))
      return failure();
    bool endsOnSecond = --resetsLeft == 0 || hasNestedReset;
    do {
      loadImage(builder, (*pair)[nextImage]);
      nextImage = 1 - nextImage;
    } while (endsOnSecond && nextImage == 1);
    return success();
  }

  aie::RuntimeSequenceOp sequence;
  SequenceBuilder &builder;
  Images &images;
  const ExpandLoadPdiOptions &options;
  std::optional<InstructionReader> reader;
  std::vector<Step> steps;
  int64_t resetsLeft = 0;
  bool hasNestedReset = false;
  int nextImage = 0;
};

struct ExpandLoadPdiPass : impl::ExpandLoadPdiBase<ExpandLoadPdiPass> {
  using Base::Base;
  const CoreImages *programs = nullptr;

  void runOnOperation() override {
    Images images(getOperation(), programs);
    ExpandLoadPdiOptions options{
        .ctrlPkt = ctrlPkt, .onlyRequested = onlyRequested, .reconfigure = reconfigure};
    for (aie::DeviceOp device : llvm::to_vector(getOperation().getOps<aie::DeviceOp>())) {
      SequenceBuilder builder(device);
      for (auto sequence : device.getOps<aie::RuntimeSequenceOp>())
        if (failed(SequenceExpansion(sequence, builder, images, options).run()))
          return signalPassFailure();
      if (failed(separateReloads(builder, images)))
        return signalPassFailure();
    }
  }
};

} // namespace

std::unique_ptr<Pass> createExpandLoadPdi(const ExpandLoadPdiOptions &options,
                                          const CoreImages *programs) {
  auto pass = std::make_unique<ExpandLoadPdiPass>(options);
  pass->programs = programs;
  return pass;
}

} // namespace tessera
