#include "tessera/Targets/Sequence/ControlPackets.h"
#include "tessera/Dialect/Marks.h"

#include "llvm/ADT/StringExtras.h"

using namespace mlir;

namespace tessera {

FailureOr<TileOffset> targetOf(aiex::ControlPacketOp op) {
  const Device &device = deviceOf(op);
  TileOffset target = device.splitAddress(op.getAddress());
  if (!device.contains(target.tile))
    return op.emitOpError() << "address 0x" << llvm::utohexstr(op.getAddress()) << " is in tile "
                            << target.tile << ", outside " << device.name;
  return target;
}

static FailureOr<ControlPacket> buildPacket(aiex::ControlPacketOp op, const TileIndex &tiles) {
  FailureOr<TileOffset> target = targetOf(op);
  if (failed(target))
    return failure();
  auto opcode = static_cast<ControlOpcode>(op.getOpcode());
  if (opcode > ControlOpcode::WriteAndReply)
    return op.emitOpError() << "has opcode " << op.getOpcode()
                            << "; use 0 to write, 1 to read, or 2 to write with a reply";
  if (op.getStreamId() < 0 || op.getStreamId() >= kPacketIdCount)
    return op.emitOpError() << "has stream_id " << op.getStreamId() << ", outside 0 to "
                            << kPacketIdCount - 1;
  bool isRead = opcode == ControlOpcode::Read;
  if (!isRead && !op.getData())
    return op.emitOpError() << "writes, but has no data";
  int64_t words = op.getData() ? op.getData()->size() : op.getLength().value_or(0);
  if (words < 1 || words > kMaxControlPacketWords)
    return op.emitOpError() << "moves " << words << " words, and a packet moves 1 to "
                            << kMaxControlPacketWords
                            << "; aie-legalize-ctrl-packet cuts up longer writes";

  ControlPacket packet;
  if (aie::TileOp tile = tiles.find(target->tile); tile && tile.getControllerIdAttr()) {
    packet.packetId = tile.getControllerIdAttr().getPktId().value_or(0);
    packet.packetType = tile.getControllerIdAttr().getPktType();
  }
  packet.offset = target->offset;
  packet.opcode = opcode;
  packet.replyId = op.getStreamId();
  if (isRead)
    packet.readWords = words;
  else
    packet.data.assign(op.getData()->begin(), op.getData()->end());
  return packet;
}

FailureOr<std::vector<ControlPacket>> buildControlPackets(aie::RuntimeSequenceOp sequence) {
  TileIndex tiles(sequence->getParentOfType<aie::DeviceOp>());
  std::vector<ControlPacket> packets;
  for (auto op : sequence.getBody().getOps<aiex::ControlPacketOp>()) {
    FailureOr<ControlPacket> packet = buildPacket(op, tiles);
    if (failed(packet))
      return failure();
    packets.push_back(std::move(*packet));
  }
  return packets;
}

ArrayRef<uint32_t> controlPacketBufferOf(aie::RuntimeSequenceOp sequence) {
  auto words = sequence->getAttrOfType<DenseI32ArrayAttr>(kControlPacketsAttr);
  if (!words)
    return {};
  return {reinterpret_cast<const uint32_t *>(words.asArrayRef().data()), words.asArrayRef().size()};
}

} // namespace tessera
