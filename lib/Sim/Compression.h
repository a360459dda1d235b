// Zero compression: each group of 32 bytes becomes a mask word and the bytes that are not 0.
#pragma once

#include "llvm/ADT/ArrayRef.h"

#include <array>
#include <vector>

namespace tessera::sim {

constexpr size_t kGroupWords = 8;

/// A short last group is filled with zeros.
std::vector<uint32_t> compress(llvm::ArrayRef<uint32_t> words);
/// How many words follow a mask word.
uint32_t packedWords(uint32_t mask);
std::array<uint32_t, kGroupWords> expand(uint32_t mask, llvm::ArrayRef<uint32_t> packed);

} // namespace tessera::sim
