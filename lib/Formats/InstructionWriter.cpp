#include "tessera/Formats/InstructionStream.h"

#include "InstructionLayout.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/MathExtras.h"

using namespace llvm;

namespace tessera {
namespace {

using namespace txn;

struct Encoder {
  std::vector<uint32_t> &words;

  void emit(Opcode opcode, uint32_t flags, std::initializer_list<uint32_t> rest) {
    words.push_back(static_cast<uint32_t>(opcode) | flags);
    words.insert(words.end(), rest);
  }

  void operator()(const Write &op) { emit(Opcode::Write, 0, {0, op.address, 0, op.value, 24}); }
  void operator()(const MaskWrite &op) {
    emit(Opcode::MaskWrite, 0, {0, op.address, 0, op.value, op.mask, 28});
  }
  void operator()(const MaskPoll &op) {
    emit(Opcode::MaskPoll, 0, {0, op.address, 0, op.value, op.mask, 28});
  }
  void operator()(const BlockWrite &op) {
    auto bytes = static_cast<uint32_t>((4 + op.words.size()) * kWordBytes);
    emit(Opcode::BlockWrite, 0,
         {kByte0.put(op.namedTile.col) | kByte1.put(op.namedTile.row), op.address, bytes});
    append_range(words, op.words);
  }
  void operator()(const Sync &op) {
    emit(Opcode::Sync, 0,
         {16,
          static_cast<uint32_t>(op.channel.direction) | kByte1.put(op.tile.row) |
              kByte2.put(op.tile.col),
          kByte1.put(op.rows) | kByte2.put(op.cols) | kByte3.put(op.channel.index)});
  }
  void operator()(const AddressPatch &op) {
    emit(Opcode::AddressPatch, 0,
         {48, 0, 0, 0, 0, op.address, 0, op.argument, 0, Lo_32(op.offsetBytes),
          Hi_32(op.offsetBytes)});
  }
  void operator()(const LoadPdi &op) {
    emit(Opcode::LoadPdi, kPdiId.put(op.id), {op.sizeBytes, Lo_32(op.address), Hi_32(op.address)});
  }
  void operator()(const Preempt &op) { emit(Opcode::Preempt, kByte1.put(op.level), {}); }
  void operator()(const NoOp &) { emit(Opcode::NoOp, 0, {}); }
  void operator()(const CreateScratchpad &op) {
    emit(Opcode::CreateScratchpad, kByte1.put(op.usage),
         {op.sizeBytes, Lo_32(op.address), Hi_32(op.address)});
  }
  void operator()(const UpdateRegister &op) {
    emit(Opcode::UpdateRegister,
         kByte1.put(op.index) | kByte2.put(static_cast<uint32_t>(op.function)),
         {op.argument, op.address});
  }
  void operator()(const OpaqueInstruction &op) { append_range(words, op.words); }
};

} // namespace

InstructionStream InstructionStream::emptyFor(const Device &device) {
  return {device.archSpec().generation, device.cols, device.rows, device.memRows, {}};
}

const Device *widestOfGeneration(int generation) {
  const Device *widest = nullptr;
  for (const Device &device : Device::all())
    if (device.capabilities.hasCommandProcessor && generation == device.archSpec().generation &&
        (!widest || device.cols > widest->cols))
      widest = &device;
  return widest;
}

const Device *InstructionStream::device() const {
  for (const Device &device : Device::all())
    if (generation == device.archSpec().generation && cols == device.cols && rows == device.rows &&
        memRows == device.memRows)
      return &device;
  // Old streams count a fifth column of npu1, which has no shim DMA.
  return widestOfGeneration(generation);
}

void encodeInstruction(const Instruction &instruction, std::vector<uint32_t> &words) {
  std::visit(Encoder{words}, instruction);
}

std::vector<uint32_t> writeInstructionStream(const InstructionStream &stream) {
  std::vector<uint32_t> words = {kByte1.put(1) | kByte2.put(stream.generation) |
                                     kByte3.put(stream.rows),
                                 kByte0.put(stream.cols) | kByte1.put(stream.memRows),
                                 static_cast<uint32_t>(stream.instructions.size()), 0};
  for (const Instruction &instruction : stream.instructions)
    encodeInstruction(instruction, words);
  words[3] = words.size() * kWordBytes;
  return words;
}

} // namespace tessera
