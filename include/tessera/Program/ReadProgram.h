// Programs from containers, for the simulator or for an NPU. Reading one runs none of its code.
#pragma once

#include "tessera/Formats/ControlElf.h"
#include "tessera/Formats/Xclbin.h"
#include "tessera/Program/Program.h"

namespace tessera {

/// `name` stands for the container in errors. An xclbin for an NPU does not name its device, so
/// without machine code to tell it by, the program has none until settleDevice gives it one.
llvm::Expected<Program> readProgram(const Xclbin &xclbin, llvm::StringRef name);
llvm::Expected<Program> readProgram(const FullElf &elf, llvm::StringRef name);

/// Reports a stream for another NPU than the program's.
llvm::Error settleDevice(Program &program, const InstructionStream &stream, llvm::StringRef name);

/// The id of the image that one of an xclbin's own PDIs gives. No `load_pdi` has it.
uint32_t imageOf(const Xclbin &xclbin, const XclbinPdi &pdi);

/// For code that comes apart from the program, which may know its source lines.
Sequence sequenceFor(const Program &program, ControlCode code, std::optional<uint32_t> image);

} // namespace tessera
