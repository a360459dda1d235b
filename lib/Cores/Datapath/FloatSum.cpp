#include "FloatSum.h"

#include <algorithm>
#include <cstdlib>
#include <span>

namespace tessera::datapath {
namespace {

constexpr int kFloatFraction = 23, kBfloatFraction = 7, kFloatBias = 127, kTopExponent = 0xFF;

struct FloatParts {
  FloatParts(uint32_t bits, int fractionBits) {
    const int32_t field = bits >> fractionBits & kTopExponent;
    const int32_t fraction = bits & ((1 << fractionBits) - 1);
    isNegative = bits >> (fractionBits + 8);
    isInfinite = field == kTopExponent && fraction == 0;
    isNan = field == kTopExponent && fraction != 0;
    exponent = std::max(field, 1);
    significand = field == 0 ? fraction : fraction | 1 << fractionBits;
  }

  int32_t significand, exponent;
  bool isNegative, isInfinite, isNan;
};

/// Divides by 2 to the `shift`, to nearest with ties to even.
int64_t roundedToEven(int64_t value, int shift) {
  shift = std::min(shift, 40);
  return shift <= 0 ? value << -shift
                    : (value + (int64_t{1} << (shift - 1)) - 1 + (value >> shift & 1)) >> shift;
}

} // namespace

// Infinities and NaNs go through the adder as the numbers that their bits would be.
void AlignedSum::add(Term term, bool isNegative, bool isInfinite) {
  hasInfinity[isNegative] |= isInfinite;
  if (term.significand != 0)
    terms[count++] = {isNegative ? -term.significand : term.significand, term.exponent};
}

void AlignedSum::addFloat(uint32_t bits) {
  const FloatParts number(bits, kFloatFraction);
  hasNan |= number.isNan;
  add({number.significand, number.exponent}, number.isNegative, number.isInfinite);
}

void AlignedSum::addProduct(uint16_t a, uint16_t b) {
  const FloatParts x(a, kBfloatFraction), y(b, kBfloatFraction);
  const int32_t significand = x.significand * y.significand;
  const bool isInfinite = x.isInfinite || y.isInfinite;
  const bool isNan = x.isNan || y.isNan || (isInfinite && significand == 0);
  hasNan |= isNan;
  add({significand << (kFloatFraction - 2 * kBfloatFraction), x.exponent + y.exponent - kFloatBias},
      x.isNegative != y.isNegative, isInfinite && !isNan);
}

uint32_t AlignedSum::total() const {
  constexpr uint32_t kSign = 1U << 31, kInfinity = kTopExponent << kFloatFraction;
  const bool isNan = hasNan || (hasInfinity[0] && hasInfinity[1]);
  if (!isNan && (hasInfinity[0] || hasInfinity[1]))
    return (hasInfinity[1] ? kSign : 0) | kInfinity;

  int exponent = -kFloatBias;
  for (const Term &term : std::span(terms.data(), count))
    exponent = std::max(exponent, term.exponent);
  int64_t sum = 0;
  for (const Term &term : std::span(terms.data(), count))
    sum += roundedToEven(term.significand, exponent - term.exponent);
  if (sum == 0)
    return isNan ? kInfinity | 1 : 0;

  const int excess = std::bit_width(static_cast<uint64_t>(std::abs(sum))) - 1 - kFloatFraction;
  const int64_t significand = roundedToEven(std::abs(sum), excess);
  exponent += excess + static_cast<int>(significand >> (kFloatFraction + 1));
  const uint32_t sign = sum < 0 ? kSign : 0;
  const bool fits = exponent > 0 && exponent < kTopExponent;
  const uint32_t fraction = fits ? significand & ((1 << kFloatFraction) - 1) : 0;
  if (isNan)
    return sign | kInfinity | fraction | 1;
  return sign | std::clamp(exponent, 0, kTopExponent) << kFloatFraction | fraction;
}

} // namespace tessera::datapath
