// Shortens an instruction stream, without changing what any register holds when a task starts or a
// wait begins. Nothing is assumed about the array at the start, so the result suits every launch.
#pragma once

#include "tessera/Device/Device.h"
#include "tessera/Formats/Instructions.h"

#include <set>

namespace tessera {

struct CompactionLimits {
  /// Tiles whose registers a core or a control packet may also write. No write to them is dropped.
  std::set<TileCoord> sharedTiles;
  /// Leaves shim descriptors and their patches as they are, as an ELF needs.
  bool keepsPatchedBlocks = false;
};

struct Compaction {
  std::vector<Instruction> instructions;
  /// For each, the position of the first instruction that went into it.
  std::vector<size_t> origins;
};

/// Drops writes and patches that change nothing, cuts such words from the ends of blocks, and joins
/// successive writes to consecutive words. Nothing changes its order.
Compaction compact(const Device &device, llvm::ArrayRef<Instruction> instructions,
                   CompactionLimits limits = {});

} // namespace tessera
