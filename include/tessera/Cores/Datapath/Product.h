// The multiply-accumulate unit. docs/reference/machine-code.md lists its modes.
#pragma once

#include "tessera/Cores/Datapath/Lanes.h"
#include "tessera/Device/Basics.h"

namespace tessera::datapath {

/// The configuration word that a multiplication takes from a scalar register.
struct ProductWord {
  uint32_t bits = 0;

  bool bit(int index) const { return bits >> index & 1; }
  bool clearsFirstSums() const { return bit(0); }
  unsigned amode() const { return bits >> 1 & 3; }
  unsigned bmode() const { return bits >> 3 & 3; }
  unsigned variant() const { return bits >> 5 & 7; }
  bool isBSigned() const { return bit(8); }
  bool isASigned() const { return bit(9); }
  bool shiftsFirstSums() const { return bit(10); }
  bool negatesProducts() const { return bit(11); }
  bool negatesFirstSums() const { return bit(12); }
  bool negatesSecondSums() const { return bit(13); }
  unsigned negatedTerms() const { return bits >> 16 & 0xFF; }
};

/// What an instruction does besides its word. It subtracts by flipping the word's own bits.
enum ProductTrait : uint32_t {
  kOnFloats = 1,
  kNegateProducts = 1 << 11,
  kNegateFirstSums = 1 << 12,
  kNegateSecondSums = 1 << 13,
};

/// `a` times `b`, plus up to two accumulators. What an instruction lacks is empty.
///
/// A factor is one or two registers. Each has 64 bytes, then 8 exponents if it holds block floats,
/// then a mask of 16 bytes if it is sparse.
struct Product {
  Arch arch = Arch::AIE2;
  uint32_t traits = 0;
  uint32_t word = 0;
  Bytes a, b;
  Bytes firstSums, secondSums;
};

struct ProductStatus {
  Support support = Support::Defined;
  bool isTooDense = false; ///< A sparse mask chose more than two of four.
};

/// The result may take the place of an accumulator.
ProductStatus multiplyAccumulate(const Product &product, Result sums);

constexpr unsigned kMostSumBytes = 256;
alignas(64) inline constexpr std::array<uint8_t, kMostSumBytes> kNoSums{};

/// Adds the products of one mode to `firstSums`. Of the word, it reads only the factors' signs.
using QuickProduct = void (*)(const uint8_t *a, const uint8_t *b, ProductWord word,
                              const uint8_t *firstSums, uint8_t *sums);

/// What computes all products with this word and these sizes, or null if they need more than that.
/// Give it kNoSums where the first accumulator is lacking or cleared.
QuickProduct quickProductFor(const Product &product, size_t sumBytes);

} // namespace tessera::datapath
