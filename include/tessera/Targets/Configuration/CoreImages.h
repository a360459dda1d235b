// The programs of a module's cores, which a build keeps beside the IR.
#pragma once

#include "tessera/Dialect/StructureOps.h"
#include "tessera/Formats/CoreElf.h"

#include <map>

namespace tessera {

/// Knows a placed core by its device's name and its tile, so it serves copies of a design too.
class CoreImages {
public:
  /// Has the configuration of the core's device load these bytes.
  void set(aie::CoreOp core, std::vector<MemoryImage> images,
           std::vector<code::Symbol> symbols = {});
  /// The same for words at the start of program memory.
  void setProgram(aie::CoreOp core, llvm::ArrayRef<uint32_t> words);
  /// Null for a core that gets no program.
  const std::vector<MemoryImage> *find(aie::CoreOp core) const;
  llvm::ArrayRef<code::Symbol> symbolsOf(aie::CoreOp core) const;

private:
  struct Entry {
    std::vector<MemoryImage> images;
    std::vector<code::Symbol> symbols;
  };

  std::map<std::pair<std::string, TileCoord>, Entry> byCore;
};

} // namespace tessera
