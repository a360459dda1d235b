// The two passes that write a device's configuration as a sequence of its own.
#include "tessera/Targets/Configuration.h"
#include "tessera/Transforms/Control/Passes.h"
#include "tessera/Transforms/Sequence/SequenceBuilder.h"

using namespace mlir;

namespace tessera {

#define GEN_PASS_DEF_CONVERTTOTRANSACTION
#define GEN_PASS_DEF_CONVERTTOCONTROLPACKETS
#include "tessera/Transforms/Control/Passes.h.inc"

namespace {

using sequence::SequenceBuilder;
using Writer = function_ref<void(SequenceBuilder &, const Configuration &)>;

LogicalResult addConfigureSequence(aie::DeviceOp device, StringRef name, StringRef elfDir,
                                   Writer write) {
  if (!name.empty() && !device->getParentOfType<ModuleOp>().lookupSymbol<aie::DeviceOp>(name))
    return emitError(device.getLoc())
           << "device-name is '" << name << "', but no device has that name";
  if (!name.empty() && device.getSymName() != name)
    return success();
  if (!elfDir.empty())
    return emitError(device.getLoc()) << "elf-dir is not supported";
  FailureOr<DeviceConfiguration> parts = buildConfiguration(device);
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

  void runOnOperation() override {
    auto write = [](SequenceBuilder &builder, const Configuration &steps) {
      for (const ConfigStep &step : steps)
        builder.apply(step);
    };
    if (failed(addConfigureSequence(getOperation(), deviceName, elfDir, write)))
      signalPassFailure();
  }
};

struct ConvertToControlPackets : impl::ConvertToControlPacketsBase<ConvertToControlPackets> {
  using Base::Base;

  void runOnOperation() override {
    auto write = [](SequenceBuilder &builder, const Configuration &steps) {
      builder.deliver(planDelivery(builder.device, steps, /*overlay=*/{}));
    };
    if (failed(addConfigureSequence(getOperation(), deviceName, elfDir, write)))
      signalPassFailure();
  }
};

} // namespace
} // namespace tessera
