// One lane's sum of products and accumulators, as the two architectures' adders form it.
#pragma once

#include <array>
#include <bit>
#include <cstdint>

namespace tessera::datapath {

/// AIE2 rounds every term to the last place of the largest, adds them exactly, and rounds again.
class AlignedSum {
public:
  void addFloat(uint32_t bits);
  void addProduct(uint16_t a, uint16_t b);
  uint32_t total() const;

private:
  /// Its value is `significand` times 2 to the (`exponent` - 150).
  struct Term {
    int32_t significand;
    int32_t exponent;
  };

  void add(Term term, bool isNegative, bool isInfinite);

  std::array<Term, 10> terms;
  unsigned count = 0;
  bool hasNan = false;
  std::array<bool, 2> hasInfinity{}; ///< Positive and negative.
};

/// How AIE2P rounds is not public. This rounds once, to nearest, and has no subnormal numbers.
class RoundedSum {
public:
  void addFloat(uint32_t bits) { sum += flushed(bits); }
  void addProduct(uint16_t a, uint16_t b) {
    sum += flushed(uint32_t{a} << 16) * flushed(uint32_t{b} << 16);
  }
  void add(double term) { sum += term; }
  uint32_t total() const {
    constexpr uint32_t kNan = 0x7F800001;
    return sum == sum ? flushedBits(std::bit_cast<uint32_t>(static_cast<float>(sum))) : kNan;
  }

private:
  static uint32_t flushedBits(uint32_t bits) { return bits & 0x7F800000 ? bits : bits & 1U << 31; }
  static double flushed(uint32_t bits) { return std::bit_cast<float>(flushedBits(bits)); }

  double sum = 0;
};

} // namespace tessera::datapath
