// The intrinsics that compute lane by lane.
#pragma once

#include "intrinsic.h"

namespace aie::detail {

/// Lane i is from `ifTrue` where `condition` holds, whatever the lanes' type.
template <HostVector Condition, HostVector V>
V blend(Condition condition, V ifTrue, V ifFalse) {
  using Lane = LaneOf<decltype(condition == condition)>;
  if constexpr (kHoldsBfloat<V>)
    return V(choose(condition, reinterpret<uint16_t>(ifTrue), reinterpret<uint16_t>(ifFalse)));
  else
    return V(choose(convert<Lane>(condition), numbersOf(ifTrue), numbersOf(ifFalse)));
}

template <HostVector Condition>
unsigned long long bitsOf(Condition condition) {
  unsigned long long bits = 0;
  for (unsigned lane = 0; lane < kCount<Condition>; ++lane)
    bits |= static_cast<unsigned long long>(condition[lane] != 0) << lane;
  return bits;
}
template <unsigned N>
Lanes<int8_t, N> conditionOf(unsigned long long bits) {
  return convert<int8_t>(
      (splat<Lanes<uint64_t, N>>(bits) >> convert<uint64_t>(laneNumbers<N>()) & 1) != 0);
}

} // namespace aie::detail

namespace aie::detail::intrinsics {

/// `HOLDS` is a condition on the numbers x and y, which stand for elements of type `Lane`.
#define TESSERA_COMPARISON(V, BITS, NAME, HOLDS)                                                   \
  TESSERA_LAZY BITS NAME(IN(V) a, IN(V) b) {                                                       \
    spend<1>();                                                                                    \
    using Lane [[maybe_unused]] = LaneOf<V>;                                                       \
    const auto x = numbersOf(a), y = numbersOf(b);                                                 \
    return bitsOf(HOLDS);                                                                          \
  }

// clang-format off
#define TESSERA_BIT_OPERATIONS(V)                                                                  \
  TESSERA_LAZY V band(IN(V) a, IN(V) b) TESSERA_RETURN(V, v16int32(a) & v16int32(b))               \
  TESSERA_LAZY V bor(IN(V) a, IN(V) b) TESSERA_RETURN(V, v16int32(a) | v16int32(b))                \
  TESSERA_LAZY V bxor(IN(V) a, IN(V) b) TESSERA_RETURN(V, v16int32(a) ^ v16int32(b))               \
  TESSERA_LAZY V bneg(IN(V) a) TESSERA_RETURN(V, ~v16int32(a))
TESSERA_BIT_OPERATIONS(v128int4) TESSERA_BIT_OPERATIONS(v128uint4)

#define TESSERA_ANY_REGISTER(V, BITS)                                                              \
  TESSERA_BIT_OPERATIONS(V)                                                                        \
  TESSERA_LAZY V min(IN(V) a, IN(V) b)                                                             \
      TESSERA_RETURN(V, blend(notBelow<LaneOf<V>>(numbersOf(a), numbersOf(b)), b, a))              \
  TESSERA_LAZY V max(IN(V) a, IN(V) b)                                                             \
      TESSERA_RETURN(V, blend(below<LaneOf<V>>(numbersOf(a), numbersOf(b)), b, a))                 \
  TESSERA_LAZY V sel(IN(V) a, IN(V) b, BITS takeB)                                                 \
      TESSERA_RETURN(V, blend(conditionOf<kCount<decltype(a)>>(takeB), b, a))                      \
  TESSERA_COMPARISON(V, BITS, lt, below<Lane>(x, y))                                               \
  TESSERA_COMPARISON(V, BITS, le, notBelow<Lane>(y, x))                                            \
  TESSERA_COMPARISON(V, BITS, gt, below<Lane>(y, x))                                               \
  TESSERA_COMPARISON(V, BITS, ge, notBelow<Lane>(x, y))                                            \
  TESSERA_COMPARISON(V, BITS, eq, x == y) TESSERA_COMPARISON(V, BITS, ne, x != y)

#define TESSERA_INTEGER_REGISTER(V, BITS)                                                          \
  TESSERA_ANY_REGISTER(V, BITS)                                                                    \
  TESSERA_LAZY V add(IN(V) a, IN(V) b) TESSERA_RETURN(V, a + b)                                    \
  TESSERA_LAZY V sub(IN(V) a, IN(V) b) TESSERA_RETURN(V, a - b)                                    \
  TESSERA_LAZY V neg(IN(V) a) TESSERA_RETURN(V, -a)                                                \
  TESSERA_LAZY V abs(IN(V) a) TESSERA_RETURN(V, a < 0 ? -a : a)

TESSERA_INTEGER_REGISTER(v64int8, unsigned long long)
TESSERA_INTEGER_REGISTER(v64uint8, unsigned long long)
TESSERA_INTEGER_REGISTER(v32int16, unsigned)
TESSERA_INTEGER_REGISTER(v32uint16, unsigned)
TESSERA_INTEGER_REGISTER(v16int32, unsigned)
TESSERA_INTEGER_REGISTER(v16uint32, unsigned)
TESSERA_ANY_REGISTER(v32bfloat16, unsigned)
TESSERA_ANY_REGISTER(v16float, unsigned)
TESSERA_LAZY v32bfloat16 abs(IN(v32bfloat16) a) TESSERA_RETURN(v32bfloat16, v32int16(a) & INT16_MAX)
TESSERA_LAZY v16float abs(IN(v16float) a) TESSERA_RETURN(v16float, v16int32(a) & INT32_MAX)

#define TESSERA_ACCUMULATOR(V, T, N)                                                               \
  TESSERA_LAZY V add(IN(V) a, IN(V) b) TESSERA_RETURN(V, settled(numbersOf(a) + numbersOf(b)))     \
  TESSERA_LAZY V sub(IN(V) a, IN(V) b) TESSERA_RETURN(V, settled(numbersOf(a) - numbersOf(b)))     \
  TESSERA_LAZY V neg(IN(V) a) TESSERA_RETURN(V, settled(-numbersOf(a)))
TESSERA_FOR_EACH_ACCUMULATOR(TESSERA_ACCUMULATOR)

#if __AIE_ARCH__ == 21
#define TESSERA_EXP2(V, A)                                                                         \
  TESSERA_LAZY V exp2(IN(A) sums)                                                                  \
      TESSERA_RETURN(V, narrowToBfloat(__builtin_elementwise_exp2(numbersOf(sums))))
TESSERA_EXP2(v16bfloat16, v16accfloat) TESSERA_EXP2(v32bfloat16, v32accfloat)
#endif
// clang-format on

} // namespace aie::detail::intrinsics

// The C library's functions of the same names would hide these from calls such as `::abs`.
using aie::detail::intrinsics::abs;
#if __AIE_ARCH__ == 21
using aie::detail::intrinsics::exp2;
#endif

inline float inv(float x) { return 1 / x; }
inline float invsqrt(float x) { return 1 / __builtin_elementwise_sqrt(x); }
