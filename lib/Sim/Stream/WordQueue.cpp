#include "WordQueue.h"

#include "llvm/ADT/STLExtras.h"

namespace tessera::sim {

/// Small, so that the chunks in use stay in the host's cache.
constexpr size_t kLeastChunkWords = 64;

void WordQueue::changeChunk(uint32_t words) {
  auto *unused = llvm::find_if(chunks, [](const auto &chunk) { return chunk->UseCount() == 1; });
  if (unused == chunks.end())
    unused = &chunks.emplace_back(new Chunk);
  std::swap(*unused, chunks.front());
  if (chunks.front()->words.size() < words)
    chunks.front()->words.resize(words + kLeastChunkWords);
  filled = 0;
}

uint32_t *WordQueue::append(uint32_t words) {
  if (chunks.empty() || chunks.front()->UseCount() == 1 ||
      filled + words > chunks.front()->words.size())
    changeChunk(words);
  uint32_t *room = chunks.front()->words.data() + filled;
  filled += words;
  append({chunks.front(), {room, words}});
  return room;
}

void WordQueue::append(Piece piece) {
  if (!pieces.empty() && pieces.back().chunk == piece.chunk &&
      pieces.back().words.end() == piece.words.begin())
    pieces.back().words = {pieces.back().words.begin(), piece.words.end()};
  else
    pieces.push_back(std::move(piece));
}

WordQueue::Piece WordQueue::take(uint32_t limit) {
  Piece &first = pieces.front();
  if (limit < first.words.size()) {
    Piece part{first.chunk, first.words.take_front(limit)};
    first.words = first.words.drop_front(limit);
    return part;
  }
  Piece whole = std::move(first);
  pieces.erase(pieces.begin());
  return whole;
}

} // namespace tessera::sim
