#include "Checks.h"

#include "llvm/ADT/StringExtras.h"

using namespace mlir;

namespace tessera {

Check checkRange(Operation *op, const Twine &what, int64_t value, int64_t low, int64_t high) {
  if (value >= low && value <= high)
    return success();
  InFlightDiagnostic error = op->emitOpError() << what << " is " << value << ", but must be ";
  if (low == high)
    return error << low;
  return error << "from " << low << " to " << high;
}

Check checkRange(Operation *op, const Twine &what, std::optional<int64_t> value, int64_t low,
                 int64_t high) {
  return value ? checkRange(op, what, *value, low, high) : Check(success());
}

Check checkWholeWords(Operation *op, const Twine &what, int64_t elements, int64_t bits) {
  if (elements % kWordBits * (bits % kWordBits) % kWordBits == 0)
    return success();
  return op->emitOpError() << what << " is " << elements << " elements of " << bits
                           << " bits, but a DMA moves whole 32-bit words";
}

Check checkTile(Operation *op, Value tile, ArrayRef<TileKind> kinds) {
  std::optional<TileKind> kind = kindOf(tile);
  if (kind && (kinds.empty() || llvm::is_contained(kinds, *kind)))
    return success();
  auto names = llvm::map_range(kinds, [](TileKind each) { return nameOf(each); });
  return op->emitOpError() << "needs a " << (kinds.empty() ? "tile" : llvm::join(names, " or "))
                           << ", but has " << describeTile(tile);
}

Check checkPlacedTile(Operation *op, Value tile, ArrayRef<TileKind> kinds) {
  if (checkTile(op, tile, kinds))
    return failure();
  if (!coordOf(tile))
    return op->emitOpError() << "needs an aie.tile, but has " << describeTile(tile);
  return success();
}

Check checkCoord(Operation *op, TileCoord tile) {
  const Device &device = deviceOf(op);
  if (device.contains(tile))
    return success();
  return op->emitOpError() << "names tile " << tile << ", but " << device.name
                           << " has columns 0 to " << device.cols - 1 << " and rows 0 to "
                           << device.rows - 1;
}

Check checkChannel(Operation *op, TileKind kind, DmaChannel channel) {
  int count = deviceOf(op).spec(kind).channels;
  if (channel.index >= 0 && channel.index < count)
    return success();
  return op->emitOpError() << "uses channel " << channel << ", but a " << nameOf(kind) << " has "
                           << count << " in each direction";
}

Check checkNotAie1(Operation *op) {
  const Device &device = deviceOf(op);
  if (device.isAie1())
    return op->emitOpError() << "needs AIE2 or later, but " << device.name << " is AIE1";
  return success();
}

Check checkAie2OrAie2p(Operation *op, StringRef what) {
  const Device &device = deviceOf(op);
  if (device.arch == Arch::AIE2 || device.arch == Arch::AIE2P)
    return success();
  return op->emitOpError() << "has " << what << ", which needs AIE2 or AIE2P, but " << device.name
                           << " is " << nameOf(device.arch);
}

Check checkHasPacketId(Operation *op, aie::PacketInfoAttr packet) {
  if (packet && !packet.getPktId())
    return op->emitOpError() << "has a packet header without a pkt_id";
  return success();
}

Check checkPacket(Operation *op, aie::PacketInfoAttr packet) {
  if (!packet)
    return success();
  return failure(
      checkRange(op, "the packet type", packet.getPktType(), 0, kPacketTypeCount - 1) ||
      checkRange(op, "the packet id", packet.getPktId().value_or(0), 0, kPacketIdCount - 1));
}

Check checkBusSettings(Operation *op, TileKind kind, int64_t burstBytes,
                       std::optional<int64_t> axcache) {
  const Device &device = deviceOf(op);
  if (kind != TileKind::ShimNoc && (burstBytes != 0 || axcache))
    return op->emitOpError() << "sets " << (axcache ? "axcache" : "burst_length")
                             << ", which only a shim NoC tile has, on a " << nameOf(kind);
  if (burstBytes != 0 && !device.burstCode(burstBytes))
    return op->emitOpError() << "has a burst length of " << burstBytes << " bytes, but on "
                             << device.name << " it is a power of two from 64 to "
                             << device.archSpec().maxBurstBytes << ", or 0 for the largest";
  return checkRange(op, "axcache", axcache, 0, device.spec(kind).bdLayout.max(BdField::AxCache));
}

Check checkIteration(aie::DmaBdOp bd, TileKind kind) {
  aie::BdIterationAttr iteration = bd.getIterationAttr();
  if (!iteration)
    return success();
  const Device &device = deviceOf(bd);
  if (device.isAie1())
    return bd.emitOpError() << "has an iteration, which AIE1 lacks";
  const BdLayout &layout = device.spec(kind).bdLayout;
  if (checkRange(bd, "the iteration size", iteration.getSize(), 1,
                 layout.max(BdField::IterationWrap) + 1) ||
      checkRange(bd, "the current iteration", iteration.getCurrent(), 0, iteration.getSize() - 1))
    return failure();
  int64_t bits = elementBits(bd.getBufferType());
  return failure(iteration.getSize() > 1 &&
                 (checkWholeWords(bd, "the iteration stride", iteration.getStride(), bits) ||
                  checkRange(bd, "the iteration stride in words", iteration.getStride() * bits / 32,
                             1, layout.max(BdField::IterationStep) + 1)));
}

Check checkPadValue(Operation *op, TileKind kind, DmaDirection direction, int64_t value) {
  if (value == 0 || (deviceOf(op).spec(kind).padValue.base != 0 && direction == DmaDirection::MM2S))
    return success();
  return op->emitOpError()
         << "pads with " << value
         << ", but only an MM2S channel of an AIE2P mem tile pads with other than 0";
}

Check checkInitialValues(Operation *op, ArrayAttr values, MemRefType type) {
  for (Attribute value : values) {
    auto elements = dyn_cast<ElementsAttr>(value);
    if (!elements || elements.getNumElements() != type.getNumElements() ||
        bitsOf(elements.getElementType()) != elementBits(type))
      return op->emitOpError() << "needs initial values like dense<...> : " << type;
  }
  return success();
}

Check checkMixedList(Operation *op, StringRef name, ArrayRef<int64_t> literals, ValueRange values) {
  auto expected = llvm::count(literals, ShapedType::kDynamic);
  if (std::cmp_equal(expected, values.size()))
    return success();
  return op->emitOpError() << "marks " << expected << " " << name << " as dynamic, but has "
                           << values.size() << " operands for them";
}

int64_t saturatingAdd(int64_t a, int64_t b) {
  int64_t sum = 0;
  return llvm::AddOverflow(a, b, sum) ? INT64_MAX : sum;
}

int64_t saturatingMultiply(int64_t a, int64_t b) {
  int64_t product = 0;
  return llvm::MulOverflow(a, b, product) ? INT64_MAX : product;
}

int64_t lastIndex(ArrayRef<int64_t> sizes, ArrayRef<int64_t> strides) {
  int64_t last = 0;
  for (auto [size, stride] : llvm::zip(sizes, strides))
    if (size > 1)
      last = saturatingAdd(last, saturatingMultiply(size - 1, stride));
  return last;
}

bool isSameTile(Value a, Value b) { return a == b || (coordOf(a) && coordOf(a) == coordOf(b)); }

} // namespace tessera
