// Binaries as text, with register and field names.
#pragma once

#include "tessera/Formats/ControlPackets.h"
#include "tessera/Formats/InstructionStream.h"

namespace tessera {

/// The tile, then the register's name or the place in a memory.
std::string describeAddress(uint32_t address, const Device &device);
void printInstruction(const Instruction &instruction, const Device &device, llvm::raw_ostream &os);

void disassemble(const InstructionStream &stream, const Device &device, llvm::raw_ostream &os);
void disassemble(llvm::ArrayRef<ConfigStep> steps, const Device &device, llvm::raw_ostream &os);
/// A packet carries no column, and its row follows from the default controller ids.
void disassemble(llvm::ArrayRef<ControlPacket> packets, const Device &device,
                 llvm::raw_ostream &os);

} // namespace tessera
