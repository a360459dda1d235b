// Containers from AMD's own tools, for those who would rather not rely on our writers.
#pragma once

#include "tessera/Formats/ControlElf.h"
#include "tessera/Formats/Xclbin.h"
#include "tessera/Support/Tools.h"

namespace tessera {

// These leave out the provenance and the payload.

llvm::Expected<std::string> packageWithXclbinutil(const Xclbin &xclbin, const std::string &program,
                                                  const ToolMode &mode);
llvm::Expected<std::string> packageWithAiebu(const InstructionElf &elf, const std::string &program,
                                             const ToolMode &mode);
llvm::Expected<std::string> packageWithAiebu(const FullElf &elf, const std::string &program,
                                             const ToolMode &mode);

} // namespace tessera
