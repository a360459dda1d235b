#include "tessera/Dialect/Queries.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/IR/Matchers.h"
#include "llvm/ADT/SmallPtrSet.h"
#include "llvm/Support/FormatVariadic.h"

using namespace mlir;

// Verifiers ask about ops that are not verified yet, so nothing here trusts an attribute to exist.

namespace tessera {

const Device &deviceOf(Operation *op) {
  for (; op; op = op->getParentOp())
    if (auto device = dyn_cast<aie::DeviceOp>(op))
      return device.getTarget();
  return *Device::named("xcvc1902");
}

std::optional<TileCoord> coordOf(Value tile) {
  auto op = tile ? tile.getDefiningOp<aie::TileOp>() : nullptr;
  if (!op || !op.getColAttr() || !op.getRowAttr() || !deviceOf(op).contains(op.getCoord()))
    return std::nullopt;
  return op.getCoord();
}

std::optional<TileKind> kindOf(Value tile) {
  if (std::optional<TileCoord> coord = coordOf(tile))
    return deviceOf(tile.getDefiningOp()).kindOf(*coord);
  auto logical = tile ? tile.getDefiningOp<aie::LogicalTileOp>() : nullptr;
  if (!logical || !logical.getTileTypeAttr() || logical.getTileType() > TileKind::ShimPl)
    return std::nullopt;
  return logical.getTileType();
}

Value ownerOf(Value bufferOrLock) {
  Operation *op = bufferOrLock.getDefiningOp();
  if (!isa_and_nonnull<aie::BufferOp, aie::LockOp>(op) || op->getNumOperands() == 0)
    return {};
  return op->getOperand(0);
}

std::string describeTile(Value tile) {
  std::optional<TileKind> kind = kindOf(tile);
  if (!kind)
    return "a value that is not a tile";
  if (std::optional<TileCoord> coord = coordOf(tile))
    return llvm::formatv("{0} {1}", nameOf(*kind), *coord);
  return llvm::formatv("an unplaced {0}", nameOf(*kind));
}

TileIndex::TileIndex(aie::DeviceOp device) : device(device) {
  for (auto tile : device.getOps<aie::TileOp>())
    tiles.try_emplace(tile.getCoord(), tile);
  for (Operation &op : *device.getBody()) {
    if (!isa<aie::TileOp>(op))
      break;
    lastLeading = &op;
  }
}

aie::TileOp TileIndex::getOrCreate(TileCoord coord, Location loc) {
  aie::TileOp &tile = tiles[coord];
  if (tile && lastLeading && !lastLeading->isBeforeInBlock(tile))
    return tile;
  OpBuilder builder = OpBuilder::atBlockBegin(device.getBody());
  if (lastLeading)
    builder.setInsertionPointAfter(lastLeading);
  if (!tile)
    tile = aie::TileOp::create(builder, loc, coord);
  else if (&*builder.getInsertionPoint() != tile)
    tile->moveBefore(device.getBody(), builder.getInsertionPoint());
  lastLeading = tile;
  return tile;
}

int64_t bitsOf(Type type) {
  if (type.isIntOrFloat())
    return type.getIntOrFloatBitWidth();
  if (type.isIndex())
    return 64;
  if (auto block = dyn_cast<aiex::BlockFloatType>(type))
    return block.getBits();
  if (auto complex = dyn_cast<ComplexType>(type))
    return 2 * bitsOf(complex.getElementType());
  if (auto vector = dyn_cast<VectorType>(type))
    return vector.getNumElements() * bitsOf(vector.getElementType());
  return 0;
}

int64_t elementBits(Type memref) { return bitsOf(cast<ShapedType>(memref).getElementType()); }

std::optional<int64_t> bytesOf(Type type) {
  auto memref = dyn_cast<BaseMemRefType>(type);
  int64_t bits = memref ? elementBits(memref) : bitsOf(type);
  if (bits <= 0 || (memref && !memref.hasStaticShape()))
    return std::nullopt;
  if (memref)
    for (int64_t extent : memref.getShape())
      if (llvm::MulOverflow(bits, extent, bits))
        return std::nullopt;
  return llvm::divideCeilSigned(bits, 8);
}

std::optional<int64_t> constantOf(OpFoldResult value) {
  if (!value)
    return std::nullopt;
  Attribute attribute = dyn_cast<Attribute>(value);
  if (!attribute)
    if (auto constant = cast<Value>(value).getDefiningOp<arith::ConstantOp>())
      attribute = constant.getProperties().value;
  auto integer = dyn_cast_or_null<IntegerAttr>(attribute);
  return integer ? integer.getValue().trySExtValue() : std::nullopt;
}

std::optional<SmallVector<int64_t>> constantsOf(ArrayRef<OpFoldResult> values) {
  SmallVector<int64_t> constants;
  for (OpFoldResult value : values) {
    std::optional<int64_t> constant = constantOf(value);
    if (!constant)
      return std::nullopt;
    constants.push_back(*constant);
  }
  return constants;
}

Value createI32(OpBuilder &builder, Location loc, int64_t value) {
  return arith::ConstantOp::create(builder, loc,
                                   builder.getI32IntegerAttr(static_cast<int32_t>(value)));
}

/// The block that follows `block` in its chain, which may be the one that ends the chain.
static Block *successorOf(Block &block) {
  if (auto dma = dyn_cast<aie::DmaOp>(block.getParentOp())) {
    unsigned next = block.getParent()->getRegionNumber() + 1;
    if (next == dma->getNumRegions() && !dma.getLoop())
      return nullptr;
    return &dma->getRegion(next % dma->getNumRegions()).front();
  }
  auto next = block.empty() ? nullptr : dyn_cast<aie::NextBdOp>(block.back());
  return next ? next.getDest() : nullptr;
}

/// Skips blocks that only jump, such as the entry of a task that loops.
static Block *descriptorFrom(Block *block) {
  llvm::SmallPtrSet<Block *, 4> seen;
  for (; block && seen.insert(block).second; block = successorOf(*block))
    if (!block->getOps<aie::DmaBdOp>().empty())
      return block;
  return nullptr;
}

BdView BdView::of(Block &block) {
  BdView view{.block = &block, .next = descriptorFrom(successorOf(block))};
  for (Operation &op : block) {
    if (auto bd = dyn_cast<aie::DmaBdOp>(op))
      view.bd = bd;
    else if (auto use = dyn_cast<aie::UseLockOp>(op))
      (use.isRelease() ? view.release : view.acquire) = use;
    else if (auto packet = dyn_cast<aie::DmaBdPacketOp>(op))
      view.packet = {packet.getPacketType(), packet.getPacketId()};
  }
  if (aie::PacketInfoAttr packet = view.bd ? view.bd.getPacketAttr() : nullptr)
    view.packet = {packet.getPktType(), packet.getPktId().value_or(0)};
  return view;
}

SmallVector<BdView> chainFrom(Block &first) {
  SmallVector<BdView> chain;
  llvm::SmallPtrSet<Block *, 16> seen;
  for (Block *block = descriptorFrom(&first); block && seen.insert(block).second;
       block = chain.back().next)
    chain.push_back(BdView::of(*block));
  return chain;
}

bool isDmaProgram(Operation *op) {
  return isa_and_nonnull<aie::MemOp, aie::MemTileDmaOp, aie::ShimDmaOp>(op);
}

template <typename StartOp>
static ChannelView viewOf(StartOp op, Block *first) {
  return {op,
          op.getDmaChannel(),
          op.getRepeatCount(),
          static_cast<uint32_t>(op.getPadValue()),
          first ? chainFrom(*first) : SmallVector<BdView>(),
          op.getOutOfOrder()};
}

SmallVector<ChannelView> channelsOf(Operation *program) {
  SmallVector<ChannelView> channels;
  for (Operation &op : program->getRegion(0).getOps()) {
    if (auto start = dyn_cast<aie::DmaStartOp>(op))
      channels.push_back(viewOf(start, start.getDest()));
    else if (auto dma = dyn_cast<aie::DmaOp>(op))
      channels.push_back(viewOf(dma, dma.getBds().empty() ? nullptr : &dma.getBds()[0].front()));
  }
  return channels;
}

} // namespace tessera
