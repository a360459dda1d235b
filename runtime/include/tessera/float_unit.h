// Where the vector unit's floating point departs from IEEE 754. Integers pass through unchanged.
#pragma once

#include "lanes.h"

namespace aie::detail {

/// A subnormal number becomes a zero of its sign, as a factor does in the multiplier.
template <HostVector V>
V flushed(V lanes) {
  if constexpr (__is_same(LaneOf<V>, float)) {
    constexpr int32_t kExponent = 0x7F800000;
    const auto bits = reinterpret<int32_t>(lanes);
    return V((bits & kExponent) == 0 ? bits & INT32_MIN : bits);
  } else {
    return lanes;
  }
}

/// A sum as it leaves the adder: an exact zero is positive, and a subnormal is flushed. Every NaN
/// is the one that the device makes, since hosts differ in theirs.
template <HostVector V>
V settled(V sums) {
  if constexpr (__is_same(LaneOf<V>, float)) {
    constexpr int32_t kNan = 0x7F800001;
    return sums == sums ? flushed(sums + 0.0F) : V(splat<Lanes<int32_t, kCount<V>>>(kNan));
  } else {
    return sums;
  }
}

// The comparator of bfloat16 goes by sign and magnitude, so -0 lies below +0. Nothing is true of a
// NaN. `Element` is the type that the numbers stand for.

template <typename Element, HostVector V>
auto zerosRise(V a, V b) {
  if constexpr (__is_same(Element, bfloat16))
    return (reinterpret<int32_t>(a) == INT32_MIN) & (reinterpret<int32_t>(b) == 0);
  else
    return decltype(a < b){};
}
template <typename Element, HostVector V>
auto below(V a, V b) {
  return (a < b) | zerosRise<Element>(a, b);
}
template <typename Element, HostVector V>
auto notBelow(V a, V b) {
  return (a >= b) & ~zerosRise<Element>(a, b);
}

} // namespace aie::detail
