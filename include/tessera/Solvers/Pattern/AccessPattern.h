// Access patterns: the order in which a DMA visits memory, and the descriptors that produce it.
// A pattern is encoded exactly, split into patterns that can be, or refused.
#pragma once

#include "tessera/Device/TileSpec.h"

#include "llvm/ADT/SmallVector.h"
#include "llvm/Support/Error.h"

#include <optional>
#include <vector>

namespace tessera {

struct Dimension {
  int64_t size = 1;
  int64_t stride = 0;
  int64_t padBefore = 0;
  int64_t padAfter = 0;
  bool operator==(const Dimension &) const = default;
};

/// Run k of a descriptor is shifted by `((current + k) mod size) * stride`.
struct Iteration {
  int64_t size = 1;
  int64_t stride = 0;
  int64_t current = 0;
  /// A stride of 0 repeats the same addresses, which needs no descriptor field.
  bool moves() const { return size > 1 && stride != 0; }
  bool operator==(const Iteration &) const = default;
};

/// All quantities count elements.
struct AccessPattern {
  int64_t elementBits = 32;
  int64_t offset = 0;
  llvm::SmallVector<Dimension, 4> dimensions; ///< Outermost first. None means consecutive elements.
  Iteration iteration;
  /// What one run sends, padding included. Defaults to what the dimensions span.
  std::optional<int64_t> length;

  /// The lists of a runtime sequence, outermost first, where the outermost of four or more
  /// dimensions is the iteration.
  static AccessPattern ofTransfer(int64_t elementBits, int64_t offset,
                                  llvm::ArrayRef<int64_t> sizes, llvm::ArrayRef<int64_t> strides);

  bool isPadded() const;
  /// Whether one run visits consecutive elements.
  bool isContiguous() const;
  bool operator==(const AccessPattern &) const = default;
};

/// A runtime sequence uses this many dimensions on every kind of tile, iteration aside.
constexpr int kTransferDimensions = 3;

/// Elements as whole words. `what` names the quantity in an error, as in "the offset".
llvm::Expected<int64_t> wordsOf(int64_t elements, int64_t elementBits, const llvm::Twine &what);

// The encoders fill in the length, steps, wraps, padding and iteration of an AIE2 descriptor, and
// leave its address to the caller. An error names the quantity, its value and its limit.

/// For a runtime sequence. A contiguous pattern on a shim becomes a linear transfer.
llvm::Expected<Descriptor> encodeTransfer(const AccessPattern &pattern, const TileSpec &tile);
/// For a static DMA program, which has all the dimensions of its tile and keeps them as written.
/// Only a contiguous shim pattern that would not fit otherwise becomes linear.
llvm::Expected<Descriptor> encodeStaticPattern(const AccessPattern &pattern, const TileSpec &tile);

/// One past the furthest element that a static program's descriptor visits, whether its length
/// ends the pattern early or takes it past its sizes. The sizes and strides are positive.
int64_t endOfStaticPattern(const AccessPattern &pattern, const TileSpec &tile);

/// The rules of encodeTransfer that splitting cannot help with: positive sizes and strides, and
/// whole words.
llvm::Error checkShape(const AccessPattern &pattern, const TileSpec &tile);

// The splitters give patterns that encodeTransfer takes, and that visit the same addresses in the
// same order. A legal pattern comes back as it is. They use one descriptor if they can, and fail
// beyond the number that a channel of the tile has.

/// For `dma_memcpy_nd`: each piece runs through all its iterations before the next starts. Only
/// sizes may be out of range, not strides, and only in a pattern that is not contiguous.
llvm::Expected<std::vector<AccessPattern>> splitIntoTasks(const AccessPattern &pattern,
                                                          const TileSpec &tile);

/// For a task: the pieces form a chain and share one iteration size, and pass k of the chain runs
/// iteration k of each. With `maxPasses` the iteration size may change, to at most that. Without,
/// every piece keeps the pattern's iteration.
llvm::Expected<std::vector<AccessPattern>> splitIntoChain(const AccessPattern &pattern,
                                                          const TileSpec &tile,
                                                          std::optional<int64_t> maxPasses);

} // namespace tessera
