#include "tessera/Targets/Sequence/InstructionOps.h"

#include "tessera/Dialect/NpuOps.h"
#include "tessera/Dialect/Queries.h"
#include "tessera/Support/Error.h"

#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "llvm/ADT/TypeSwitch.h"

using namespace mlir;

namespace tessera {
namespace {

using Read = llvm::Expected<Instruction>;

/// Continues with the address, unless there is none.
Read at(llvm::Expected<uint32_t> address, function_ref<Read(uint32_t)> instruction) {
  return address ? instruction(*address) : address.takeError();
}

Read readSync(ArrayRef<uint64_t> operands) {
  if (operands[2] > 1 || *llvm::max_element(operands) > UINT8_MAX)
    return makeError(
        "has an operand out of range: the direction is 0 or 1, and the others are bytes");
  auto number = [&](int index) { return static_cast<int>(operands[index]); };
  return Sync{{number(0), number(1)},
              {static_cast<DmaDirection>(number(2)), number(3)},
              number(4),
              number(5)};
}

Read readPatch(aiex::AddressPatchOp op, ArrayRef<uint64_t> operands, bool foldsBias) {
  if (op.getArgIdx().value_or(-1) < 0)
    return makeError("has no argument index; run --aie-dma-to-npu first");
  AddressPatch patch{op.getAddrVal() ? static_cast<uint32_t>(operands.front()) : op.getAddr(),
                     static_cast<uint32_t>(*op.getArgIdx()),
                     operands[op.getArgPlusMutable().getOperandNumber()]};
  if (foldsBias && patch.argument >= kBiasedArguments)
    patch.offsetBytes += kHostAddressBias;
  return patch;
}

} // namespace

bool isInstruction(Operation *op) {
  return isa<aiex::Write32Op, aiex::MaskWrite32Op, aiex::MaskPollOp, aiex::BlockWriteOp,
             aiex::BlockWriteValuesOp, aiex::SyncOp, aiex::AddressPatchOp, aiex::LoadPdiOp,
             aiex::PreemptOp, aiex::CreateScratchpadOp, aiex::UpdateFromScratchpadOp>(op);
}

InstructionReader::InstructionReader(aie::DeviceOp device, bool foldHostAddressBias)
    : device(device.getTarget()), symbols(device), foldHostAddressBias(foldHostAddressBias) {}

template <typename Op>
llvm::Expected<uint32_t> InstructionReader::addressOf(Op op, uint64_t address) {
  if (std::optional<StringRef> name = op.getBuffer()) {
    auto buffer = symbols.lookup<aie::BufferOp>(*name);
    std::optional<TileCoord> tile = buffer ? coordOf(buffer.getTile()) : std::nullopt;
    if (!tile || !buffer.getAddress())
      return makeError("names @{0}, which is not a buffer with a tile and an address", *name);
    return device.address(*tile, *buffer.getAddress()) + kWordBytes * address;
  }
  if (!op.getColumn() || !op.getRow())
    return address;
  TileCoord tile{*op.getColumn(), *op.getRow()};
  if (device.splitAddress(device.address(tile, 0)).tile != tile)
    return makeError("names tile {0}, which no address can hold; {1} has {2} columns and {3} rows",
                     tile, device.name, device.cols, device.rows);
  return device.address(tile, address % device.tileSpaceBytes());
}

llvm::Expected<std::vector<uint32_t>> InstructionReader::wordsOf(Value data) {
  auto reference = data.getDefiningOp<memref::GetGlobalOp>();
  auto global =
      reference ? symbols.lookup<memref::GlobalOp>(reference.getNameAttr().getAttr()) : nullptr;
  auto values =
      global ? dyn_cast_or_null<DenseElementsAttr>(global.getInitialValueAttr()) : nullptr;
  if (!values || !values.getElementType().isIntOrFloat() ||
      values.getElementType().getIntOrFloatBitWidth() != 8 * kWordBytes)
    return makeError("must take its data from an initialised memref.global of 32-bit elements");
  auto words =
      values.bitcast(IntegerType::get(data.getContext(), 8 * kWordBytes)).getValues<uint32_t>();
  return std::vector<uint32_t>(words.begin(), words.end());
}

std::optional<Instruction> InstructionReader::readConstant(Operation *op) {
  if (!isInstruction(op))
    return std::nullopt;
  SmallVector<uint64_t> operands;
  for (Value operand : op->getOperands()) {
    std::optional<int64_t> number = operand.getType().isInteger() ? constantOf(operand) : 0;
    if (!number)
      return std::nullopt;
    operands.push_back(operand.getType().isInteger(64) ? *number : static_cast<uint32_t>(*number));
  }
  return llvm::expectedToStdOptional(read(op, operands));
}

Read InstructionReader::read(Operation *op, ArrayRef<uint64_t> operands) {
  auto word = [&](int index) { return static_cast<uint32_t>(operands[index]); };
  return llvm::TypeSwitch<Operation *, Read>(op)
      .Case([&](aiex::Write32Op write) {
        return at(addressOf(write, word(0)),
                  [&](uint32_t address) { return Write{address, word(1)}; });
      })
      .Case([&](aiex::MaskWrite32Op write) {
        return at(addressOf(write, word(0)),
                  [&](uint32_t address) { return MaskWrite{address, word(1), word(2)}; });
      })
      .Case([&](aiex::MaskPollOp poll) {
        return at(addressOf(poll, word(0)),
                  [&](uint32_t address) { return MaskPoll{address, word(1), word(2)}; });
      })
      .Case([&](aiex::BlockWriteOp write) {
        return at(addressOf(write, write.getAddress()), [&](uint32_t address) -> Read {
          llvm::Expected<std::vector<uint32_t>> words = wordsOf(write.getData());
          if (!words)
            return words.takeError();
          bool namesTile = write.getColumn() && write.getRow();
          return BlockWrite{address, std::move(*words),
                            namesTile ? TileCoord{*write.getColumn(), *write.getRow()}
                                      : TileCoord{}};
        });
      })
      .Case([&](aiex::BlockWriteValuesOp) -> Read {
        return BlockWrite{word(0), {operands.begin() + 1, operands.end()}};
      })
      .Case([&](aiex::UpdateFromScratchpadOp update) {
        return at(addressOf(update, update.getAddress()), [&](uint32_t address) {
          return UpdateRegister{update.getStateTableIdx(),
                                static_cast<UpdateFunction>(update.getFunc()), update.getFuncArg(),
                                address};
        });
      })
      .Case([&](aiex::SyncOp) { return readSync(operands); })
      .Case([&](aiex::AddressPatchOp patch) {
        return readPatch(patch, operands, foldHostAddressBias);
      })
      .Case([](aiex::LoadPdiOp load) -> Read {
        return LoadPdi{static_cast<uint32_t>(load.getId()), static_cast<uint32_t>(load.getSize()),
                       load.getAddress()};
      })
      .Case([](aiex::PreemptOp preempt) -> Read { return Preempt{preempt.getLevel()}; })
      .Case([](aiex::CreateScratchpadOp create) -> Read {
        return CreateScratchpad{create.getUsageType(), create.getSize()};
      })
      .Default([](Operation *) { return makeError("is not an instruction"); });
}

} // namespace tessera
