#include "ConfigurationParts.h"

#include "InitialBytes.h"
#include "tessera/Dialect/FifoOps.h"

#include <cstring>

using namespace mlir;

namespace tessera {
namespace {

/// Whole words go in one block, and the bytes on either side of them under a mask.
void writeBytes(uint32_t address, ArrayRef<char> bytes, Configuration &steps) {
  auto writePartOfWord = [&] {
    uint32_t skipped = address % kWordBytes;
    size_t count = std::min<size_t>(kWordBytes - skipped, bytes.size());
    uint32_t word = 0;
    std::memcpy(&word, bytes.data(), count);
    BitField field{static_cast<uint8_t>(8 * skipped), static_cast<uint8_t>(8 * count)};
    steps.emplace_back(MaskWrite{address - skipped, field.put(word), field.mask()});
    address += count;
    bytes = bytes.drop_front(count);
  };
  if (address % kWordBytes && !bytes.empty())
    writePartOfWord();
  if (size_t whole = bytes.size() / kWordBytes * kWordBytes) {
    BlockWrite block{address, std::vector<uint32_t>(whole / kWordBytes)};
    std::memcpy(block.words.data(), bytes.data(), whole);
    steps.emplace_back(std::move(block));
    address += whole;
    bytes = bytes.drop_front(whole);
  }
  if (!bytes.empty())
    writePartOfWord();
}

class ConfigurationBuilder {
public:
  ConfigurationBuilder(aie::DeviceOp op, const ConfigurationOptions &options)
      : op(op), device(op.getTarget()), options(options) {}

  FailureOr<DeviceConfiguration> build() {
    if (device.archSpec().triple.empty())
      return op.emitOpError() << "is an " << device.name << ", which is configured by control code "
                              << "for its column controllers, in a format that no source confirms; "
                              << "--physical-only still places, allocates and routes it";
    for (Operation &child : *op.getBody())
      if (isa<aie::ObjectFifoOp, aie::ObjectFifoPoolOp, aie::RouteEndpointOp, aie::CascadeFlowOp,
              aie::LogicalTileOp>(child))
        return child.emitOpError("has to be lowered before the device can be configured; "
                                 "`tessera compile` does both");
    auto addDma = [&](Operation *program) { return configureDmaProgram(program, result.init); };
    if (failed(forEach<aie::CoreOp>([&](auto core) { return addCore(core); })) ||
        failed(forEach<aie::LockOp>([&](auto lock) { return addLock(lock); })) ||
        failed(forEach<aie::BufferOp>([&](auto buffer) { return addBuffer(buffer); })) ||
        failed(forEach<aie::MemOp>(addDma)) || failed(forEach<aie::MemTileDmaOp>(addDma)) ||
        failed(forEach<aie::ShimDmaOp>(addDma)) ||
        failed(forEach<aie::SwitchboxOp>(
            [&](auto switchbox) { return configureSwitch(switchbox, options, result.init); })) ||
        failed(forEach<aie::ShimMuxOp>(
            [&](auto mux) { return configureShimMux(mux, result.init); })) ||
        failed(forEach<aie::ConfigureCascadeOp>([&](auto cascade) { return addCascade(cascade); })))
      return failure();
    return std::move(result);
  }

private:
  /// Visits the device's ops of a kind, and those declared inside its DMA programs and cores.
  template <typename OpTy>
  LogicalResult forEach(function_ref<LogicalResult(OpTy)> add) {
    constexpr bool kMayNest = llvm::is_one_of<OpTy, aie::LockOp, aie::BufferOp>::value;
    WalkResult walked = op.getBody()->walk<WalkOrder::PreOrder>([&](Operation *child) {
      if (auto wanted = dyn_cast<OpTy>(child); wanted && failed(add(wanted)))
        return WalkResult::interrupt();
      return kMayNest && !isa<aie::RuntimeSequenceOp>(child) ? WalkResult::advance()
                                                             : WalkResult::skip();
    });
    return failure(walked.wasInterrupted());
  }

  void setLock(TileCoord tile, int id, int value) {
    uint32_t address = device.address(tile, device.spec(tile).lockValue[id]);
    if (!device.isAie1()) {
      result.init.emplace_back(Write{address, static_cast<uint32_t>(value)});
      return;
    }
    // An AIE1 lock takes a value by being released with it, and that request is a read.
    constexpr RegisterArray kReleaseWithValue{0x20, 0x10};
    result.init.emplace_back(MaskPoll{address + kReleaseWithValue[value], 1, 1});
  }

