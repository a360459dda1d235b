// A simulated core that runs a program compiled for the host.
#pragma once

#include "tessera/Sim/Core.h"

#include <map>

namespace tessera::host {

struct BufferPlace {
  TileCoord owner;
  uint32_t address = 0; ///< In the owner's data memory.
};

/// A program, and what its names mean on one core.
struct CoreBinding {
  std::shared_ptr<const std::string> image; ///< From Compiler::linkProgram.
  std::map<std::string, BufferPlace, std::less<>> buffers;
  std::vector<sim::SourcePlace> sites; ///< By the argument of kSiteSymbol.
};

/// Finds what would stop loadCore, such as a symbol that nothing defines, without an array.
llvm::Error checkBinding(const CoreBinding &binding);

/// Loads a copy of the program, with its buffers at their places in the array's memory.
llvm::Expected<std::unique_ptr<sim::CoreProgram>>
loadCore(std::shared_ptr<const CoreBinding> binding, sim::CoreServices &services);

} // namespace tessera::host
