// Containers, as they were read. Reading one runs none of its code.
#pragma once

#include "tessera/Formats/ControlElf.h"
#include "tessera/Formats/Xclbin.h"

namespace tessera::runtime {

struct XclbinFile {
  std::string name; ///< For messages; likewise below.
  Uuid uuid{};
  Xclbin content;
  std::string bytes;
};

struct ElfFile {
  std::string name;
  std::variant<InstructionElf, FullElf> content;
  std::optional<Uuid> uid;
};

/// In the kernel's block of arguments.
uint64_t offsetOf(const KernelArgument &argument);

} // namespace tessera::runtime
