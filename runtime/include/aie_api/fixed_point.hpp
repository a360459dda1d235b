// Conversions between floating and fixed point. `shift` counts the bits after the binary point.
#pragma once

#include "modifiers.hpp"

namespace aie {
namespace detail {

template <typename T>
concept Integral = Element<T> && !Float<T>;

/// Rounds to the nearest, with ties to even, and saturates whatever the core's modes are.
template <Integral Result, HostVector V>
Lanes<Held<Result>, kCount<V>> toFixed(V numbers, int shift) {
  constexpr unsigned kBits = type_bits_v<Result>;
  const V whole = __builtin_elementwise_roundeven(numbers * powerOfTwo(shift));
  if constexpr (__AIE_ARCH__ == 20) {
    // AIE2's version ends in the signed range even for an unsigned type. For 32 bits it goes by
    // halves, of which only the lower can then be negative.
    constexpr int32_t kLeast = std::is_same_v<Result, uint32> ? -UINT16_MAX : INT32_MIN;
    return convert<Held<Result>>(saturate<Held<Integer<kBits, true>>, kBits>(
        limited(wholeToInt(whole), kLeast, INT32_MAX), kSaturate));
  } else if constexpr (std::is_same_v<Result, uint32>) {
    // The minimum passes over a NaN, which so gives the highest value.
    const V inside = limited(__builtin_elementwise_min(whole, splat<V>(0x1p32F)), 0, 0x1p32F);
    return saturate<uint32>(convert<int64_t>(inside), kSaturate);
  } else {
    return saturate<Held<Result>, kBits>(wholeToInt(whole), kSaturate);
  }
}

} // namespace detail

template <detail::Float Result = float, detail::AtMostSigned V>
  requires detail::Integral<typename V::value_type>
vector<Result, V::size()> to_float(const V &v, int shift = 0) {
  detail::spendOn<32 * V::size()>();
  return vector<Result, V::size()>::ofNumbers(detail::convert<float>(v.numbers()) *
                                              detail::powerOfTwo(-shift));
}
template <std::same_as<float> Result = float, Accum A>
  requires(!A::is_floating_point())
vector<float, A::size()> to_float(const A &sums, int shift = 0) {
  detail::spendOn<32 * A::size()>();
  return detail::convert<float>(sums.lanes()) * detail::powerOfTwo(-shift);
}
/// As in AMD's API, the scalar is an int, so a float loses its fraction.
template <detail::Float Result = float>
Result to_float(int x, int shift = 0) {
  detail::spend<4>();
  return detail::elementNear<Result>(float(x) * detail::powerOfTwo(-shift));
}

template <detail::Integral Result = int32, detail::Float T, unsigned Elems>
vector<Result, Elems> to_fixed(const vector<T, Elems> &v, int shift = 0) {
  detail::spendOn<64 * Elems>();
  return vector<Result, Elems>::ofLanes(detail::toFixed<Result>(v.numbers(), shift));
}
template <detail::Integral Result = int32, unsigned Elems>
vector<Result, Elems> to_fixed(const accum<accfloat, Elems> &sums, int shift = 0) {
  return to_fixed<Result>(sums.to_vector(), shift);
}
/// AIE2P has a scalar instruction for 32 bits only. It keeps the low half of that for int16, and
/// casts and then shifts for int8.
template <detail::OneOf<int8, int16, int32> Result = int32>
Result to_fixed(float x, int shift = 0) {
  detail::spend<1>();
  const detail::Lanes<float, 4> lanes{x};
  if constexpr (__AIE_ARCH__ == 20)
    return detail::toFixed<Result>(lanes, shift)[0];
  else if constexpr (sizeof(Result) > 1)
    return detail::toFixed<int32>(lanes, shift)[0];
  else if (const uint32 whole = int8(detail::wholeToInt(lanes)[0]); shift < 0)
    return whole >> (-shift & 31);
  else
    return whole << (shift & 31);
}

/// Saturates at 32 bits, and an int16 is the low half of that.
template <detail::OneOf<int16, int32> Result = int32, typename T, unsigned Elems>
vector<Result, Elems> to_fixed_floor(const vector<T, Elems> &v, int shift = 0) {
  static_assert(std::is_same_v<T, bfloat16>,
                "aie::to_fixed_floor takes only bfloat16; aie::to_fixed takes float too");
  detail::spendOn<64 * Elems>();
  return detail::convert<Result>(detail::flooredToInt(v.numbers(), shift));
}

} // namespace aie
