#include "tessera/Dialect/Marks.h"
#include "tessera/Dialect/NpuOps.h"
#include "tessera/Dialect/Queries.h"
#include "tessera/Targets/Sequence/ChannelEvents.h"
#include "tessera/Targets/Sequence/ControlPackets.h"
#include "tessera/Transforms/Control/Passes.h"
#include "tessera/Transforms/Route/Overlay.h"
#include "tessera/Transforms/Sequence/SequenceBuilder.h"
#include "tessera/Transforms/Sequence/TraceSlices.h"

#include <map>
#include <set>

using namespace mlir;

namespace tessera {

#define GEN_PASS_DEF_CTRLPACKETTODMA
#include "tessera/Transforms/Control/Passes.h.inc"

namespace {

using sequence::SequenceBuilder;

/// A stream header and a control word.
constexpr int kHeaderWords = 2;

/// Packets that share a transfer.
struct Batch {
  aiex::ControlPacketOp first;
  TileCoord tile;
  int64_t startWord = 0;
  int64_t words = 0;
};

std::vector<Batch> formBatches(const Device &device, ArrayRef<aiex::ControlPacketOp> ops,
                               ArrayRef<ControlPacket> packets) {
  std::vector<Batch> batches;
  int64_t position = 0;
  for (size_t k = 0; k < ops.size(); ++k) {
    aiex::ControlPacketOp op = ops[k];
    TileCoord tile = device.splitAddress(op.getAddress()).tile;
    bool joins = k > 0 && device.arch == Arch::AIE2P && op->getPrevNode() == ops[k - 1] &&
                 batches.back().tile == tile && packets[k].opcode == ControlOpcode::Write &&
                 packets[k - 1].opcode == ControlOpcode::Write;
    if (!joins)
      batches.push_back({op, tile, position, 0});
    int64_t words = kHeaderWords + packets[k].data.size();
    batches.back().words += words;
    position += words;
  }
  return batches;
}

/// Follows a lowered sequence, for the descriptors that its own transfers may be using.
class ShimDescriptors {
public:
  ShimDescriptors(aie::DeviceOp deviceOp, aie::RuntimeSequenceOp sequence)
      : device(deviceOp.getTarget()), next(&sequence.getBody().front().front()) {
    for (Operation &program : deviceOp.getOps())
      if (isa<aie::ShimDmaOp>(program))
        program.walk([&](aie::DmaBdOp bd) {
          if (auto tile = coordOf(program.getOperand(0)); tile && bd.getBdId())
            written.emplace(*tile, *bd.getBdId());
        });
  }

  /// Calls come in the order of the sequence. It is 0 if it can be, and otherwise the highest,
  /// which a pool gives out last.
  std::optional<int> freeBefore(Operation *packet, TileCoord shim) {
    for (; next != packet; next = next->getNextNode())
      next->walk([&](Operation *op) { follow(op, op == next); });
    for (int step = 0, count = device.spec(shim).bds; step < count; ++step)
      if (const int id = (count - step) % count; !written.contains({shim, id}))
        return id;
    return std::nullopt;
  }

private:
  void follow(Operation *op, bool alwaysRuns) {
    if (std::optional<AddressRole> role = registerOf(device, op);
        role && role->kind == AddressRole::Descriptor)
      written.emplace(role->tile, role->descriptor);
    if (isa<aiex::LoadPdiOp>(op) && alwaysRuns)
      written.clear();
  }

  const Device &device;
  Operation *next;
  std::set<std::pair<TileCoord, int>> written; ///< Since the last load.
};

class PacketLowering {
public:
  explicit PacketLowering(aie::DeviceOp device) : builder(device) {
    for (auto allocation : device.getOps<aie::ShimDmaAllocationOp>())
      if (auto shim = coordOf(allocation.getTile());
          shim && allocation->hasAttr(overlay::kChannelMark))
        marked.try_emplace(shim->col, allocation);
  }

