// The instruction stream (TXN) that an NPU's command processor runs on each launch.
#pragma once

#include "tessera/Device/Device.h"
#include "tessera/Formats/Instructions.h"

#include "llvm/Support/Error.h"

namespace tessera {

struct InstructionStream {
  int generation = 0;
  int cols = 0;
  int rows = 0;
  int memRows = 0;
  std::vector<Instruction> instructions;

  /// A stream with the device's header and no instruction.
  static InstructionStream emptyFor(const Device &device);
  /// The device that the header describes, else the widest of its generation, or null.
  const Device *device() const;
  bool operator==(const InstructionStream &) const = default;
};

/// Null if no device runs streams of that generation.
const Device *widestOfGeneration(int generation);

/// Appends the words of one instruction, in version 0.1 of the format.
void encodeInstruction(const Instruction &instruction, std::vector<uint32_t> &words);
std::vector<uint32_t> writeInstructionStream(const InstructionStream &stream);

/// Reads versions 0.1 and 1.0, and the form of before June 2024. An error names the byte at fault.
llvm::Expected<InstructionStream> readInstructionStream(llvm::ArrayRef<uint32_t> words);

} // namespace tessera