  LogicalResult addCore(aie::CoreOp core) {
    FailureOr<TileCoord> tile = placedCoordOf(core, core.getTile());
    if (failed(tile))
      return failure();
    const TileSpec &spec = device.spec(*tile);
    uint32_t control = device.address(*tile, spec.coreControl);
    constexpr uint32_t kEnable = fields::core_control::kEnable.mask();
    constexpr uint32_t kReset = fields::core_control::kReset.mask();
    if (const auto *images = options.programs ? options.programs->find(core) : nullptr) {
      result.program.emplace_back(MaskWrite{control, 0, kEnable});
      holdChannelsInReset(*tile, true);
      for (const MemoryImage &image : *images)
        writeBytes(image.address, {image.bytes.data(), image.bytes.size()}, result.program);
      holdChannelsInReset(*tile, false);
    }
    result.init.emplace_back(MaskWrite{control, kReset, kReset});
    result.init.emplace_back(MaskWrite{control, 0, kReset});
    for (int id = 0; id < spec.locks; ++id)
      setLock(*tile, id, 0);
    result.enable.emplace_back(MaskWrite{control, kEnable, kEnable});
    return success();
  }

  void holdChannelsInReset(TileCoord tile, bool hold) {
    const TileSpec &spec = device.spec(tile);
    constexpr BitField kReset = fields::channel_control::kReset;
    for (DmaDirection direction : {DmaDirection::MM2S, DmaDirection::S2MM})
      for (int index = 0; index < spec.channels; ++index)
        result.program.emplace_back(
            MaskWrite{device.address(tile, spec.controlOffset({direction, index})),
                      kReset.put(hold), kReset.mask()});
  }

  LogicalResult addLock(aie::LockOp lock) {
    if (!lock.getInit())
      return success();
    FailureOr<TileCoord> tile = placedCoordOf(lock, lock.getTile());
    if (failed(tile))
      return failure();
    if (!lock.getLockID())
      return lock.emitOpError("has no id; run aie-assign-lock-ids first");
    int limit = device.spec(*tile).maxLockValue;
    if (*lock.getInit() < 0 || *lock.getInit() > limit)
      return lock.emitOpError() << "starts at " << *lock.getInit() << ", but a lock of "
                                << describeTile(lock.getTile()) << " holds 0 to " << limit;
    setLock(*tile, *lock.getLockID(), *lock.getInit());
    return success();
  }

  LogicalResult addBuffer(aie::BufferOp buffer) {
    if (!buffer.getInitialValue())
      return success();
    FailureOr<TileCoord> tile = placedCoordOf(buffer, buffer.getTile());
    if (failed(tile))
      return failure();
    if (!buffer.getAddress())
      return buffer.emitOpError("has no address; run aie-assign-buffer-addresses first");
    auto bytes = initialBytes(*buffer.getInitialValue(), buffer.getType());
    if (!bytes)
      return buffer.emitOpError() << "has an initial value that does not fill a "
                                  << buffer.getType()
                                  << "; write it as dense<...> with one number per element";
    writeBytes(device.address(*tile, *buffer.getAddress()), *bytes, result.init);
    return success();
  }

  LogicalResult addCascade(aie::ConfigureCascadeOp cascade) {
    FailureOr<TileCoord> tile = placedCoordOf(cascade, cascade.getTile());
    if (failed(tile))
      return failure();
    using namespace fields::cascade_control;
    result.init.emplace_back(Write{device.address(*tile, device.spec(*tile).cascadeControl),
                                   kInputFromWest.put(cascade.getInputDir() == Bundle::West) |
                                       kOutputToEast.put(cascade.getOutputDir() == Bundle::East)});
    return success();
  }

  aie::DeviceOp op;
  const Device &device;
  const ConfigurationOptions &options;
  DeviceConfiguration result;
};

} // namespace

Configuration DeviceConfiguration::joined() const {
  Configuration all = program;
  llvm::append_range(all, init);
  llvm::append_range(all, enable);
  return all;
}

FailureOr<DeviceConfiguration> buildConfiguration(aie::DeviceOp device,
                                                  const ConfigurationOptions &options) {
  return ConfigurationBuilder(device, options).build();
}

} // namespace tessera
