// Older spellings of cores, locks, buffers, switches and DMA programs.
#include "Upgrade.h"
#include "Upgrader.h"
#include "tessera/Dialect/Queries.h"
#include "tessera/Dialect/RoutingOps.h"

using namespace mlir;

namespace tessera {
namespace {

void upgradeDescriptor(aie::DmaBdOp bd) {
  if (std::optional<int64_t> offset = takeInteger(bd, "offset"))
    bd.setStaticOffset(static_cast<int32_t>(*offset));
  if (std::optional<int64_t> length = takeInteger(bd, "len"))
    bd.setStaticLen(static_cast<int32_t>(*length));
  // A pad value that remains is moved when the whole program is upgraded.
  if (constantOf(bd->getDiscardableAttr("pad_value")) == 0)
    bd->removeDiscardableAttr("pad_value");
  auto dimensions =
      dyn_cast_or_null<aie::BdDimLayoutArrayAttr>(bd->getDiscardableAttr("dimensions"));
  if (!dimensions)
    return;
  bd->removeDiscardableAttr("dimensions");
  if (dimensions.empty())
    return;
  SmallVector<int64_t> sizes;
  SmallVector<int64_t> strides;
  for (aie::BdDimLayoutAttr dimension : dimensions) {
    sizes.push_back(dimension.getSize());
    strides.push_back(dimension.getStride());
  }
  bd.setStaticSizes(sizes);
  bd.setStaticStrides(strides);
}

/// The pad value was once written on each descriptor, although the hardware has one per channel.
LogicalResult movePadValue(Operation *start, ArrayRef<Block *> descriptors) {
  std::optional<int64_t> chosen;
  for (Block *block : descriptors)
    for (aie::DmaBdOp bd : block->getOps<aie::DmaBdOp>()) {
      std::optional<int64_t> value = takeInteger(bd, "pad_value");
      if (value && chosen && value != chosen)
        return bd.emitOpError() << "pads with " << *value
                                << ", but an earlier descriptor pads with " << *chosen
                                << "; a channel has one pad value";
      chosen = value ? value : chosen;
    }
  if (chosen)
    start->setAttr("pad_value", Builder(start).getI32IntegerAttr(static_cast<int32_t>(*chosen)));
  return success();
}

LogicalResult movePadValues(Region &program) {
  for (Operation &op : program.getOps()) {
    llvm::SetVector<Block *> descriptors;
    if (isa<aie::DmaOp>(op))
      for (Region &region : op.getRegions())
        descriptors.insert_range(llvm::make_pointer_range(region));
    Block *block = isa<aie::DmaStartOp>(op) && op.hasSuccessors() ? op.getSuccessor(0) : nullptr;
    while (block && descriptors.insert(block) && block->getNumSuccessors() == 1)
      block = block->getSuccessor(0);
    if (failed(movePadValue(&op, descriptors.getArrayRef())))
      return failure();
  }
  return success();
}

LogicalResult replaceGetBuffer(Operation *op, Operation *named) {
  auto buffer = dyn_cast_or_null<aie::BufferOp>(named);
  if (!buffer)
    return op->emitOpError() << "names no aie.buffer of this device";
  if (op->getResultTypes() != buffer->getResultTypes())
    return op->emitOpError() << "must have the type of its buffer, " << buffer->getResultTypes();
  for (NamedAttribute attribute : op->getAttrs())
    if (attribute.getName() != "name" && !attribute.getName().strref().contains('.'))
      return op->emitOpError() << "has no attribute " << attribute.getName()
                               << "; put it on the aie.buffer";
  if (op->getParentOfType<func::FuncOp>())
    return op->emitOpError() << "cannot be used in a function; pass the buffer as an argument";
  // A symbol may be used before its definition, but a value may not.
  Operation *user = buffer->getBlock()->findAncestorOpInBlock(*op);
  if (user && user->isBeforeInBlock(buffer)) {
    buffer->moveBefore(user);
    Operation *tile = buffer->getNumOperands() ? buffer->getOperand(0).getDefiningOp() : nullptr;
    if (tile && tile->getBlock() == buffer->getBlock() && buffer->isBeforeInBlock(tile))
      tile->moveBefore(buffer);
  }
  op->replaceAllUsesWith(buffer);
  op->erase();
  return success();
}

LogicalResult replaceShimSwitchbox(Operation *op, Upgrader &upgrader) {
  std::optional<int64_t> column = takeInteger(op, "col");
  if (!column || op->getNumRegions() != 1 || op->getNumResults() != 1)
    return op->emitOpError() << "needs a column, a region and a result";
  Value tile = upgrader.tileBefore(op, {static_cast<int>(*column), 0});
  OpBuilder builder(op);
  auto box = aie::SwitchboxOp::create(builder, op->getLoc(), tile);
  box->setDiscardableAttrs(op->getDiscardableAttrDictionary());
  box.getConnections().takeBody(op->getRegion(0));
  aie::SwitchboxOp::ensureTerminator(box.getConnections(), builder, op->getLoc());
  op->replaceAllUsesWith(box);
  op->erase();
  return success();
}

} // namespace

LogicalResult Upgrader::upgradeStatic(Operation *op) {
  StringRef name = op->getName().getStringRef();
  if (name == kGetBuffer)
    return replaceGetBuffer(op, lookup(op, op->getAttr("name")));
  if (name == kShimSwitchbox)
    return replaceShimSwitchbox(op, *this);
  if (isDmaProgram(op) && op->getNumRegions() == 1)
    return movePadValues(op->getRegion(0));

  if (auto bd = dyn_cast<aie::DmaBdOp>(op)) {
    upgradeDescriptor(bd);
  } else if (isa<aie::UseLockOp>(op) && op->getNumOperands() == 1) {
    op->insertOperands(1, constantBefore(op, takeInteger(op, "value").value_or(1)));
  } else if (isa<aie::ShimDmaAllocationOp>(op) && op->getNumOperands() == 0) {
    if (std::optional<int64_t> column = takeInteger(op, "col"))
      op->setOperands(tileBefore(op, {static_cast<int>(*column), 0}));
  } else if (auto core = dyn_cast<aie::CoreOp>(op); core && op->getNumRegions() == 1) {
    // Beside a body, the attribute once named the file to write.
    if (!core.isEmpty())
      core.removeElfFileAttr();
    // Nothing has checked its type since it was renamed, so designs leave that out.
    if (const auto bytes = constantOf(op->getDiscardableAttr("stackSize"));
        bytes && llvm::isInt<32>(*bytes))
      op->setDiscardableAttr("stackSize",
                             Builder(op).getI32IntegerAttr(static_cast<int32_t>(*bytes)));
    return renameAttribute(op, "stackSize", "stack_size");
  }
  return success();
}

} // namespace tessera
