#pragma once

#include "ElfReader.h"
#include "tessera/Formats/CoreElf.h"

namespace tessera {

/// As CoreElf::stack.
llvm::Expected<std::optional<StackNeed>> measureStack(const ElfContents &elf);

} // namespace tessera
