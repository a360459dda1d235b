#include "WriteBd.h"

#include "tessera/Dialect/Marks.h"

using namespace mlir;

namespace tessera::sequence {
namespace {

using Properties = aiex::WriteBdOp::Properties;

constexpr std::pair<IntegerAttr Properties::*, BdField> kFields[] = {
    {&Properties::buffer_length, BdField::Length},
    {&Properties::enable_packet, BdField::PacketEnable},
    {&Properties::out_of_order_id, BdField::OutOfOrderId},
    {&Properties::packet_id, BdField::PacketId},
    {&Properties::packet_type, BdField::PacketType},
    {&Properties::d0_size, BdField::D0Wrap},
    {&Properties::d0_stride, BdField::D0Step},
    {&Properties::d1_size, BdField::D1Wrap},
    {&Properties::d1_stride, BdField::D1Step},
    {&Properties::d2_size, BdField::D2Wrap},
    {&Properties::d2_stride, BdField::D2Step},
    {&Properties::iteration_current, BdField::IterationCurrent},
    {&Properties::iteration_size, BdField::IterationWrap},
    {&Properties::iteration_stride, BdField::IterationStep},
    {&Properties::next_bd, BdField::NextBd},
    {&Properties::use_next_bd, BdField::UseNext},
    {&Properties::valid_bd, BdField::Valid},
    {&Properties::lock_rel_val, BdField::ReleaseValue},
    {&Properties::lock_rel_id, BdField::ReleaseId},
    {&Properties::lock_acq_enable, BdField::AcquireEnable},
    {&Properties::lock_acq_val, BdField::AcquireValue},
    {&Properties::lock_acq_id, BdField::AcquireId},
    {&Properties::d0_zero_before, BdField::D0PadBefore},
    {&Properties::d1_zero_before, BdField::D1PadBefore},
    {&Properties::d2_zero_before, BdField::D2PadBefore},
    {&Properties::d0_zero_after, BdField::D0PadAfter},
    {&Properties::d1_zero_after, BdField::D1PadAfter},
    {&Properties::d2_zero_after, BdField::D2PadAfter},
};

Descriptor descriptorOf(aiex::WriteBdOp op, const BdLayout &layout) {
  Descriptor descriptor;
  for (auto [member, field] : kFields) {
    int64_t value = (op.getProperties().*member).getInt();
    // A field may be given as its bits: a long length as a negative i32, a lock's -1 as 127.
    const BdLayout::Place &place = layout.place(field);
    if (field == BdField::Length)
      value = static_cast<uint32_t>(value);
    else if (place.isSigned && value >= 0 && value <= place.bits.max())
      value = llvm::SignExtend64(value, place.bits.width);
    descriptor[field] = value;
  }
  descriptor[BdField::SuppressTlast] = op->hasAttr(kSuppressTlastAttr);
  // Nothing counts past the third dimension, so only its padding needs to know its size.
  if (!descriptor[BdField::D2PadBefore] && !descriptor[BdField::D2PadAfter])
    descriptor[BdField::D2Wrap] = 0;
  // A single row may be longer than any wrap, and a wrap of 0 says that.
  if (descriptor[BdField::D1Wrap] == 1 &&
      descriptor[BdField::D0Wrap] > layout.max(BdField::D0Wrap) &&
      descriptor[BdField::D0Wrap] >= descriptor[BdField::Length])
    descriptor[BdField::D0Wrap] = 0;
  return descriptor;
}

} // namespace

void createWriteBd(SequenceBuilder &builder, TileCoord tile, int id, const Descriptor &descriptor,
                   const WriteBdExtras &extras) {
  IntegerAttr zero = builder.getI32IntegerAttr(0);
  auto attribute = [&](int64_t value) {
    return value ? builder.getI32IntegerAttr(static_cast<int32_t>(value)) : zero;
  };
  Properties properties;
  for (auto [member, field] : kFields)
    properties.*member = attribute(descriptor[field]);
  properties.column = attribute(tile.col);
  properties.row = attribute(tile.row);
  properties.bd_id = attribute(id);
  properties.buffer_offset = attribute(extras.bufferOffset);
  properties.burst_length = attribute(extras.burstBytes);
  if (extras.axCache)
    properties.axcache = attribute(*extras.axCache);
  Operation *write = aiex::WriteBdOp::create(builder, TypeRange(), ValueRange(), properties);
  if (descriptor[BdField::SuppressTlast])
    write->setAttr(kSuppressTlastAttr, builder.getUnitAttr());
}

FailureOr<BdWords> descriptorWords(SequenceBuilder &builder, TileCoord tile, Descriptor descriptor,
                                   const WriteBdExtras &extras) {
  const TileSpec &spec = builder.device.spec(tile);
  descriptor[BdField::Address] = static_cast<uint32_t>(extras.bufferOffset);
  if (spec.kind == TileKind::Core)
    descriptor[BdField::Address] /= kWordBytes;
  if (isShim(spec.kind)) {
    std::optional<int> burst = builder.device.burstCode(extras.burstBytes);
    if (!burst)
      return builder.error() << "has a burst length of " << extras.burstBytes << " bytes, which "
                             << builder.device.name << " lacks";
    descriptor[BdField::Burst] = *burst;
    descriptor[BdField::AxCache] = extras.axCache.value_or(kDefaultAxCache);
  }
  llvm::Expected<BdWords> words = spec.bdLayout.encode(descriptor);
  if (!words)
    return builder.error() << "does not fit a descriptor: " << toString(words.takeError());
  return *words;
}

LogicalResult lowerWriteBd(SequenceBuilder &builder, aiex::WriteBdOp op) {
  const Device &device = builder.device;
  TileCoord tile{static_cast<int>(op.getColumn()), static_cast<int>(op.getRow())};
  auto id = static_cast<int>(op.getBdId());
  if (device.isAie1() || !device.contains(tile) || id < 0 || id >= device.spec(tile).bds)
    return builder.error() << llvm::formatv(
               "writes descriptor {0} of tile {1}, which a sequence of {2} cannot reach", id, tile,
               device.name);
  const TileSpec &spec = device.spec(tile);
  if (spec.kind == TileKind::Core && op.getBufferOffset() % kWordBytes)
    return builder.error() << "has a buffer_offset of " << op.getBufferOffset()
                           << " bytes, but a core tile's descriptor starts at a multiple of 4";
  FailureOr<BdWords> words =
      descriptorWords(builder, tile, descriptorOf(op, spec.bdLayout),
                      {op.getBufferOffset(), op.getBurstLength(), op.getAxcache()});
  if (failed(words))
    return failure();
  builder.blockWrite(device.address(tile, spec.bd[id]), *words);
  return success();
}

} // namespace tessera::sequence
