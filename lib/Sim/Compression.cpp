#include "Compression.h"

#include <bit>

namespace tessera::sim {

static uint32_t byteAt(llvm::ArrayRef<uint32_t> words, size_t index) {
  return words[index / 4] >> 8 * (index % 4) & 0xFF;
}

std::vector<uint32_t> compress(llvm::ArrayRef<uint32_t> words) {
  std::vector<uint32_t> stream;
  for (size_t first = 0; first < words.size(); first += kGroupWords) {
    llvm::ArrayRef<uint32_t> group = words.drop_front(first).take_front(kGroupWords);
    size_t maskAt = stream.size(), kept = 0;
    stream.push_back(0);
    for (size_t i = 0; i < 4 * group.size(); ++i) {
      if (!byteAt(group, i))
        continue;
      stream[maskAt] |= 1U << i;
      if (kept % 4 == 0)
        stream.push_back(0);
      stream.back() |= byteAt(group, i) << 8 * (kept++ % 4);
    }
  }
  return stream;
}

uint32_t packedWords(uint32_t mask) { return (std::popcount(mask) + 3) / 4; }

std::array<uint32_t, kGroupWords> expand(uint32_t mask, llvm::ArrayRef<uint32_t> packed) {
  std::array<uint32_t, kGroupWords> group{};
  for (size_t i = 0, kept = 0; i < 4 * kGroupWords; ++i)
    if (mask >> i & 1)
      group[i / 4] |= byteAt(packed, kept++) << 8 * (i % 4);
  return group;
}

} // namespace tessera::sim
