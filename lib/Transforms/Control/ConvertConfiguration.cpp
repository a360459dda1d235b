// The two passes that write a device's configuration as a sequence of its own.
#include "tessera/Dialect/Queries.h"
#include "tessera/Support/Files.h"
#include "tessera/Targets/Configuration/Configuration.h"
#include "tessera/Targets/Configuration/CoreImages.h"
#include "tessera/Transforms/Control/Passes.h"
#include "tessera/Transforms/Sequence/SequenceBuilder.h"

#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Path.h"

using namespace mlir;

namespace tessera {

#define GEN_PASS_DEF_CONVERTTOTRANSACTION
#define GEN_PASS_DEF_CONVERTTOCONTROLPACKETS
#include "tessera/Transforms/Control/Passes.h.inc"

namespace {

using sequence::SequenceBuilder;
using Writer = function_ref<void(SequenceBuilder &, const Configuration &)>;

llvm::Expected<std::vector<MemoryImage>> readImages(StringRef path, const Device &device,
                                                    TileCoord tile) {
  auto file = readFile(path);
  if (!file)
    return file.takeError();
  llvm::Expected<CoreElf> elf = readCoreElf((*file)->getBuffer());
  auto images = elf ? loadCoreElf(*elf, device, tile) : elf.takeError();
  if (!images)
    return llvm::createFileError(path, images.takeError());
  return images;
}

LogicalResult loadProgram(aie::CoreOp core, aie::DeviceOp device, StringRef folder,
                          CoreImages &programs) {
  std::optional<TileCoord> tile = coordOf(core.getTile());
  if (!tile)
    return core.emitOpError() << "is not placed; run --aie-place-tiles first";
  std::string usual =
      llvm::formatv("{0}_core_{1}_{2}.elf", device.getSymName(), tile->col, tile->row);
  SmallString<128> path(core.getElfFile().value_or(usual));
  llvm::sys::path::make_absolute(folder, path);
  auto images = readImages(path, device.getTarget(), *tile);
  if (!images)
    return emitError(core.getLoc())
           << "cannot load this core's program: " << toString(images.takeError());
  programs.set(core, std::move(*images));
  return success();
}

LogicalResult addConfigureSequence(aie::DeviceOp device, StringRef name, StringRef elfDir,
                                   const CoreImages *given, Writer write) {
  // The first device speaks for all.
  if (auto module = device->getParentOfType<ModuleOp>();
      !name.empty() && device == *module.getOps<aie::DeviceOp>().begin() &&
      !module.lookupSymbol<aie::DeviceOp>(name))
    return emitError(device.getLoc())
           << "device-name is '" << name << "', but no device has that name";
  if (!name.empty() && device.getSymName() != name)
    return success();
  CoreImages read;
  for (aie::CoreOp core : device.getOps<aie::CoreOp>())
    if (!elfDir.empty() && failed(loadProgram(core, device, elfDir, read)))
      return failure();
  FailureOr<DeviceConfiguration> parts =
      buildConfiguration(device, {.programs = given ? given : &read});
  if (failed(parts))
    return failure();

  SequenceBuilder builder(device);
  builder.setInsertionPoint(device.getBody()->getTerminator());
  auto sequence = aie::RuntimeSequenceOp::create(builder, "configure", TypeRange());
  builder.symbols().insert(sequence);
  // The builder works in front of an op.
  builder.setInsertionPointToEnd(&sequence.getBody().front());
  Operation *end = aie::EndOp::create(builder);
  builder.replacing(end);
  write(builder, parts->joined());
  end->erase();
  return success();
}

struct ConvertToTransaction : impl::ConvertToTransactionBase<ConvertToTransaction> {
  using Base::Base;
  const CoreImages *programs = nullptr;

  void runOnOperation() override {
    auto write = [](SequenceBuilder &builder, const Configuration &steps) {
      for (const ConfigStep &step : steps)
        builder.apply(step);
    };
    if (failed(addConfigureSequence(getOperation(), deviceName, elfDir, programs, write)))
      signalPassFailure();
  }
};

struct ConvertToControlPackets : impl::ConvertToControlPacketsBase<ConvertToControlPackets> {
  using Base::Base;
  const CoreImages *programs = nullptr;

  void runOnOperation() override {
    auto write = [](SequenceBuilder &builder, const Configuration &steps) {
      builder.deliver(planDelivery(builder.device, steps, /*overlay=*/{}));
    };
    if (failed(addConfigureSequence(getOperation(), deviceName, elfDir, programs, write)))
      signalPassFailure();
  }
};

} // namespace

std::unique_ptr<Pass> createConvertToTransaction(const CoreImages &programs) {
  auto pass = std::make_unique<ConvertToTransaction>();
  pass->programs = &programs;
  return pass;
}

std::unique_ptr<Pass> createConvertToControlPackets(const CoreImages &programs) {
  auto pass = std::make_unique<ConvertToControlPackets>();
  pass->programs = &programs;
  return pass;
}

} // namespace tessera
