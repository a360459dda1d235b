#include "tessera/Transforms/Sequence/SequenceBuilder.h"

#include "tessera/Dialect/FifoOps.h"
#include "tessera/Dialect/Queries.h"
#include "tessera/Support/Overloaded.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/ControlFlow/IR/ControlFlowOps.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"

using namespace mlir;

namespace tessera::sequence {

SequenceBuilder::SequenceBuilder(aie::DeviceOp deviceOp)
    : ImplicitLocOpBuilder(deviceOp.getLoc(), deviceOp.getContext()), deviceOp(deviceOp),
      device(deviceOf(deviceOp)) {}

void SequenceBuilder::replacing(Operation *op) {
  setInsertionPoint(op);
  onBehalfOf(op);
  entry = &op->getParentOfType<aie::RuntimeSequenceOp>()->getRegion(0).front();
}

void SequenceBuilder::onBehalfOf(Operation *op) {
  subject = op;
  setLoc(op->getLoc());
}

SymbolTable &SequenceBuilder::symbols() {
  if (!table)
    table.emplace(deviceOp);
  return *table;
}

FailureOr<TileCoord> SequenceBuilder::placed(Value tile) {
  if (std::optional<TileCoord> coord = coordOf(tile))
    return *coord;
  return error() << "uses a tile that is not placed; run --aie-place-tiles first";
}

FailureOr<aie::ShimDmaAllocationOp> SequenceBuilder::allocationNamed(StringRef name) {
  Operation *symbol = symbols().lookup(name);
  if (auto allocation = dyn_cast_or_null<aie::ShimDmaAllocationOp>(symbol))
    return allocation;
  if (isa_and_present<aie::ObjectFifoOp>(symbol))
    return error() << "names fifo @" << name
                   << ", which is not lowered; run --aie-objectFifo-stateful-transform first";
  return error() << "names @" << name
                 << ", which is neither a shim allocation nor a fifo with an end on a shim";
}

FailureOr<Endpoint> SequenceBuilder::endpointOf(aie::ShimDmaAllocationOp allocation) {
  return endpointOf(allocation.getTile(), allocation.getDmaChannel());
}

FailureOr<Endpoint> SequenceBuilder::endpointOf(Value tile, DmaChannel channel) {
  FailureOr<TileCoord> coord = placed(tile);
  if (failed(coord) || failed(checkChannel({*coord, channel})))
    return failure();
  return Endpoint{*coord, channel};
}

LogicalResult SequenceBuilder::checkChannel(Endpoint endpoint) {
  auto [tile, channel] = endpoint;
  if (device.isAie1())
    return error() << "needs a task queue, which the tiles of " << device.name
                   << " lack; use a static DMA program";
  if (!device.contains(tile))
    return error() << llvm::formatv("uses tile {0}, but {1} has {2} columns and {3} rows", tile,
                                    device.name, device.cols, device.rows);
  const TileSpec &spec = device.spec(tile);
  if (channel.index < 0 || channel.index >= spec.channels)
    return error() << llvm::formatv("uses channel {0} of tile {1}, but a {2} has {3} per direction",
                                    channel, tile, nameOf(spec.kind), spec.channels);
  return success();
}

FailureOr<TileOffset> SequenceBuilder::locateBuffer(StringRef name) {
  if (auto buffer = symbols().lookup<aie::BufferOp>(name))
    return locate(buffer);
  return error() << "names @" << name << ", which is not an aie.buffer of this device";
}

FailureOr<std::pair<TileCoord, int>> SequenceBuilder::locateLock(Value lock) {
  auto op = lock.getDefiningOp<aie::LockOp>();
  if (!op)
    return error() << "uses a lock that does not come from aie.lock";
  if (!op.getLockID())
    return error() << "uses a lock that has no id; run --aie-assign-lock-ids first";
  FailureOr<TileCoord> tile = placed(op.getTile());
  if (failed(tile))
    return failure();
  return std::pair<TileCoord, int>(*tile, *op.getLockID());
}

FailureOr<TileOffset> SequenceBuilder::locate(aie::BufferOp buffer) {
  FailureOr<TileCoord> tile = placed(buffer.getTile());
  if (failed(tile))
    return failure();
  if (buffer.getAddress())
    return TileOffset{*tile, static_cast<uint32_t>(*buffer.getAddress())};
  InFlightDiagnostic diagnostic =
      error() << "uses a buffer that has no address; run --aie-assign-buffer-addresses first";
  diagnostic.attachNote(buffer.getLoc()) << "the buffer is declared here";
  return diagnostic;
}

Value SequenceBuilder::constant(TypedAttr value) {
  Value &known = constants[{entry, value}];
  if (!known) {
    OpBuilder atStart = OpBuilder::atBlockBegin(entry);
    known = arith::ConstantOp::create(atStart, getLoc(), value);
  }
  return known;
}

Value SequenceBuilder::word(Scalar value) {
  if (std::optional<int64_t> number = value.constant())
    return constant(getI32IntegerAttr(static_cast<int32_t>(*number)));
  return createOrFold<arith::TruncIOp>(getI32Type(), value.runtimeValue());
}

LogicalResult SequenceBuilder::require(Scalar condition, const Twine &message) {
  if (condition.is(0))
    return error() << "cannot be encoded: " << message;
  if (Value guard = condition.runtimeValue())
    cf::AssertOp::create(*this, guard, message.str());
  return success();
}

aiex::Write32Op SequenceBuilder::write(Scalar address, Scalar value) {
  return aiex::Write32Op::create(*this, TypeRange(), ValueRange{word(address), word(value)});
}

void SequenceBuilder::write(TileCoord tile, uint32_t offset, Scalar value) {
  aiex::Write32Op op = write(offset, value);
  op.setColumn(tile.col);
  op.setRow(tile.row);
}

void SequenceBuilder::maskWrite(Scalar address, Scalar value, uint32_t mask) {
  aiex::MaskWrite32Op::create(*this, TypeRange(),
                              ValueRange{word(address), word(value), word(mask)});
}

void SequenceBuilder::maskPoll(uint32_t address, uint32_t value, uint32_t mask) {
  aiex::MaskPollOp::create(*this, TypeRange(), ValueRange{word(address), word(value), word(mask)});
}

void SequenceBuilder::blockWrite(uint32_t address, ArrayRef<uint32_t> words) {
  auto count = static_cast<int64_t>(words.size());
  auto data = DenseIntElementsAttr::get(RankedTensorType::get(count, getI32Type()), words);
  auto type = MemRefType::get(count, getI32Type());
  StringAttr &name = blocks[data];
  if (!name) {
    do
      name = getStringAttr("blockwrite_data_" + Twine(nextBlockNumber++));
    while (symbols().lookup(name));
    OpBuilder beforeSequence(entry->getParentOp());
    symbols().insert(memref::GlobalOp::create(beforeSequence, getLoc(), name,
                                              getStringAttr("private"), TypeAttr::get(type), data,
                                              getUnitAttr(), nullptr));
  }
  Value global = memref::GetGlobalOp::create(*this, type, FlatSymbolRefAttr::get(name));
  aiex::BlockWriteOp::create(*this, TypeRange(), ValueRange{global}).setAddress(address);
}

void SequenceBuilder::apply(const ConfigStep &step) {
  std::visit(
      Overloaded{[&](const Write &each) { write(each.address, each.value); },
                 [&](const MaskWrite &each) { maskWrite(each.address, each.value, each.mask); },
                 [&](const MaskPoll &each) { maskPoll(each.address, each.value, each.mask); },
                 [&](const BlockWrite &each) { blockWrite(each.address, each.words); }},
      step);
}

void SequenceBuilder::controlPacket(uint32_t address, ArrayRef<uint32_t> words) {
  aiex::ControlPacketOp::create(
      *this, address, /*length=*/IntegerAttr(), /*opcode=*/0, /*stream_id=*/0,
      getDenseI32ArrayAttr(SmallVector<int32_t>(words.begin(), words.end())));
}

void SequenceBuilder::deliver(ArrayRef<DeliveryStep> steps) {
  for (const DeliveryStep &step : steps)
    std::visit(Overloaded{[&](const PacketWrite &each) { controlPacket(each.address, each.words); },
                          [&](const ConfigStep &each) { apply(each); }},
               step);
}

void SequenceBuilder::pulse(TileCoord tile, uint32_t offset, BitField bit) {
  for (uint32_t value : {bit.mask(), 0U}) {
    auto op = aiex::MaskWrite32Op::create(*this, TypeRange(),
                                          ValueRange{word(offset), word(value), word(bit.mask())});
    op.setColumn(tile.col);
    op.setRow(tile.row);
  }
}

void SequenceBuilder::sync(Endpoint endpoint) {
  aiex::SyncOp::create(*this, TypeRange(),
                       ValueRange{word(endpoint.tile.col), word(endpoint.tile.row),
                                  word(static_cast<int>(endpoint.channel.direction)),
                                  word(endpoint.channel.index), word(1), word(1)});
}

void SequenceBuilder::patch(Scalar address, unsigned argument, Scalar offsetBytes) {
  Value offset = offsetBytes.runtimeValue();
  if (std::optional<int64_t> bytes = offsetBytes.constant())
    offset = *bytes > INT32_MAX ? constant(getI64IntegerAttr(*bytes)) : word(*bytes);
  Value runtimeAddress = address.constant() ? nullptr : word(address);
  aiex::AddressPatchOp::create(*this, address.constant().value_or(0), runtimeAddress,
                               getI32IntegerAttr(static_cast<int>(argument)), offset, Value());
}

FailureOr<aiex::PushQueueOp> SequenceBuilder::push(Endpoint endpoint, Scalar firstBd, Scalar repeat,
                                                   bool issueToken) {
  int maxRepeat = device.spec(endpoint.tile).maxRepeat;
  if (failed(require(between(repeat, 0, maxRepeat),
                     "a task must run from 1 to " + Twine(maxRepeat + 1) + " times")))
    return failure();
  Value count = word(repeat);
  return aiex::PushQueueOp::create(*this, endpoint.tile.col, endpoint.tile.row,
                                   endpoint.channel.direction, endpoint.channel.index, issueToken,
                                   count, word(firstBd), IntegerAttr());
}

aiex::UpdateFromScratchpadOp SequenceBuilder::updateFromScratchpad(uint32_t address,
                                                                   ScratchpadFunction function,
                                                                   int index, uint32_t argument) {
  auto op = aiex::UpdateFromScratchpadOp::create(*this, TypeRange(), ValueRange());
  op.setAddress(address);
  op.setFunc(function);
  op.setStateTableIdx(index);
  op.setFuncArg(argument);
  return op;
}

} // namespace tessera::sequence
