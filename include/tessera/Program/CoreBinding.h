// A core's program as host code.
#pragma once

#include "tessera/Device/Basics.h"
#include "tessera/Support/SourcePlace.h"

#include <map>
#include <memory>
#include <vector>

namespace tessera::host {

struct BufferPlace {
  TileCoord owner;
  uint32_t address = 0; ///< In the owner's data memory.
};

/// One end of a fifo, as a core's requests to locks move through it.
struct ObjectRing {
  std::string fifo;
  int acquiredLock = 0;
  int releasedLock = 0;
  int weight = 1; ///< What one object counts for on a lock.
  /// By their numbers in the program, in the order of their use; -1 for one that the body ignores.
  std::vector<int> buffers;
};

/// A program, and what its names mean on one core.
struct CoreBinding {
  std::shared_ptr<const std::string> image; ///< From Compiler::linkProgram.
  std::map<std::string, BufferPlace, std::less<>> buffers;
  std::vector<SourcePlace> sites;       ///< By the argument of kSiteSymbol.
  std::vector<std::string> bufferNames; ///< Of the buffers that the program numbers.
  std::vector<ObjectRing> rings;
};

} // namespace tessera::host
