// Files of 32-bit words, as people publish them.
#pragma once

#include "tessera/Formats/ControlElf.h"

namespace tessera {

/// Takes little-endian binary, or text with each word in hexadecimal.
llvm::Expected<std::vector<uint32_t>> wordsOfFile(llvm::StringRef bytes);

/// Takes an instruction stream in either of those forms, or an instruction ELF.
llvm::Expected<ControlCode> readInstructionFile(llvm::StringRef bytes);

} // namespace tessera
