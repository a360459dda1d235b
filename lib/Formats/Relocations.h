// Where the host's runtime must put addresses into an instruction stream.
#pragma once

#include "tessera/Formats/InstructionStream.h"

namespace tessera {

struct Relocation {
  enum class Target : uint8_t { Argument, Pdi, Scratchpad };
  Target target = Target::Argument;
  uint32_t index = 0;       ///< Of the argument or the PDI.
  uint32_t offsetBytes = 0; ///< In the stream.
  uint32_t addend = 0;
  uint32_t sizeBytes = 0; ///< Of the scratchpad.
};

struct RelocatableStream {
  std::vector<uint32_t> words;
  std::vector<Relocation> relocations;
};

/// Clears the addresses that relocations add to, but for the part of an offset past 2 GiB.
llvm::Expected<RelocatableStream> makeRelocatable(const InstructionStream &stream);

} // namespace tessera
