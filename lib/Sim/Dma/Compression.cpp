#include "Compression.h"

#include "llvm/Support/MathExtras.h"

#include <bit>

namespace tessera::sim {

static uint32_t byteAt(llvm::ArrayRef<uint32_t> words, size_t index) {
  return words[index / 4] >> 8 * (index % 4) & 0xFF;
}

std::vector<uint32_t> Compressor::compress(llvm::ArrayRef<uint32_t> words) const {
  std::vector<uint32_t> stream;
  for (size_t first = 0; first < words.size(); first += groupWords) {
    llvm::ArrayRef<uint32_t> group = words.drop_front(first).take_front(groupWords);
    size_t maskAt = stream.size(), kept = 0;
    stream.resize(maskAt + maskWords);
    for (size_t i = 0; i < 4 * group.size(); ++i) {
      if (!byteAt(group, i))
        continue;
      stream[maskAt + i / 32] |= 1U << i % 32;
      if (kept % 4 == 0)
        stream.push_back(0);
      stream.back() |= byteAt(group, i) << 8 * (kept++ % 4);
    }
    stream.resize(llvm::alignTo(stream.size(), maskWords));
  }
  return stream;
}

uint32_t Compressor::packedWords(uint64_t mask) const {
  return llvm::alignTo((std::popcount(mask) + 3) / 4, maskWords);
}

uint64_t Compressor::maskIn(llvm::ArrayRef<uint32_t> words) {
  return words.front() | (words.size() > 1 ? uint64_t{words[1]} << 32 : 0);
}

llvm::SmallVector<uint32_t, 16> Compressor::expand(uint64_t mask,
                                                   llvm::ArrayRef<uint32_t> packed) const {
  llvm::SmallVector<uint32_t, 16> group(groupWords);
  for (size_t i = 0, kept = 0; i < 4 * group.size(); ++i)
    if (mask >> i & 1)
      group[i / 4] |= byteAt(packed, kept++) << 8 * (i % 4);
  return group;
}

} // namespace tessera::sim
