#include "QueueDepth.h"
#include "Transfer.h"
#include "WriteBd.h"

#include "tessera/Dialect/Marks.h"
#include "tessera/Dialect/Queries.h"
#include "tessera/Dialect/Warnings.h"
#include "tessera/Support/WarningNames.h"
#include "tessera/Targets/Sequence/ChannelEvents.h"
#include "tessera/Transforms/Sequence/Passes.h"

using namespace mlir;
using namespace tessera::sequence;

namespace tessera {
#define GEN_PASS_DEF_DMATONPU
#include "tessera/Transforms/Sequence/Passes.h.inc"

namespace {

class NpuLowering {
public:
  explicit NpuLowering(aie::DeviceOp device) : builder(device) {
    for (auto tile : device.getOps<aie::TileOp>())
      if (auto id = tile.getControllerIdAttr(); id && id.getPktId())
        controllerIds[tile.getCoord()] = *id.getPktId();
  }

  LogicalResult run(const DmaToNpuOptions &options) {
    if (failed(lowerEach<aiex::DmaMemcpyNdOp, aiex::DmaWaitOp>()))
      return failure();
    for (auto sequence : builder.deviceOp.getOps<aie::RuntimeSequenceOp>())
      guardQueues(sequence, options);
    if (failed(lowerEach<aiex::PushQueueOp, aiex::WriteBdOp, aiex::RtpWriteOp>()))
      return failure();
    for (Operation *op : builder.opsInSequences<Operation *>())
      if (failed(resolveBuffer(op)))
        return failure();
    return success();
  }

private:
  template <typename... Ops>
  LogicalResult lowerEach() {
    return builder.lowerEach<Ops...>([&](auto op) { return this->lower(op); });
  }

  void guardQueues(aie::RuntimeSequenceOp sequence, const DmaToNpuOptions &options) {
    DenseSet<uint32_t> reported;
    for (Operation *push : pushesThatMayOverflow(sequence)) {
      if (options.skipsWrittenPushes && !isa<aiex::PushQueueOp>(push))
        continue;
      const ChannelEvent event = *channelEventOf(builder.device, push);
      builder.replacing(push);
      if (options.enforceQueueDepth)
        builder.maskPoll(event.status, 0, TaskLedger::kRoom);
      else if (reported.insert(event.status).second)
        warnAt(push->getLoc(), Warning::FullQueue) << llvm::formatv(
            "the queue of {0} of tile {1} may be full here, and this task would then be lost; "
            "await an earlier task first, or leave out --no-enforce-dma-queue-depth",
            event.channel, event.tile);
    }
  }

  FailureOr<Endpoint> endpointNamed(StringRef name) {
    FailureOr<aie::ShimDmaAllocationOp> allocation = builder.allocationNamed(name);
    if (failed(allocation))
      return failure();
    return builder.endpointOf(*allocation);
  }

  LogicalResult lower(aiex::DmaMemcpyNdOp op) {
    FailureOr<Endpoint> endpoint = endpointNamed(op.getMetadata());
    if (failed(endpoint))
      return failure();
    if (op.getD0ZeroBefore() || op.getD1ZeroBefore() || op.getD2ZeroBefore() ||
        op.getD0ZeroAfter() || op.getD1ZeroAfter() || op.getD2ZeroAfter())
      return builder.error() << "is padded, but a shim cannot pad; only a mem tile can";
    Transfer transfer{.tile = endpoint->tile,
                      .id = static_cast<int64_t>(op.getId()),
                      .pattern = RuntimePattern::of(builder, op)};
    if (endpoint->channel.direction == DmaDirection::MM2S)
      transfer.packet = builder.allocationNamed(op.getMetadata())->getPacketAttr();
    if (auto next = op->getAttrOfType<IntegerAttr>(kNextPieceAttr)) {
      transfer.fields.set(BdField::UseNext, 1);
      transfer.fields.set(BdField::NextBd, next.getInt());
    }
    if (failed(transfer.takeOptionsFrom(op)) || failed(writeTransfer(builder, transfer)))
      return failure();
    if (op->hasAttr(kLaterPieceAttr))
      return success();
    if (op->hasAttr(kWaitsForRoomAttr))
      builder.maskPoll(statusAddressOf(builder.device, endpoint->tile, endpoint->channel), 0,
                       TaskLedger::kRoom);
    return builder.push(*endpoint, transfer.id, transfer.pattern.sizes.front() - 1,
                        issuesToken(op, endpoint->channel));
  }

  LogicalResult lower(aiex::DmaWaitOp op) {
    FailureOr<Endpoint> endpoint = endpointNamed(op.getSymbol());
    if (succeeded(endpoint))
      builder.sync(*endpoint);
    return endpoint;
  }

