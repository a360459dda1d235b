// The cores' programs, as register writes leave them.
#pragma once

#include "tessera/Device/Device.h"
#include "tessera/Formats/Instructions.h"

namespace tessera {

struct ProgramMemory {
  TileCoord tile;
  /// From address 0 to the last that is written.
  std::vector<uint8_t> bytes;

  bool isStandIn() const;
};

/// In the order of their first writes. A core whose address 0 is written again gets another.
std::vector<ProgramMemory> programsWritten(llvm::ArrayRef<ConfigStep> steps, const Device &device);
std::vector<ProgramMemory> programsWritten(llvm::ArrayRef<Instruction> steps, const Device &device);

/// The widest NPU of the architecture that the machine code is for. Null if there is none to tell.
const Device *deviceOfCode(llvm::ArrayRef<ConfigStep> steps);

} // namespace tessera
