#include "BuildSteps.h"
#include "tessera/Dialect/NpuOps.h"
#include "tessera/Dialect/Queries.h"
#include "tessera/Dialect/Warnings.h"
#include "tessera/Formats/Pdi.h"
#include "tessera/Support/WarningNames.h"
#include "tessera/Targets/Sequence/ControlPackets.h"
#include "tessera/Toolchain/Peano/Packagers.h"
#include "tessera/Transforms/Route/Overlay.h"

using namespace mlir;

namespace tessera {
namespace {

/// What MLIR-AIE declares for a kernel that takes fewer.
constexpr int kMinElfBuffers = 3;

/// A sequence may patch an argument that it does not declare.
int buffersOf(aie::DeviceOp device) {
  int count = 0;
  for (aie::RuntimeSequenceOp sequence : device.getOps<aie::RuntimeSequenceOp>()) {
    for (BlockArgument argument : sequence.getBody().getArguments())
      if (isa<BaseMemRefType>(argument.getType()))
        count = std::max<int>(count, argument.getArgNumber() + 1);
    sequence.walk([&](aiex::AddressPatchOp patch) {
      count = std::max(count, std::min<int>(patch.getArgIdx().value_or(0), UINT16_MAX) + 1);
    });
  }
  return count;
}

bool hasOwnSequence(aie::DeviceOp device) {
  return !device.getOps<aie::RuntimeSequenceOp>().empty();
}

/// A device with no sequence is the base on which its sibling's runs, with any control packets.
int xclbinBuffersOf(aie::DeviceOp device) {
  const auto launched = llvm::filter_to_vector(
      device->getParentOfType<ModuleOp>().getOps<aie::DeviceOp>(), hasOwnSequence);
  if (hasOwnSequence(device) || launched.size() != 1)
    return buffersOf(device);
  const auto carriesPackets = [](aie::ShimDmaAllocationOp allocation) {
    const std::optional<TileCoord> shim = coordOf(allocation.getTile());
    return allocation->hasAttr(overlay::kChannelMark) ||
           (shim && allocation.getSymName() ==
                        overlay::allocationName(shim->col, allocation.getChannelIndex()));
  };
  return buffersOf(launched.front()) +
         (llvm::any_of(device.getOps<aie::ShimDmaAllocationOp>(), carriesPackets) ? 1 : 0);
}

std::string pdiOf(const DeviceConfiguration &parts) {
  return writePdi({parts.program, parts.init, parts.enable});
}

LogicalResult addPackage(BuildState &state, Output kind, Operation *origin, StringRef device,
                         StringRef item, llvm::Expected<std::string> bytes) {
  if (bytes)
    return state.files.add(kind, origin, device, item, *bytes);
  if (state.files.demands(kind))
    return emitError(origin->getLoc(), toString(bytes.takeError()));
  warnAt(origin->getLoc(), Warning::SkippedOutput)
      << state.files.pathOf(kind, device, item)
      << " was not written: " << toString(bytes.takeError());
  return success();
}

LogicalResult takePayload(BuildState &state, ArrayRef<aie::DeviceOp> devices, StringRef packager,
                          std::optional<Payload> &payload) {
  FailureOr<std::optional<Payload>> made = state.cores.payload(devices, payload);
  if (failed(made))
    return failure();
  payload = std::move(*made);
  if (payload && !packager.empty())
    return emitError(state.module.getLoc())
           << packager << " cannot package programs for the simulator; build without it";
  return success();
}

FailureOr<Xclbin> xclbinToExtend(const XclbinOptions &options, aie::DeviceOp device) {
  Xclbin fresh{XclbinPartition::of(device.getTarget())};
  if (options.input.empty())
    return fresh;
  auto file = readFile(options.input);
  llvm::Expected<Xclbin> base = file ? readXclbin((*file)->getBuffer()) : file.takeError();
  if (!base)
    return emitError(device.getLoc())
           << "cannot extend '" << options.input << "': " << toString(base.takeError());
  if (base->partition.columns < fresh.partition.columns)
    return device.emitOpError() << "has " << fresh.partition.columns
                                << " columns, but the partition of '" << options.input << "' has "
                                << base->partition.columns << "; build the widest design first";
  return std::move(*base);
}

LogicalResult addXclbin(BuildState &state, aie::DeviceOp device, std::string pdi) {
  const CompileRequest &request = state.request;
  const XclbinOptions &options = request.xclbin;
  FailureOr<Xclbin> xclbin = xclbinToExtend(options, device);
  if (failed(xclbin))
    return failure();
  const bool extendsHardware = !options.input.empty() && !xclbin->payload;
  if (failed(takePayload(state, device, request.xclbinutil, xclbin->payload)))
    return failure();
  if (extendsHardware && xclbin->payload)
    return emitError(device.getLoc(),
                     "the xclbin to extend was built for the device; build both for one target");
  xclbin->partition.pdis.push_back(XclbinPdi::of(std::move(pdi), options.kernelId));
  xclbin->kernels.push_back(XclbinKernel::standard(options.kernelName, options.instanceName,
                                                   options.kernelId, xclbinBuffersOf(device)));
  xclbin->provenance = state.provenance;
  return addPackage(state, Output::Xclbin, device, device.getSymName(), "",
                    request.xclbinutil.empty()
                        ? writeXclbin(*xclbin)
                        : packageWithXclbinutil(*xclbin, request.xclbinutil, request.mode));
}

LogicalResult addDeviceContainers(BuildState &state, aie::DeviceOp device) {
  if (!device.getTarget().capabilities.loadsContainers) {
    if (!state.files.demands(Output::Pdi) && !state.files.demands(Output::Xclbin))
      return success();
    return device.emitOpError() << "is an " << device.getTarget().name
                                << ", but PDIs and xclbins are written only for NPUs; ask for the "
                                   "CDO files instead";
  }
  std::string pdi = pdiOf(state.configurations[device]);
  if (failed(state.files.add(Output::Pdi, device, device.getSymName(), "", pdi)))
    return failure();
  if (!state.files.wants(Output::Xclbin) || !llvm::is_contained(state.devices, device))
    return success();
  return addXclbin(state, device, std::move(pdi));
}

void warnOfPreemption(aie::RuntimeSequenceOp sequence) {
  sequence.walk([](aiex::PreemptOp preempt) {
    warnAt(preempt.getLoc(), Warning::OddInstruction,
           "npu1 cannot suspend a launch; remove this preempt, or build for npu2");
    return WalkResult::interrupt();
  });
}

LogicalResult addFullElf(BuildState &state) {
  const CompileRequest &request = state.request;
  FullElf elf{.provenance = state.provenance};
  auto all = llvm::to_vector(state.module.getOps<aie::DeviceOp>());
  for (auto [index, device] : llvm::enumerate(all)) {
    if (!device.getTarget().capabilities.loadsContainers)
      return device.emitOpError("is not an NPU, so it cannot go into a full ELF");
    if (device.getTarget().arch == Arch::AIE2)
      return device.emitOpError() << "is an " << device.getTarget().name
                                  << ", whose driver launches no full ELF; build an xclbin and "
                                     "instructions, or build for npu2";
    elf.columns = std::max(elf.columns, device.getTarget().cols);
    elf.pdis[index + 1] = pdiOf(state.configurations[device]);
  }
  bool loadsPdi = false;
  for (aie::DeviceOp device : state.devices) {
    ElfKernel kernel{device.getSymName().str(), std::max(buffersOf(device), kMinElfBuffers)};
    for (aie::RuntimeSequenceOp sequence : state.sequencesOf(device)) {
      FailureOr<ControlCode> code = buildControlCode(state, sequence);
      if (failed(code))
        return failure();
      sequence.walk([&](aiex::LoadPdiOp) { loadsPdi = true; });
      kernel.sequences.push_back(std::move(*code));
    }
    if (!kernel.sequences.empty())
      elf.kernels.push_back(std::move(kernel));
  }
  if (!loadsPdi)
    warnAt(all.empty() ? state.module.getLoc() : all.front()->getLoc(), Warning::NeverConfigured,
           "no sequence loads a device, so the full ELF never configures "
           "the array; start one with aiex.npu.load_pdi or aiex.configure");
  if (failed(takePayload(state, all, request.aiebu, elf.payload)))
    return failure();
  return addPackage(state, Output::FullElf, state.module, "", "",
                    request.aiebu.empty() ? writeFullElf(elf)
                                          : packageWithAiebu(elf, request.aiebu, request.mode));
}

} // namespace

FailureOr<ControlCode> buildControlCode(const BuildState &state, aie::RuntimeSequenceOp sequence) {
  FailureOr<SequenceInstructions> built = buildStream(state, sequence, /*isForElf=*/true);
  if (failed(built))
    return failure();
  if (deviceOf(sequence).arch == Arch::AIE2)
    warnOfPreemption(sequence);
  ControlCode code{sequence.getSymName().str(), std::move(built->stream)};
  if (ArrayRef<uint32_t> packets = controlPacketBufferOf(sequence); !packets.empty())
    code.packets = PacketBuffer{sequence.getBody().getNumArguments() - 1, packets.vec()};
  return code;
}

LogicalResult addInstructionElf(BuildState &state, Output kind, aie::RuntimeSequenceOp sequence,
                                Operation *origin) {
  if (!state.files.wants(kind))
    return success();
  FailureOr<ControlCode> code = buildControlCode(state, sequence);
  if (failed(code))
    return failure();
  const CompileRequest &request = state.request;
  InstructionElf elf{std::move(*code), state.provenance};
  return addPackage(state, kind, origin, sequence->getParentOfType<aie::DeviceOp>().getSymName(),
                    sequence.getSymName(),
                    request.aiebu.empty() ? writeInstructionElf(elf)
                                          : packageWithAiebu(elf, request.aiebu, request.mode));
}

LogicalResult addContainers(BuildState &state) {
  StringRef chosen = state.request.deviceName;
  if (state.wantsAny({Output::Pdi, Output::Xclbin}))
    for (aie::DeviceOp device : state.module.getOps<aie::DeviceOp>())
      if ((chosen.empty() || device.getSymName() == chosen) &&
          failed(addDeviceContainers(state, device)))
        return failure();
  return state.files.wants(Output::FullElf) ? addFullElf(state) : success();
}

} // namespace tessera
