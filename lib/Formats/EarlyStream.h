// The instruction stream that MLIR-AIE wrote until June 2024, when only npu1 existed.
#pragma once

#include "tessera/Formats/InstructionStream.h"

namespace tessera {

bool looksLikeEarlyStream(llvm::ArrayRef<uint32_t> words);
/// Gives the instructions that do the same today.
llvm::Expected<InstructionStream> readEarlyStream(llvm::ArrayRef<uint32_t> words);

} // namespace tessera
