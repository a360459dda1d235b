#include "BuildSteps.h"
#include "JudgeSequences.h"
#include "MakeRoom.h"
#include "tessera/Compiler/RunArguments.h"
#include "tessera/Dialect/NpuOps.h"
#include "tessera/Dialect/SequenceOps.h"
#include "tessera/Dialect/Warnings.h"
#include "tessera/Formats/Cdo.h"
#include "tessera/Targets/Core/CoreModule.h"

#include "mlir/Support/Timing.h"

using namespace mlir;

namespace tessera {
namespace {

/// These are worthless without the cores' programs.
constexpr Output kProgramOutputs[] = {Output::CoreElf,
                                      Output::Pdi,
                                      Output::Xclbin,
                                      Output::FullElf,
                                      Output::Transaction,
                                      Output::ConfigurationPackets,
                                      Output::ConfigurationPacketSequence,
                                      Output::ConfigurationPacketElf};

constexpr Output kSequenceOutputs[] = {
    Output::Instructions, Output::InstructionElf,  Output::LocationMap, Output::SequenceCpp,
    Output::SequenceIr,   Output::SequencePackets, Output::LoweredIr};

template <typename OpTy>
std::string listOfSymbols(ArrayRef<OpTy> ops) {
  auto quoted = [](OpTy op) { return ("'" + op.getSymName() + "'").str(); };
  return ops.empty() ? "none" : llvm::join(llvm::map_range(ops, quoted), ", ");
}

LogicalResult chooseDevices(BuildState &state) {
  const CompileRequest &request = state.request;
  auto all = llvm::to_vector(state.module.getOps<aie::DeviceOp>());
  for (aie::DeviceOp device : all)
    if (request.deviceName.empty() || device.getSymName() == request.deviceName)
      state.devices.push_back(device);
  if (state.devices.empty() && !request.deviceName.empty())
    return emitError(all.empty() ? state.module.getLoc() : all.front().getLoc())
           << "the design has no device '" << request.deviceName << "'; it has "
           << listOfSymbols<aie::DeviceOp>(all);
  SmallVector<aie::RuntimeSequenceOp> sequences;
  for (aie::DeviceOp device : state.devices) {
    if (request.sequenceName.empty() || !state.sequencesOf(device).empty())
      return success();
    llvm::append_range(sequences, device.getOps<aie::RuntimeSequenceOp>());
  }
  if (request.sequenceName.empty())
    return success();
  return emitError(state.module.getLoc())
         << "the design has no sequence '" << request.sequenceName << "'; it has "
         << listOfSymbols<aie::RuntimeSequenceOp>(sequences);
}

LogicalResult addCoreSources(BuildState &state) {
  if (!state.wantsAny({Output::CoreIr, Output::LinkerScript}))
    return success();
  for (aie::DeviceOp device : state.devices) {
    FailureOr<std::vector<CoreFiles>> cores = buildCoreFiles(device);
    if (failed(cores))
      return failure();
    StringRef name = device.getSymName();
    for (const CoreFiles &core : *cores)
      if (failed(state.files.add(Output::CoreIr, core.op, name, core.symbol, core.ir)) ||
          failed(
              state.files.add(Output::LinkerScript, core.op, name, core.symbol, core.linkerScript)))
        return failure();
  }
  return success();
}

/// Whether instruction streams will write other devices' configurations themselves.
bool sequencesHoldPrograms(const BuildState &state) {
  const CompileOptions &options = state.request.compile;
  bool expandsAll = options.expandLoadPdis || options.loadByControlPackets ||
                    options.reconfiguration == Reconfiguration::Delta;
  auto expands = [&](auto op) {
    return op && (op.getExpandMode() ? *op.getExpandMode() != ExpandMode::None : expandsAll);
  };
  bool found = false;
  for (aie::DeviceOp device : state.devices)
    for (aie::RuntimeSequenceOp sequence : device.getOps<aie::RuntimeSequenceOp>())
      sequence.walk([&](Operation *op) {
        found |= expands(dyn_cast<aiex::LoadPdiOp>(op)) ||
                 expands(dyn_cast<aiex::ConfigureOp>(op)) || isa<aiex::WriteConfigOp>(op);
      });
  return found;
}

/// Which outputs hold programs, and of which devices.
struct ProgramUse {
  bool inSequences = false;
  SmallVector<Output> users;
  std::vector<aie::DeviceOp> devices;
};

/// Nothing if no such output is wanted.
std::optional<ProgramUse> programUseOf(BuildState &state) {
  ProgramUse use{sequencesHoldPrograms(state), llvm::to_vector(kProgramOutputs), state.devices};
  use.users.push_back(Output::Cdo);
  if (use.inSequences)
    llvm::append_range(use.users, kSequenceOutputs);
  if (llvm::none_of(use.users, [&](Output kind) { return state.files.wants(kind); }))
    return std::nullopt;
  if (use.inSequences || state.files.wants(Output::FullElf))
    use.devices.assign(state.module.getOps<aie::DeviceOp>().begin(),
                       state.module.getOps<aie::DeviceOp>().end());
  return use;
}

LogicalResult loadPrograms(BuildState &state) {
  const std::optional<ProgramUse> use = programUseOf(state);
  if (!use)
    return success();
  const auto &[inSequences, users, devices] = *use;
  if (llvm::none_of(users, [&](Output kind) { return state.files.demands(kind); }))
    if (llvm::Error missing = state.cores.checkAvailable(devices)) {
      inform(state.module,
             toString(std::move(missing)) + ", so no core ELF, PDI or xclbin was written" +
                 (inSequences ? ", and the instructions and control packets load no program" : ""));
      for (Output kind : kProgramOutputs)
        state.files.leaveOut(kind);
      return success();
    }
  state.hasPrograms = true;
  return state.cores.loadPrograms(devices, state.programs, state.files);
}

LogicalResult configureNewDevices(BuildState &state) {
  if (!state.wantsAny({Output::Cdo, Output::Pdi, Output::Xclbin, Output::FullElf}))
    return success();
  for (aie::DeviceOp device : state.module.getOps<aie::DeviceOp>()) {
    StringRef name = device.getSymName();
    bool isChosen = state.request.deviceName.empty() || name == state.request.deviceName;
    if (state.configurations.contains(device) || !(isChosen || state.files.wants(Output::FullElf)))
      continue;
    FailureOr<DeviceConfiguration> parts =
        buildConfiguration(device, {.programs = &state.programs});
    if (failed(parts))
      return failure();
    auto add = [&](StringRef part, const Configuration &steps) {
      return state.files.add(Output::Cdo, device, name, part, bytesOf(writeCdo(steps)));
    };
    if (isChosen && ((state.hasPrograms && failed(add("elfs", parts->program))) ||
                     failed(add("init", parts->init)) || failed(add("enable", parts->enable))))
      return failure();
    state.configurations[device] = std::move(*parts);
  }
  return success();
}

LogicalResult lowerDesign(BuildState &state) {
  const CompileOptions &options = state.request.compile;
  const std::optional<ProgramUse> use = programUseOf(state);
  const auto makeRoom = [&] {
    makeRoomForPrograms(use->devices, options, state.cores, state.files);
  };
  const bool measures = use && state.cores.canMeasure(use->devices);
  return success(succeeded(measures ? lowerToPhysical(state.module, options, makeRoom)
                                    : lowerToPhysical(state.module, options)) &&
                 (!state.files.wants(Output::PhysicalIr) ||
                  succeeded(state.files.add(Output::PhysicalIr, state.module, "", "",
                                            printModule(state.module)))));
}

/// An xclbin counts the buffers that lowering adds, and a report the descriptors.
bool wantsLoweredSequences(const BuildState &state) {
  return state.wantsAny({Output::Xclbin, Output::FullElf}) || !state.resources.empty() ||
         llvm::any_of(kSequenceOutputs, [&](Output kind) { return state.files.wants(kind); });
}

/// Lowering may add devices, which have no cores.
LogicalResult lowerWantedSequences(BuildState &state) {
  if (!wantsLoweredSequences(state))
    return success();
  return success(succeeded(lowerSequences(state.module, state.request.compile, &state.programs)) &&
                 succeeded(configureNewDevices(state)));
}

LogicalResult beginCheck(BuildState &state) {
  if (state.request.skipsCheck)
    return success();
  for (aie::RuntimeSequenceOp sequence : entrySequencesOf(state.module)) {
    ++state.allEntrySequences;
    if (auto device = sequence->getParentOfType<aie::DeviceOp>();
        llvm::is_contained(state.devices, device) &&
        llvm::is_contained(state.sequencesOf(device), sequence))
      state.entrySequences.push_back(nameOfSequence(sequence).str());
  }
  const bool configuresAll = llvm::hasSingleElement(state.module.getOps<aie::DeviceOp>()) ||
                             state.files.wants(Output::FullElf) ||
                             (state.request.deviceName.empty() &&
                              state.wantsAny({Output::Cdo, Output::Pdi, Output::Xclbin}));
  state.checksOwnStreams =
      wantsLoweredSequences(state) && configuresAll && !sequencesHoldPrograms(state);
  return state.checksOwnStreams ? success() : checkCopy(state);
}

struct Step {
  StringLiteral name;
  LogicalResult (*run)(BuildState &);
};

constexpr Step kSteps[] = {
    {"Choose devices", chooseDevices},
    {"Place and route", lowerDesign},
    {"Report", beginReport},
    {"Check", beginCheck},
    {"Lower cores", addCoreSources},
    {"Compile cores", loadPrograms},
    // Lowering a sequence copies other devices' buffers and locks into its own, so configurations
    // come first.
    {"Configure", configureNewDevices},
    {"Configure", addDeliveries},
    {"Lower sequences", lowerWantedSequences},
    {"Encode sequences", addSequences},
    {"Check", checkSequences},
    {"Package", addContainers},
    {"Report", completeReport},
};

} // namespace

bool BuildState::wantsAny(std::initializer_list<Output> kinds) const {
  return llvm::any_of(kinds, [&](Output kind) { return files.wants(kind); });
}

std::vector<aie::RuntimeSequenceOp> BuildState::sequencesOf(aie::DeviceOp device) const {
  std::vector<aie::RuntimeSequenceOp> chosen;
  for (aie::RuntimeSequenceOp sequence : device.getOps<aie::RuntimeSequenceOp>())
    if (request.sequenceName.empty() || sequence.getSymName() == request.sequenceName)
      chosen.push_back(sequence);
  return chosen;
}

std::string printModule(ModuleOp module) {
  std::string text;
  llvm::raw_string_ostream os(text);
  module.print(os, OpPrintingFlags().assumeVerified());
  os << '\n';
  return text;
}

LogicalResult runBuildSteps(BuildState &state) {
  const WarningFilter filter(state.module.getContext(), state.warnings);
  // It writes its table when it ends.
  DefaultTimingManager timing;
  if (raw_ostream *os = state.request.stepTimes) {
    timing.setEnabled(true);
    timing.setOutput(createOutputStrategy(DefaultTimingManager::OutputFormat::Text, *os));
  }
  TimingScope whole = timing.getRootScope();
  for (const Step &step : kSteps) {
    const TimingScope timer = whole.nest(StringRef(step.name));
    if (failed(step.run(state)))
      return failure();
  }
  return success();
}

} // namespace tessera