  LogicalResult lower(aie::RuntimeSequenceOp sequence) {
    auto ops = llvm::to_vector(sequence.getBody().getOps<aiex::ControlPacketOp>());
    if (ops.empty())
      return success();
    if (sequence->hasAttr(kControlPacketsAttr))
      return ops.front().emitOpError() << "is in a sequence that has a packet buffer already";
    FailureOr<std::vector<ControlPacket>> packets = buildControlPackets(sequence);
    if (failed(packets))
      return failure();

    Value buffer = addBufferArgument(sequence);
    ShimDescriptors descriptors(builder.deviceOp, sequence);
    for (const Batch &batch : formBatches(builder.device, ops, *packets))
      if (failed(transfer(batch, buffer, descriptors)))
        return failure();
    for (aiex::ControlPacketOp op : ops)
      op.erase();
    std::vector<uint32_t> words = writeControlPackets(*packets);
    sequence->setAttr(kControlPacketsAttr, builder.getDenseI32ArrayAttr(
                                               SmallVector<int32_t>(words.begin(), words.end())));
    return success();
  }

private:
  /// A trace may go to a host buffer that the sequence does not declare, and this one must not
  /// take its number.
  Value addBufferArgument(aie::RuntimeSequenceOp sequence) {
    Region &body = sequence.getBody();
    auto type = MemRefType::get({ShapedType::kDynamic}, builder.getI32Type());
    std::map<int64_t, int64_t> bytesByNumber;
    for (const TraceSlice &slice : traceSlicesOf(sequence)) {
      int64_t &bytes = bytesByNumber[slice.buffer.getArgIndex()];
      bytes = std::max(bytes, slice.buffer.getOffset() + slice.buffer.getSize());
    }
    for (auto [number, bytes] : bytesByNumber)
      if (number <= body.getNumArguments() && !traceArgumentOf(sequence, number))
        body.addArgument(MemRefType::get({bytes}, builder.getI8Type()), sequence.getLoc());
    return body.addArgument(type, sequence.getLoc());
  }

  LogicalResult transfer(const Batch &batch, Value buffer, ShimDescriptors &descriptors) {
    builder.replacing(batch.first);
    aie::ShimDmaAllocationOp allocation = marked.lookup(batch.tile.col);
    if (!allocation)
      allocation = builder.symbols().lookup<aie::ShimDmaAllocationOp>(overlay::allocationName(
          batch.tile.col, overlay::channelOfRow(builder.device, batch.tile.row)));
    if (!allocation)
      return builder.error() << "addresses tile " << batch.tile
                             << ", but no control channel serves it; declare the tile and compile "
                                "with --generate-ctrl-pkt-overlay";
    FailureOr<sequence::Endpoint> channel = builder.endpointOf(allocation);
    if (failed(channel))
      return failure();
    std::optional<int> id = descriptors.freeBefore(batch.first, channel->tile);
    if (!id)
      return builder.error() << "needs a descriptor of shim " << channel->tile
                             << ", but the transfers before it use them all; give those fewer ids";
    int64_t offsets[] = {0, 0, 0, batch.startWord}, sizes[] = {1, 1, 1, batch.words};
    int64_t strides[] = {0, 0, 0, 1};
    aiex::DmaMemcpyNdOp::create(builder, buffer, offsets, sizes, strides, allocation.getSymName(),
                                *id)
        .setIssueToken(true);
    builder.sync(*channel);
    return success();
  }

  SequenceBuilder builder;
  DenseMap<int, aie::ShimDmaAllocationOp> marked;
};

struct CtrlPacketToDma : impl::CtrlPacketToDmaBase<CtrlPacketToDma> {
  void runOnOperation() override {
    if (getOperation().getTarget().isAie1())
      return;
    PacketLowering lowering(getOperation());
    for (auto sequence : getOperation().getOps<aie::RuntimeSequenceOp>())
      if (failed(lowering.lower(sequence)))
        return signalPassFailure();
  }
};

} // namespace
} // namespace tessera
