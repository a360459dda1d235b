// Programs from the containers that --target=sim builds. Reading one runs none of its code.
#pragma once

#include "tessera/Formats/ControlElf.h"
#include "tessera/Formats/Xclbin.h"
#include "tessera/Program/Program.h"

namespace tessera {

/// `name` stands for the container in errors.
llvm::Expected<Program> readProgram(const Xclbin &xclbin, llvm::StringRef name);
llvm::Expected<Program> readProgram(const FullElf &elf, llvm::StringRef name);

/// The id of the image that one of an xclbin's own PDIs gives. No `load_pdi` has it.
uint32_t imageOf(const Xclbin &xclbin, const XclbinPdi &pdi);

/// For code that comes apart from the program, which may know its source lines.
Sequence sequenceFor(const Program &program, ControlCode code, std::optional<uint32_t> image);

} // namespace tessera
