#pragma once

#include "tessera/Formats/CoreElf.h"
#include "tessera/Formats/ElfReader.h"

namespace tessera {

/// As CoreElf::stack.
llvm::Expected<std::optional<StackNeed>> measureStack(const ElfContents &elf);

} // namespace tessera
