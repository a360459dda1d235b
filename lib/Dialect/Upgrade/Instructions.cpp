// Older spellings of the ops in runtime sequences.
#include "Upgrade.h"
#include "Upgrader.h"
#include "tessera/Dialect/NpuOps.h"
#include "tessera/Dialect/Queries.h"
#include "tessera/Dialect/SequenceOps.h"

#include "llvm/ADT/TypeSwitch.h"

using namespace mlir;

namespace tessera {
namespace {

/// Gives an op without operands one constant for each of these attributes.
LogicalResult moveToOperands(Operation *op, ArrayRef<StringRef> names, Upgrader &upgrader) {
  if (op->getNumOperands() != 0)
    return success();
  SmallVector<Value> operands;
  for (StringRef name : names) {
    std::optional<int64_t> value = takeInteger(op, name);
    if (!value)
      return op->emitOpError() << "needs '" << name << "', as an operand or an integer attribute";
    if (!llvm::isInt<32>(*value) && !llvm::isUInt<32>(*value))
      return op->emitOpError() << "has " << name << " = " << *value << ", which exceeds 32 bits";
    operands.push_back(upgrader.constantBefore(op, *value));
  }
  op->setOperands(operands);
  return success();
}

LogicalResult upgradeRtpWrite(aiex::RtpWriteOp write, Upgrader &upgrader) {
  if (auto name = write->getAttrOfType<StringAttr>("buffer_sym_name")) {
    write.setBuffer(name);
    // The buffer implies its tile.
    for (StringRef older : {"buffer_sym_name", "col", "row"})
      write->removeDiscardableAttr(older);
  }
  return moveToOperands(write, {"value"}, upgrader);
}

LogicalResult upgradeAddressPatch(aiex::AddressPatchOp patch, Upgrader &upgrader) {
  if (patch->getNumOperands() == 0)
    patch.getProperties().operandSegmentSizes = {0, 1, 0};
  return moveToOperands(patch, {"arg_plus"}, upgrader);
}

/// With three strides the innermost is 1, and the last offsets are indices into the memref.
LogicalResult upgradeThreeStrides(aiex::DmaMemcpyNdOp copy, ArrayRef<int64_t> outerStrides) {
  auto type =
      dyn_cast_or_null<MemRefType>(copy->getNumOperands() ? copy->getOperand(0).getType() : Type());
  ArrayRef<int32_t> segments = copy.getProperties().operandSegmentSizes;
  if (!type || !copy.getStaticOffsetsAttr() || segments[0] != 1 ||
      segments[1] != llvm::count(copy.getStaticOffsets(), ShapedType::kDynamic) ||
      std::cmp_greater_equal(segments[1], copy->getNumOperands()))
    return copy.emitOpError() << "needs a ranked memref and its offsets";
  SmallVector<OpFoldResult> offsets = copy.getMixedOffsets();
  int64_t start = 0;
  int64_t pitch = 1;
  for (auto [offset, extent] : llvm::zip(llvm::reverse(offsets), llvm::reverse(type.getShape()))) {
    std::optional<int64_t> index = constantOf(offset);
    if (!index || (*index != 0 && llvm::MulOverflow(*index, pitch, *index)) || pitch < 0 ||
        llvm::AddOverflow(start, *index, start))
      return copy.emitOpError() << "has three strides, which needs constant offsets into a memref "
                                   "of static shape; add the innermost stride";
    if (llvm::MulOverflow(pitch, extent, pitch))
      pitch = -1;
  }
  copy.getOffsetsMutable().clear();
  copy.setStaticOffsets({0, 0, 0, start});
  SmallVector<int64_t> strides(outerStrides);
  strides.push_back(1);
  copy.setStaticStrides(strides);
  return success();
}

LogicalResult upgradeMemcpy(aiex::DmaMemcpyNdOp copy) {
  copy->removeDiscardableAttr("x");
  copy->removeDiscardableAttr("y");
  auto strides = dyn_cast_or_null<DenseI64ArrayAttr>(copy->removeDiscardableAttr("outer_strides"));
  return strides ? upgradeThreeStrides(copy, strides) : success();
}

LogicalResult upgradeFields(aiex::WriteBdOp write) {
  for (StringRef dimension : {"d0", "d1", "d2", "iteration"})
    if (failed(renameAttribute(write, (dimension + "_wrap").str(), (dimension + "_size").str())) ||
        failed(
            renameAttribute(write, (dimension + "_stepsize").str(), (dimension + "_stride").str())))
      return failure();
  for (StringRef name : {"d2_size", "d0_zero_before", "d1_zero_before", "d2_zero_before",
                         "d0_zero_after", "d1_zero_after", "d2_zero_after"})
    if (!write->getAttr(name))
      write->setAttr(name, Builder(write).getI32IntegerAttr(0));
  return success();
}

/// Creates `Op` before `old` from its attributes, or returns null after reporting a wrong type.
template <typename Op>
Op createFromAttributes(Operation *old) {
  OperationState state(old->getLoc(), Op::getOperationName());
  state.addAttributes(old->getAttrs());
  if (failed(state.name.verifyInherentAttrs(state.attributes, [&] { return old->emitOpError(); })))
    return nullptr;
  return cast<Op>(OpBuilder(old).create(state));
}

/// The op of 2024 also patched the descriptor with the address of host buffer `ddr_id`.
LogicalResult replaceShimWriteBd(Operation *op, Upgrader &upgrader) {
  std::optional<int64_t> argument = takeInteger(op, "ddr_id");
  if (takeInteger(op, "column_num").value_or(1) != 1)
    return op->emitOpError() << "writes to several columns; write one op for each";
  auto write = createFromAttributes<aiex::WriteBdOp>(op);
  if (!write)
    return failure();
  if (!argument || !write.getColumnAttr() || !write.getBdIdAttr() || !write.getBufferOffsetAttr())
    return op->emitOpError() << "needs column, bd_id, buffer_offset and ddr_id";
  write.setRow(0);
  if (failed(upgradeFields(write)))
    return failure();

  const Device &device = deviceOf(op);
  uint32_t offset = device.spec(TileKind::ShimNoc).bdFieldOffset(write.getBdId(), BdField::Address);
  Value bytes = upgrader.constantBefore(op, write.getBufferOffset());
  OpBuilder builder(op);
  aiex::AddressPatchOp::create(builder, op->getLoc(),
                               device.address({write.getColumn(), 0}, offset),
                               static_cast<int>(*argument), bytes);
  op->erase();
  return success();
}

LogicalResult replaceShimPushQueue(Operation *op, Upgrader &upgrader) {
  auto allocation = dyn_cast_or_null<aie::ShimDmaAllocationOp>(
      upgrader.lookup(op, op->removeDiscardableAttr("metadata")));
  std::optional<TileCoord> tile = allocation && allocation->getNumOperands()
                                      ? coordOf(allocation->getOperand(0))
                                      : std::nullopt;
  if (!tile || !allocation.getChannelDirAttr() || !allocation.getChannelIndexAttr())
    return op->emitOpError() << "needs a 'metadata' that names a placed aie.shim_dma_allocation";
  auto push = createFromAttributes<aiex::PushQueueOp>(op);
  if (!push)
    return failure();
  push.setColumn(tile->col);
  push.setRow(tile->row);
  push.setDirection(allocation.getChannelDir());
  push.setChannel(allocation.getDmaChannel().index);
  op->erase();
  return moveToOperands(push, {"repeat_count", "bd_id"}, upgrader);
}

} // namespace

LogicalResult Upgrader::upgradeInstruction(Operation *op) {
  StringRef name = op->getName().getStringRef();
  if (name == kShimWriteBd || name == kShimPushQueue) {
    if (op->getNumResults() != 0 || op->getNumRegions() != 0)
      return op->emitOpError() << "has no results and no regions";
    return name == kShimWriteBd ? replaceShimWriteBd(op, *this) : replaceShimPushQueue(op, *this);
  }
  return llvm::TypeSwitch<Operation *, LogicalResult>(op)
      .Case([&](aiex::Write32Op) { return moveToOperands(op, {"address", "value"}, *this); })
      .Case<aiex::MaskWrite32Op, aiex::MaskPollOp>(
          [&](Operation *) { return moveToOperands(op, {"address", "value", "mask"}, *this); })
      .Case([&](aiex::SyncOp) {
        return moveToOperands(
            op, {"column", "row", "direction", "channel", "column_num", "row_num"}, *this);
      })
      .Case([&](aiex::PushQueueOp) { return moveToOperands(op, {"repeat_count", "bd_id"}, *this); })
      .Case([&](aiex::RtpWriteOp write) { return upgradeRtpWrite(write, *this); })
      .Case([&](aiex::AddressPatchOp patch) { return upgradeAddressPatch(patch, *this); })
      .Case([](aiex::DmaMemcpyNdOp copy) { return upgradeMemcpy(copy); })
      .Case([](aiex::WriteBdOp write) {
        // Since June 2024 an address_patch names the host buffer, but designs still carry this.
        write->removeDiscardableAttr("ddr_id");
        return upgradeFields(write);
      })
      .Case([](aiex::SetLockOp set) {
        std::optional<int64_t> value =
            set->getNumOperands() == 2 ? constantOf(set->getOperand(1)) : std::nullopt;
        if (value && !set.getValueAttr() && llvm::isInt<32>(*value)) {
          set->eraseOperand(1);
          set.setValue(static_cast<int32_t>(*value));
        }
        return success();
      })
      .Default([](Operation *) { return success(); });
}

} // namespace tessera
