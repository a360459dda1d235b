// One launch of a container from any compiler, with no design at hand.
#pragma once

#include "tessera/Formats/ControlElf.h"
#include "tessera/Isa/CoreCode.h"
#include "tessera/Program/Program.h"

namespace tessera {

/// Whether the bytes start as an xclbin, a PDI or an ELF does, and so are no design.
bool isContainer(llvm::StringRef bytes);

struct ContainerRequest {
  /// For an xclbin or a PDI. A full ELF holds its own.
  std::optional<ControlCode> code;
  /// A sequence of a full ELF, or a kernel of an xclbin. May be empty if there is only one.
  std::string sequence;
  /// The paths of cores' ELFs, whose function names the reports then use.
  std::vector<std::string> symbols;
  /// Words of the scratchpad by their indices, both as the user wrote them.
  std::map<std::string, std::string> parameters;
};

/// The program has one sequence. `name` is for errors.
llvm::Expected<Program> readContainer(llvm::StringRef bytes, llvm::StringRef name,
                                      ContainerRequest request);

/// Lets reports name the functions of the program on a tile.
void nameFunctions(llvm::ArrayRef<code::Symbol> symbols, TileCoord tile, sim::DesignNames &names);

} // namespace tessera
