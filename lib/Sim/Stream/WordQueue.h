// The words that are in a link. A switch hands them on by reference, so a broadcast is copied only
// out of its source's memory and into each destination's.
#pragma once

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/IntrusiveRefCntPtr.h"
#include "llvm/ADT/SmallVector.h"

#include <vector>

namespace tessera::sim {

struct State;

class WordQueue {
  struct Chunk : llvm::RefCountedBase<Chunk> {
    std::vector<uint32_t> words;
  };

public:
  /// Consecutive words, which stay as they are for as long as a piece refers to their chunk.
  struct Piece {
    llvm::IntrusiveRefCntPtr<Chunk> chunk;
    llvm::ArrayRef<uint32_t> words;
  };

  /// Room at the end, for the caller to fill.
  uint32_t *append(uint32_t words);
  void append(Piece piece);

  uint32_t front() const { return pieces.front().words.front(); }
  /// Removes at least one word from the front, and at most `limit`.
  Piece take(uint32_t limit);
  void addTo(State &state) const;

private:
  void changeChunk(uint32_t words);

  llvm::SmallVector<Piece, 2> pieces;
  /// Those that this queue fills, the current one first.
  llvm::SmallVector<llvm::IntrusiveRefCntPtr<Chunk>, 2> chunks;
  size_t filled = 0;
};

} // namespace tessera::sim