  LogicalResult lower(aiex::PushQueueOp op) {
    namespace queue = fields::task_queue;
    auto [coord, channel] = endpointOf(op);
    if (failed(builder.checkChannel({coord, channel})))
      return failure();
    const TileSpec &tile = builder.device.spec(coord);
    auto at = [&](uint32_t offset) { return builder.device.address(coord, offset); };
    Scalar firstBd = builder.scalar(op.getBdId());
    Scalar repeat = builder.scalar(op.getRepeatCount());
    if (failed(builder.require(between(firstBd, 0, tile.bds - 1),
                               "the descriptor id must be from 0 to " + Twine(tile.bds - 1))) ||
        failed(builder.require(between(repeat, 0, tile.maxRepeat),
                               "the repeat count must be from 0 to " + Twine(tile.maxRepeat))))
      return failure();

    constexpr BitField kController = fields::channel_control::kControllerPacketId;
    if (auto id = controllerIds.find(coord); op.getIssueToken() && id != controllerIds.end())
      builder.maskWrite(at(tile.controlOffset(channel)), kController.put(id->second),
                        kController.mask());
    Scalar task =
        firstBd + repeat * queue::kRepeat.put(1) + queue::kIssueToken.put(op.getIssueToken());
    if (!op.getRepeatStateTableIdx()) {
      builder.write(at(tile.queueOffset(channel)), task);
      return success();
    }
    if (!task.constant() || *task.constant() % kUpdateAlignment)
      return builder.error()
             << "takes its repeat count from a parameter, so its first descriptor's "
                "id must be a constant multiple of 4";
    builder.updateFromScratchpad(at(tile.queueOffset(channel)), ScratchpadFunction::Incr,
                                 *op.getRepeatStateTableIdx(), *task.constant());
    return success();
  }

  LogicalResult lower(aiex::WriteBdOp op) { return lowerWriteBd(builder, op); }

  LogicalResult lower(aiex::RtpWriteOp op) {
    FailureOr<TileOffset> start = builder.locateBuffer(op.getBuffer());
    if (failed(start))
      return failure();
    uint64_t offset = start->offset + uint64_t{kWordBytes} * op.getIndex();
    if (offset >= static_cast<uint64_t>(builder.device.spec(start->tile).memoryBytes))
      return builder.error() << "writes word " << op.getIndex() << " of @" << op.getBuffer()
                             << ", which is outside the tile's memory";
    auto buffer = builder.symbols().lookup<aie::BufferOp>(op.getBuffer());
    if (int64_t bytes = bytesOf(buffer.getType()).value_or(0);
        int64_t{kWordBytes} * op.getIndex() >= bytes)
      return builder.error() << "writes word " << op.getIndex() << ", which lies past the " << bytes
                             << " bytes of @" << op.getBuffer()
                             << "; use a lower index, or enlarge the buffer";
    builder.write(start->tile, offset, builder.scalar(op.getValue()));
    return success();
  }

  /// Turns a word index into a named buffer, or a patch that names its buffer, into numbers.
  LogicalResult resolveBuffer(Operation *op) {
    if (auto patch = dyn_cast<aiex::AddressPatchOp>(op); patch && patch.getBuffer()) {
      builder.replacing(op);
      Scalar address =
          patch.getAddrVal() ? builder.scalar(patch.getAddrVal()) : Scalar(patch.getAddr());
      if (failed(patchWithView(builder, address, patch.getBuffer(),
                               builder.scalar(patch.getArgPlus()))))
        return failure();
      op->erase();
      return success();
    }
    return TypeSwitch<Operation *, LogicalResult>(op)
        .Case<aiex::Write32Op, aiex::MaskWrite32Op, aiex::MaskPollOp, aiex::BlockWriteOp,
              aiex::UpdateFromScratchpadOp>([&](auto access) { return makeAbsolute(access); })
        .Default(success());
  }

  template <typename Op>
  LogicalResult makeAbsolute(Op op) {
    if (!op.getBuffer())
      return success();
    builder.replacing(op);
    FailureOr<TileOffset> start = builder.locateBuffer(*op.getBuffer());
    if (failed(start))
      return failure();
    uint32_t base = builder.device.address(start->tile, start->offset);
    if constexpr (std::is_integral_v<decltype(op.getAddress())>)
      op.setAddress(base + kWordBytes * op.getAddress());
    else
      op.getAddressMutable().assign(
          builder.word(builder.scalar(op.getAddress()) * kWordBytes + base));
    op.removeBufferAttr();
    op.removeColumnAttr();
    op.removeRowAttr();
    return success();
  }

  SequenceBuilder builder;
  DenseMap<TileCoord, uint32_t> controllerIds;
};

struct DmaToNpuPass : impl::DmaToNpuBase<DmaToNpuPass> {
  using Base::Base;

  void runOnOperation() override {
    if (failed(NpuLowering(getOperation())
                   .run({.enforceQueueDepth = enforceQueueDepth,
                         .skipsWrittenPushes = skipsWrittenPushes})))
      signalPassFailure();
  }
};

} // namespace
} // namespace tessera
