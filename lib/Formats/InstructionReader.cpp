#include "tessera/Formats/InstructionStream.h"

#include "EarlyStream.h"
#include "InstructionLayout.h"
#include "tessera/Support/Error.h"

#include "llvm/Support/MathExtras.h"

using namespace llvm;

namespace tessera {
namespace {

using namespace txn;

constexpr size_t kPatchWords = 12;
constexpr size_t kCompactPatchWords = 6;

/// How long an operation is. Where it has a size word, that decides: some producers pad.
struct Shape {
  size_t leastWords = 0;
  size_t sizeWord = 0; ///< 0 if there is none.
};

std::optional<Shape> shapeOf(Opcode opcode, bool compact) {
  switch (opcode) {
  case Opcode::Write:
    return compact ? Shape{3} : Shape{6, 5};
  case Opcode::BlockWrite:
    return compact ? Shape{3, 2} : Shape{4, 3};
  case Opcode::MaskWrite:
  case Opcode::MaskPoll:
  case Opcode::BusyMaskPoll:
    return compact ? Shape{4} : Shape{7, 6};
  case Opcode::NoOp:
  case Opcode::Preempt:
  case Opcode::UpdateScratchpad:
    return Shape{1};
  case Opcode::ProgramLoadStart:
  case Opcode::UpdateStateTable:
    return Shape{2};
  case Opcode::UpdateRegister:
    return Shape{3};
  case Opcode::LoadPdi:
  case Opcode::CreateScratchpad:
    return Shape{4};
  case Opcode::Sync:
    return Shape{4, 1};
  case Opcode::AddressPatch:
    return Shape{compact ? kCompactPatchWords : kPatchWords, 1};
  case Opcode::ReadRegisters:
  case Opcode::RecordTimer:
  case Opcode::MergedSync:
    return Shape{2, 1};
  }
  return std::nullopt;
}

int byteOf(BitField field, uint32_t word) { return static_cast<int>(field.get(word)); }

Expected<Instruction> decode(Opcode opcode, ArrayRef<uint32_t> w, bool compact) {
  size_t address = compact ? 1 : 2;
  size_t value = compact ? 2 : 4;
  switch (opcode) {
  case Opcode::Write:
    return Write{w[address], w[value]};
  case Opcode::MaskWrite:
    return MaskWrite{w[address], w[value], w[value + 1]};
  case Opcode::MaskPoll:
  case Opcode::BusyMaskPoll:
    return MaskPoll{w[address], w[value], w[value + 1]};
  case Opcode::BlockWrite:
    return BlockWrite{w[address], w.drop_front(address + 2).vec(),
                      compact ? TileCoord{}
                              : TileCoord{byteOf(kByte0, w[1]), byteOf(kByte1, w[1])}};
  case Opcode::NoOp:
    return NoOp{};
  case Opcode::Preempt:
    return Preempt{kByte1.get(w[0])};
  case Opcode::LoadPdi:
    return LoadPdi{kPdiId.get(w[0]), w[1], Make_64(w[3], w[2])};
  case Opcode::CreateScratchpad:
    return CreateScratchpad{kByte1.get(w[0]), w[1], Make_64(w[3], w[2])};
  case Opcode::UpdateRegister:
    if (kByte2.get(w[0]) > static_cast<uint32_t>(UpdateFunction::Decrement))
      return makeError("has the unknown scratchpad function {0}", kByte2.get(w[0]));
    return UpdateRegister{kByte1.get(w[0]), static_cast<UpdateFunction>(kByte2.get(w[0])), w[1],
                          w[2]};
  case Opcode::Sync:
    if (kByte0.get(w[2]) > static_cast<uint32_t>(DmaDirection::MM2S))
      return makeError("has the unknown direction {0}", kByte0.get(w[2]));
    return Sync{{byteOf(kByte2, w[2]), byteOf(kByte1, w[2])},
                {static_cast<DmaDirection>(kByte0.get(w[2])), byteOf(kByte3, w[3])},
                byteOf(kByte2, w[3]),
                byteOf(kByte1, w[3])};
  case Opcode::AddressPatch:
    // Some producers keep the long form in a stream of version 1.0.
    if (w.size() < kPatchWords)
      return AddressPatch{w[2], w[3], Make_64(w[5], w[4])};
    return AddressPatch{w[6], w[8], Make_64(w[11], w[10])};
  default:
    return OpaqueInstruction{w.vec()};
  }
}

/// Takes one operation off the front of `rest`.
Expected<Instruction> readInstruction(ArrayRef<uint32_t> &rest, bool compact) {
  auto opcode = static_cast<Opcode>(kByte0.get(rest[0]));
  std::optional<Shape> shape = shapeOf(opcode, compact);
  if (!shape)
    return makeError("has the unknown opcode {0:x}", kByte0.get(rest[0]));
  size_t length = shape->leastWords;
  if (shape->sizeWord && length <= rest.size()) {
    uint32_t bytes = rest[shape->sizeWord];
    if (bytes % kWordBytes || bytes / kWordBytes < length)
      return makeError("gives its size as {0} bytes, but needs {1} or more, in whole words", bytes,
                       length * kWordBytes);
    length = bytes / kWordBytes;
  }
  if (length > rest.size())
    return makeError("runs past the end of the stream");
  ArrayRef<uint32_t> words = rest.take_front(length);
  rest = rest.drop_front(length);
  return decode(opcode, words, compact);
}

} // namespace

Expected<InstructionStream> readInstructionStream(ArrayRef<uint32_t> words) {
  if (looksLikeEarlyStream(words))
    return readEarlyStream(words);
  if (words.size() < kHeaderWords)
    return makeError("not an instruction stream: {0} bytes are fewer than its header needs",
                     words.size() * kWordBytes);
  std::pair version(kByte0.get(words[0]), kByte1.get(words[0]));
  bool compact = version == std::pair(1U, 0U);
  if (!compact && version != std::pair(0U, 1U))
    return makeError("not an instruction stream: its version would be {0}.{1}, not 0.1 or 1.0",
                     version.first, version.second);
  if (words[3] != words.size() * kWordBytes)
    return makeError("the instruction stream's header counts {0} bytes but there are {1}; it is "
                     "cut off or corrupt",
                     words[3], words.size() * kWordBytes);
  InstructionStream stream{byteOf(kByte2, words[0]),
                           byteOf(kByte0, words[1]),
                           byteOf(kByte3, words[0]),
                           byteOf(kByte1, words[1]),
                           {}};
  for (ArrayRef<uint32_t> rest = words.drop_front(kHeaderWords); !rest.empty();) {
    size_t byte = (words.size() - rest.size()) * kWordBytes;
    Expected<Instruction> instruction = readInstruction(rest, compact);
    if (!instruction)
      return makeError("the instruction at byte {0} {1}", byte, toString(instruction.takeError()));
    stream.instructions.push_back(std::move(*instruction));
  }
  if (stream.instructions.size() != words[2])
    return makeError("the instruction stream's header counts {0} instructions but there are {1}",
                     words[2], stream.instructions.size());
  return stream;
}

} // namespace tessera
