// The rules of NpuOps.td that need no symbol.
#include "Checks.h"
#include "tessera/Dialect/NpuOps.h"

using namespace mlir;

namespace tessera::aiex {

static Check checkRepeatFromScratchpad(PushQueueOp push, TileKind kind) {
  if (checkAie2OrAie2p(push, "a repeat count from the scratchpad"))
    return failure();
  if (kind != TileKind::ShimNoc && kind != TileKind::Mem)
    return push.emitOpError()
           << "takes its repeat count from the scratchpad, which needs a shim NoC "
              "tile or mem tile, not a "
           << nameOf(kind);
  if (constantOf(push.getRepeatCount()) != 0)
    return push.emitOpError()
           << "takes its repeat count from the scratchpad, so its own must be the constant 0";
  // The update from the scratchpad clears the low two bits of the queue's word.
  std::optional<int64_t> id = constantOf(push.getBdId());
  if (!id || *id % 4 != 0)
    return push.emitOpError()
           << "takes its repeat count from the scratchpad, which needs a constant "
              "bd_id that is a multiple of 4";
  return checkRange(push, "repeat_state_table_idx", *push.getRepeatStateTableIdx(), 0,
                    kScratchpadWords - 1);
}

LogicalResult PushQueueOp::verify() {
  TileCoord tile{getColumn(), getRow()};
  if (checkCoord(*this, tile))
    return failure();
  const TileSpec &spec = deviceOf(*this).spec(tile);
  return failure(
      checkRange(*this, "the descriptor id", constantOf(getBdId()), 0, spec.bds - 1) ||
      checkRange(*this, "the repeat count", constantOf(getRepeatCount()), 0, spec.maxRepeat) ||
      checkChannel(*this, spec.kind, {getDirection(), getChannel()}) ||
      (getRepeatStateTableIdxAttr() && checkRepeatFromScratchpad(*this, spec.kind)));
}

LogicalResult AddressPatchOp::verify() {
  if (static_cast<bool>(getArgIdxAttr()) == static_cast<bool>(getBuffer()))
    return emitOpError() << "needs exactly one of arg_idx and a buffer clause";
  return checkRange(*this, "arg_idx", getArgIdx().value_or(0), 0, INT32_MAX);
}

LogicalResult PreemptOp::verify() { return checkRange(*this, "the level", getLevel(), 0, 3); }

LogicalResult CreateScratchpadOp::verify() {
  if (getSize() % kWordBytes != 0)
    return emitOpError() << "has a size of " << getSize() << " bytes, which is not whole words";
  return failure(checkRange(*this, "the size", getSize(), kWordBytes,
                            int64_t{kWordBytes} * kScratchpadWords) ||
                 checkRange(*this, "usage_type", getUsageType(), 0, 0));
}

LogicalResult UpdateFromScratchpadOp::verify() {
  return checkRange(*this, "state_table_idx", getStateTableIdx(), 0, kScratchpadWords - 1);
}

LogicalResult AssertBdFieldOp::verify() {
  return checkRange(*this, "the guarded value", constantOf(getValue()), 0, getMax());
}

LogicalResult AssertBdDivisibleOp::verify() {
  int64_t value = constantOf(getValue()).value_or(0);
  if (value % getDivisor() != 0 && !(getAllowUnit() && value == 1))
    return emitOpError() << "guards the constant " << value << ", which is not a multiple of "
                         << getDivisor();
  return success();
}

static Check checkDescriptorFields(WriteBdOp op, const TileSpec &spec) {
  // With one row and no iteration the transfer is linear, and the hardware ignores d0_size.
  bool isLinear = op.getD1Size() == 1 && op.getIterationSize() == 0;
  struct Field {
    StringRef name;
    BdField field;
    int64_t value;
  };
  const Field fields[] = {
      {"buffer_length", BdField::Length, static_cast<uint32_t>(op.getBufferLength())},
      {"enable_packet", BdField::PacketEnable, op.getEnablePacket()},
      {"packet_id", BdField::PacketId, op.getPacketId()},
      {"packet_type", BdField::PacketType, op.getPacketType()},
      {"out_of_order_id", BdField::OutOfOrderId, op.getOutOfOrderId()},
      {"d0_size", BdField::D0Wrap, isLinear ? 0 : op.getD0Size()},
      {"d1_size", BdField::D1Wrap, op.getD1Size()},
      {"d0_stride", BdField::D0Step, op.getD0Stride()},
      {"d1_stride", BdField::D1Step, op.getD1Stride()},
      {"d2_stride", BdField::D2Step, op.getD2Stride()},
      {"iteration_current", BdField::IterationCurrent, op.getIterationCurrent()},
      {"iteration_size", BdField::IterationWrap, op.getIterationSize()},
      {"iteration_stride", BdField::IterationStep, op.getIterationStride()},
      {"d0_zero_before", BdField::D0PadBefore, op.getD0ZeroBefore()},
      {"d1_zero_before", BdField::D1PadBefore, op.getD1ZeroBefore()},
      {"d2_zero_before", BdField::D2PadBefore, op.getD2ZeroBefore()},
      {"d0_zero_after", BdField::D0PadAfter, op.getD0ZeroAfter()},
      {"d1_zero_after", BdField::D1PadAfter, op.getD1ZeroAfter()},
      {"d2_zero_after", BdField::D2PadAfter, op.getD2ZeroAfter()},
  };
  for (const Field &each : fields)
    if (checkRange(op, each.name + " on a " + nameOf(spec.kind), each.value, 0,
                   spec.bdLayout.max(each.field)))
      return failure();
  return failure(isShim(spec.kind) && checkRange(op, "d2_size on a shim", op.getD2Size(), 0, 0));
}

LogicalResult BlockWriteValuesOp::verify() {
  return getValues().empty() ? emitOpError("needs at least one value") : success();
}

LogicalResult WriteBdOp::verify() {
  TileCoord tile{getColumn(), getRow()};
  if (checkCoord(*this, tile))
    return failure();
  if (getOutOfOrderId() != 0 && getEnablePacket() == 0)
    return emitOpError()
           << "has an out_of_order_id, which travels in a packet header, but enable_packet is 0";
  const TileSpec &spec = deviceOf(*this).spec(tile);
  return failure(checkRange(*this, "bd_id on a " + nameOf(spec.kind), getBdId(), 0, spec.bds - 1) ||
                 checkDescriptorFields(*this, spec) ||
                 checkBusSettings(*this, spec.kind, getBurstLength(), getAxcache()));
}

} // namespace tessera::aiex
