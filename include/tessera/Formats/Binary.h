// Any of the files that a build writes, told apart by its content.
#pragma once

#include "tessera/Formats/ControlPackets.h"
#include "tessera/Formats/InstructionStream.h"
#include "tessera/Isa/CoreCode.h"

namespace tessera {

/// One list of things that the device is asked to do.
struct BinaryPart {
  std::string name; ///< Within a container; otherwise empty.
  std::variant<Configuration, InstructionStream, std::vector<ControlPacket>> content;
};

struct Binary {
  std::vector<std::string> facts; ///< What a container says besides its parts, a line each.
  std::vector<BinaryPart> parts;
  std::optional<code::CoreCode> code; ///< Of a core's ELF.

  /// The device that an instruction stream among the parts names, or else the widest that has the
  /// architecture of their machine code, or null.
  const Device *device() const;
};

llvm::Expected<Binary> readBinary(llvm::StringRef bytes);

/// Each part is followed by the programs that it writes.
void disassemble(const Binary &binary, const Device &device, llvm::raw_ostream &os);

/// Prints a line for each register that the two treat differently, and returns how many lines.
/// Parts are paired by their order. Configurations are compared by the state that they leave,
/// and the rest by each access.
int printDifferences(const Binary &first, const Binary &second, const Device &device,
                     llvm::raw_ostream &os);

} // namespace tessera
