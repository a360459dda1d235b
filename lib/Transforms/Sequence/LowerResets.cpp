#include "tessera/Transforms/Sequence/SequenceBuilder.h"

#include "tessera/Dialect/FifoOps.h"
#include "tessera/Transforms/Sequence/Passes.h"

using namespace mlir;
using namespace tessera::sequence;

namespace tessera {
#define GEN_PASS_DEF_LOWERSETLOCK
#define GEN_PASS_DEF_LOWERCORERESET
#define GEN_PASS_DEF_LOWERDMACHANNELRESET
#include "tessera/Transforms/Sequence/Passes.h.inc"

namespace {

LogicalResult setLock(SequenceBuilder &builder, Value lock, Scalar value) {
  FailureOr<std::pair<TileCoord, int>> located = builder.locateLock(lock);
  if (failed(located))
    return failure();
  auto [coord, id] = *located;
  const TileSpec &tile = builder.device.spec(coord);
  if (failed(builder.require(between(value, 0, tile.maxLockValue),
                             "a lock's value must be from 0 to " + Twine(tile.maxLockValue))))
    return failure();
  builder.write(coord, tile.lockValue[id], value);
  return success();
}

LogicalResult resetCore(SequenceBuilder &builder, aiex::CoreResetOp op) {
  FailureOr<TileCoord> tile = builder.placed(op.getTile());
  if (succeeded(tile))
    builder.pulse(*tile, builder.device.spec(*tile).coreControl, fields::core_control::kReset);
  return tile;
}

FailureOr<Endpoint> resetChannel(SequenceBuilder &builder, Value tile, DmaChannel channel) {
  FailureOr<Endpoint> endpoint = builder.endpointOf(tile, channel);
  if (succeeded(endpoint))
    builder.pulse(endpoint->tile, builder.device.spec(endpoint->tile).controlOffset(channel),
                  fields::channel_control::kReset);
  return endpoint;
}

LogicalResult rearm(SequenceBuilder &builder, aiex::DmaChannelResetForOp op) {
  auto binding = builder.symbols().lookup<aie::ObjectFifoRearmBindingOp>(op.getObjfifo());
  if (!binding)
    return builder.error()
           << "names @" << op.getObjfifo()
           << ", which is neither a re-arm binding nor a fifo that has been lowered";
  if (!binding.getChannelTiles().empty() && !binding.getHeadBdIds())
    return builder.error() << "names @" << op.getObjfifo()
                           << ", whose descriptors have no ids; run --aie-assign-bd-ids first";
  SmallVector<Endpoint> endpoints;
  for (auto [tile, direction, index] : llvm::zip(
           binding.getChannelTiles(), binding.getChannelDirs(), binding.getChannelIndices())) {
    FailureOr<Endpoint> endpoint =
        resetChannel(builder, tile, {static_cast<DmaDirection>(direction), index});
    if (failed(endpoint))
      return failure();
    endpoints.push_back(*endpoint);
  }
  for (auto [lock, value] : llvm::zip(binding.getLocks(), binding.getLockInits()))
    if (failed(setLock(builder, lock, value)))
      return failure();
  for (auto [index, endpoint] : llvm::enumerate(endpoints))
    if (failed(builder.push(endpoint, (*binding.getHeadBdIds())[index],
                            (*binding.getRepeatCounts())[index], false)))
      return failure();
  return success();
}

struct LowerSetLockPass : impl::LowerSetLockBase<LowerSetLockPass> {
  void runOnOperation() override {
    SequenceBuilder builder(getOperation());
    if (failed(builder.lowerEach<aiex::SetLockOp>([&](aiex::SetLockOp op) {
          return setLock(builder, op.getLock(),
                         op.getValueVal() ? builder.scalar(op.getValueVal())
                                          : Scalar(op.getValue().value_or(0)));
        })))
      signalPassFailure();
  }
};

struct LowerCoreResetPass : impl::LowerCoreResetBase<LowerCoreResetPass> {
  void runOnOperation() override {
    SequenceBuilder builder(getOperation());
    if (failed(
            builder.lowerEach<aiex::CoreResetOp>([&](auto op) { return resetCore(builder, op); })))
      signalPassFailure();
  }
};

struct LowerDmaChannelResetPass : impl::LowerDmaChannelResetBase<LowerDmaChannelResetPass> {
  void runOnOperation() override {
    SequenceBuilder builder(getOperation());
    auto reset = [&](aiex::DmaChannelResetOp op) -> LogicalResult {
      return resetChannel(builder, op.getTile(), op.getDmaChannel());
    };
    if (failed(builder.lowerEach<aiex::DmaChannelResetOp>(reset)) ||
        failed(builder.lowerEach<aiex::DmaChannelResetForOp>(
            [&](auto op) { return rearm(builder, op); })))
      signalPassFailure();
  }
};

} // namespace
} // namespace tessera
