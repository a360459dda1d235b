// Zero compression: each group of bytes becomes a mask, with a bit for each, and those that are
// not 0, padded to a multiple of the mask's size.
#pragma once

#include "tessera/Device/Device.h"

#include "llvm/ADT/ArrayRef.h"

#include <vector>

namespace tessera::sim {

class Compressor {
public:
  explicit Compressor(const ArchSpec &spec) : maskWords(spec.compressionMaskWords) {}

  /// A short last group is filled with zeros.
  std::vector<uint32_t> compress(llvm::ArrayRef<uint32_t> words) const;
  /// How many words follow a mask.
  uint32_t packedWords(uint64_t mask) const;
  /// The mask that these words of the stream hold.
  static uint64_t maskIn(llvm::ArrayRef<uint32_t> words);
  llvm::SmallVector<uint32_t, 16> expand(uint64_t mask, llvm::ArrayRef<uint32_t> packed) const;

  const uint32_t maskWords;
  const uint32_t groupWords = 8 * maskWords;
};

} // namespace tessera::sim
