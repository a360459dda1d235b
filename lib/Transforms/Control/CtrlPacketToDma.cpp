#include "tessera/Dialect/NpuOps.h"
#include "tessera/Targets/ControlPackets.h"
#include "tessera/Transforms/Control/Passes.h"
#include "tessera/Transforms/Route/Overlay.h"
#include "tessera/Transforms/Sequence/SequenceBuilder.h"
#include "tessera/Transforms/Sequence/TraceSlices.h"

#include <map>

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
    for (const Batch &batch : formBatches(builder.device, ops, *packets))
      if (failed(transfer(batch, buffer)))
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

  LogicalResult transfer(const Batch &batch, Value buffer) {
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
    int64_t offsets[] = {0, 0, 0, batch.startWord}, sizes[] = {1, 1, 1, batch.words};
    int64_t strides[] = {0, 0, 0, 1};
    aiex::DmaMemcpyNdOp::create(builder, buffer, offsets, sizes, strides, allocation.getSymName(),
                                /*id=*/0)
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
