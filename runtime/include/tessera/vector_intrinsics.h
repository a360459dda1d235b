// The intrinsics that compute on native vectors.
#pragma once

#include "narrowing.h"
#include "shuffle_modes.h"

// Every kernel includes these, so a body must cost nothing to compile until it is called. That
// takes a template whose operands, written IN(type), depend on its parameter. They are not deduced,
// so that an aie::vector converts to them.
#define TESSERA_LAZY template <int Lazy = 0>

namespace aie::detail {

template <typename T, int>
struct Deferred {
  using Type = T;
};

template <typename V>
constexpr bool kHoldsBfloat = __is_same(LaneOf<V>, bfloat16);

/// The lanes of a native vector as numbers that the host computes with.
template <HostVector V>
auto numbersOf(V vector) {
  if constexpr (kHoldsBfloat<V>)
    return widenBfloat(reinterpret<uint16_t>(vector));
  else if constexpr (__is_same(LaneOf<V>, TesseraAccFloat))
    return reinterpret<float>(vector);
  else if constexpr (__is_same(LaneOf<V>, TesseraAcc32))
    return reinterpret<int32_t>(vector);
  else if constexpr (__is_same(LaneOf<V>, TesseraAcc64))
    return reinterpret<int64_t>(vector);
  else
    return vector;
}

/// One instruction of the vector unit, whose result is `compute()`.
template <typename Result, typename Compute>
Result instruction(Compute compute) {
  spendOn<8 * sizeof(Result)>();
  return __builtin_bit_cast(Result, compute());
}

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

/// The 64 bytes from byte `count` of the two operands.
template <HostVector V>
V shiftBytes(V low, V high, unsigned count) {
  if (count > 64)
    __tessera_fault("shifts two registers by {0} bytes, but the simulator knows only 0 to 64",
                    count, 0, nullptr, 0);
  spend<1>();
  return V(slice<64>(join(reinterpret<uint8_t>(low), reinterpret<uint8_t>(high)), count));
}

} // namespace aie::detail

// The intrinsics live in `aie` for the cost model's sake, and are visible outside it.
namespace aie::detail::intrinsics {

// Modes.

inline void set_rnd(unsigned mode) { setRounding(mode); }
inline unsigned get_rnd() { return rounding(); }
inline void set_satmode(unsigned mode) { setSaturation(mode); }
inline unsigned get_sat() { return saturation(); }
inline void set_sat() { setSaturation(kSaturate); }
inline void set_symsat() { setSaturation(kSymmetric); }
inline void clr_sat() { setSaturation(kWrap); }

// Lane by lane, on 512 bits.

#define IN(T) typename Deferred<T, Lazy>::Type
#define TESSERA_RETURN(V, ...)                                                                     \
  {                                                                                                \
    return instruction<V>([&] { return __VA_ARGS__; });                                            \
  }
#define TESSERA_COMPARISON(V, BITS, NAME, OPERATOR)                                                \
  TESSERA_LAZY BITS NAME(IN(V) a, IN(V) b) {                                                       \
    spend<1>();                                                                                    \
    return bitsOf(numbersOf(a) OPERATOR numbersOf(b));                                             \
  }

// clang-format off
#define TESSERA_ANY_REGISTER(V, T, BITS)                                                           \
  TESSERA_LAZY V min(IN(V) a, IN(V) b) TESSERA_RETURN(V, blend(numbersOf(b) < numbersOf(a), b, a)) \
  TESSERA_LAZY V max(IN(V) a, IN(V) b) TESSERA_RETURN(V, blend(numbersOf(a) < numbersOf(b), b, a)) \
  TESSERA_LAZY V sel(IN(V) a, IN(V) b, BITS takeB)                                                 \
      TESSERA_RETURN(V, blend(conditionOf<kCount<decltype(a)>>(takeB), b, a))                      \
  TESSERA_LAZY V band(IN(V) a, IN(V) b) TESSERA_RETURN(V, v16int32(a) & v16int32(b))               \
  TESSERA_LAZY V bor(IN(V) a, IN(V) b) TESSERA_RETURN(V, v16int32(a) | v16int32(b))                \
  TESSERA_LAZY V bxor(IN(V) a, IN(V) b) TESSERA_RETURN(V, v16int32(a) ^ v16int32(b))               \
  TESSERA_LAZY V bneg(IN(V) a) TESSERA_RETURN(V, ~v16int32(a))                                     \
  TESSERA_COMPARISON(V, BITS, lt, <) TESSERA_COMPARISON(V, BITS, le, <=)                           \
  TESSERA_COMPARISON(V, BITS, gt, >) TESSERA_COMPARISON(V, BITS, ge, >=)                           \
  TESSERA_COMPARISON(V, BITS, eq, ==) TESSERA_COMPARISON(V, BITS, ne, !=)                          \
  TESSERA_LAZY V shift_bytes(IN(V) a, IN(V) b, unsigned bytes) { return shiftBytes(a, b, bytes); } \
  TESSERA_LAZY V shift(IN(V) a, IN(V) b, unsigned lanes)                                           \
      { return shiftBytes(a, b, lanes * sizeof(T)); }                                              \
  TESSERA_LAZY V shuffle(IN(V) a, IN(V) b, unsigned mode)                                          \
      { return shuffled(a, b, mode); }                                                             \
  TESSERA_LAZY V shuffle(IN(V) a, unsigned mode)    { return shuffled(a, V(), mode); }             \
  TESSERA_LAZY V broadcast_##T(IN(T) value) TESSERA_RETURN(V, broadcast_to_##V(value))             \
  TESSERA_LAZY V broadcast_zero_##T() { return V(); }                                              \
  TESSERA_LAZY V broadcast_one_##T() { return broadcast_##T<Lazy>(1); }                            \
  TESSERA_LAZY V broadcast_one_to_##V() { return broadcast_##T<Lazy>(1); }

#define TESSERA_INTEGER_REGISTER(V, T, SHORT, BITS)                                                \
  TESSERA_ANY_REGISTER(V, T, BITS)                                                                 \
  TESSERA_LAZY V add(IN(V) a, IN(V) b) TESSERA_RETURN(V, a + b)                                    \
  TESSERA_LAZY V sub(IN(V) a, IN(V) b) TESSERA_RETURN(V, a - b)                                    \
  TESSERA_LAZY V neg(IN(V) a) TESSERA_RETURN(V, -a)                                                \
  TESSERA_LAZY V abs(IN(V) a) TESSERA_RETURN(V, a < 0 ? -a : a)                                    \
  TESSERA_LAZY V broadcast_##SHORT(IN(T) value) { return broadcast_##T(value); }                   \
  TESSERA_LAZY V broadcast_zero_##SHORT() { return V(); }                                          \
  TESSERA_LAZY V broadcast_one_##SHORT() { return broadcast_##T<Lazy>(1); }

TESSERA_INTEGER_REGISTER(v64int8, int8, s8, unsigned long long)
TESSERA_INTEGER_REGISTER(v64uint8, uint8, u8, unsigned long long)
TESSERA_INTEGER_REGISTER(v32int16, int16, s16, unsigned)
TESSERA_INTEGER_REGISTER(v32uint16, uint16, u16, unsigned)
TESSERA_INTEGER_REGISTER(v16int32, int32, s32, unsigned)
TESSERA_INTEGER_REGISTER(v16uint32, uint32, u32, unsigned)
TESSERA_ANY_REGISTER(v32bfloat16, bfloat16, unsigned)
TESSERA_ANY_REGISTER(v16float, float, unsigned)
TESSERA_LAZY v32bfloat16 abs(IN(v32bfloat16) a) TESSERA_RETURN(v32bfloat16, v32int16(a) & INT16_MAX)
TESSERA_LAZY v16float abs(IN(v16float) a) TESSERA_RETURN(v16float, v16int32(a) & INT32_MAX)

#define TESSERA_ACCUMULATOR(V, T, N)                                                               \
  TESSERA_LAZY V add(IN(V) a, IN(V) b) TESSERA_RETURN(V, numbersOf(a) + numbersOf(b))              \
  TESSERA_LAZY V sub(IN(V) a, IN(V) b) TESSERA_RETURN(V, numbersOf(a) - numbersOf(b))              \
  TESSERA_LAZY V neg(IN(V) a) TESSERA_RETURN(V, -numbersOf(a))
TESSERA_FOR_EACH_ACCUMULATOR(TESSERA_ACCUMULATOR)

// Parts of registers.

#define TESSERA_PART(PART, WHOLE)                                                                  \
  TESSERA_LAZY PART extract_##PART(IN(WHOLE) whole, int index)                                     \
      { return partOf<PART>(whole, index); }                                                       \
  TESSERA_LAZY WHOLE insert(IN(WHOLE) whole, int index, IN(PART) part) {                           \
    return withPart(whole, index, part);                                                           \
  }                                                                                                \
  TESSERA_LAZY WHOLE set_##WHOLE(int index, IN(PART) part)                                         \
      { return withPart(WHOLE(), index, part); }
#define TESSERA_HALF(HALF, WHOLE)                                                                  \
  TESSERA_PART(HALF, WHOLE)                                                                        \
  TESSERA_LAZY WHOLE concat(IN(HALF) low, IN(HALF) high) { return WHOLE(join(low, high)); }
#define TESSERA_PARTS(T, A, B, C, D)                                                               \
  TESSERA_PART(v##A##T, v##C##T) TESSERA_PART(v##B##T, v##D##T)                                    \
  TESSERA_HALF(v##A##T, v##B##T) TESSERA_HALF(v##B##T, v##C##T) TESSERA_HALF(v##C##T, v##D##T)
TESSERA_PARTS(int8, 16, 32, 64, 128) TESSERA_PARTS(uint8, 16, 32, 64, 128)
TESSERA_PARTS(int16, 8, 16, 32, 64) TESSERA_PARTS(uint16, 8, 16, 32, 64)
TESSERA_PARTS(int32, 4, 8, 16, 32) TESSERA_PARTS(uint32, 4, 8, 16, 32)
TESSERA_PARTS(bfloat16, 8, 16, 32, 64) TESSERA_PARTS(float, 4, 8, 16, 32)
TESSERA_PARTS(acc32, 8, 16, 32, 64) TESSERA_PARTS(acc64, 4, 8, 16, 32)
TESSERA_PARTS(accfloat, 8, 16, 32, 64)

#define TESSERA_DOUBLE_WORD(PART, WHOLE)                                                           \
  TESSERA_PART(PART, WHOLE)                                                                        \
  TESSERA_LAZY WHOLE broadcast_to_##WHOLE(IN(PART) part)                                           \
      TESSERA_RETURN(WHOLE, splat<Lanes<uint64_t, 8>>(reinterpret<uint64_t>(part)[0]))
TESSERA_FOR_EACH_DOUBLE_WORD(TESSERA_DOUBLE_WORD)

#define TESSERA_SAME_SUMS(V, N)                                                                    \
  TESSERA_LAZY V broadcast_to_##V(IN(float) value)                                                 \
      TESSERA_RETURN(V, splat<Lanes<decltype(value), N>>(value))
TESSERA_SAME_SUMS(v16accfloat, 16) TESSERA_SAME_SUMS(v32accfloat, 32)

// Between bytes and 16 bits. Packing follows the saturation mode.

#define TESSERA_PACK(N, T)                                                                         \
  TESSERA_LAZY v##N##T##8 pack(IN(v##N##T##16) wide)                                               \
      TESSERA_RETURN(v##N##T##8, saturate<T##8>(convert<int32_t>(wide), saturation()))             \
  TESSERA_LAZY v##N##T##16 unpack(IN(v##N##T##8) bytes)                                            \
      TESSERA_RETURN(v##N##T##16, convert<T##16>(bytes))
TESSERA_PACK(32, int) TESSERA_PACK(32, uint) TESSERA_PACK(64, int) TESSERA_PACK(64, uint)

// To accumulators and back. The letters s and l choose the shorter or the longer of the two result
// types that the hardware has for an operand, and u an unsigned one.

#define TESSERA_SHIFTS(UP, DOWN, N, WIDTH, ACCUMULATOR)                                            \
  TESSERA_SHIFT(UP, DOWN, v##N##int##WIDTH, v##N##ACCUMULATOR, int##WIDTH, WIDTH, true)            \
  TESSERA_SHIFT(UP, u##DOWN, v##N##uint##WIDTH, v##N##ACCUMULATOR, uint##WIDTH, WIDTH, false)
#define TESSERA_SHIFT(UP, DOWN, V, A, T, WIDTH, SIGNED)                                            \
  TESSERA_LAZY A UP(IN(V) vector, int shift)                                                       \
      TESSERA_RETURN(A, shiftUp<LaneOf<decltype(numbersOf(A()))>>(vector, shift))                  \
  TESSERA_LAZY A ups_to_##A(IN(V) vector, int shift) { return UP(vector, shift); }                 \
  TESSERA_LAZY V DOWN(IN(A) sums, int shift, int isSigned = SIGNED)                                \
      TESSERA_RETURN(V, isSigned ? V(narrow<int##WIDTH>(numbersOf(sums), shift))                   \
                                 : V(narrow<uint##WIDTH>(numbersOf(sums), shift)))                 \
  TESSERA_LAZY V srs_to_##V(IN(A) sums, int shift) { return DOWN(sums, shift); }
TESSERA_SHIFTS(sups, ssrs, 32, 8, acc32) TESSERA_SHIFTS(sups, ssrs, 64, 8, acc32)
TESSERA_SHIFTS(sups, lsrs, 16, 16, acc32) TESSERA_SHIFTS(sups, lsrs, 32, 16, acc32)
TESSERA_SHIFTS(lups, ssrs, 16, 16, acc64) TESSERA_SHIFTS(lups, ssrs, 32, 16, acc64)
TESSERA_SHIFTS(lups, lsrs, 8, 32, acc64) TESSERA_SHIFTS(lups, lsrs, 16, 32, acc64)

#define TESSERA_BFLOAT(V, A)                                                                       \
  TESSERA_LAZY A ups(IN(V) vector) TESSERA_RETURN(A, numbersOf(vector))                            \
  TESSERA_LAZY A ups_to_##A(IN(V) vector) { return ups(vector); }                                  \
  TESSERA_LAZY V to_##V(IN(A) sums) TESSERA_RETURN(V, narrowToBfloat(numbersOf(sums)))
TESSERA_BFLOAT(v16bfloat16, v16accfloat) TESSERA_BFLOAT(v32bfloat16, v32accfloat)

/// The floor of each lane times 2 to the `shift`.
TESSERA_LAZY v16int32 bfloat16_to_int(IN(v16bfloat16) a, int shift)
    TESSERA_RETURN(v16int32, wholeToInt(__builtin_elementwise_floor(numbersOf(a) * powerOfTwo(shift))))

// clang-format on
#undef IN

} // namespace aie::detail::intrinsics

using namespace aie::detail::intrinsics;
// Global functions of the same names would hide these from calls such as `::abs`.
using aie::detail::intrinsics::abs;
#define TESSERA_UNHIDE(PART, WHOLE) using aie::detail::intrinsics::broadcast_to_##WHOLE;
TESSERA_FOR_EACH_DOUBLE_WORD(TESSERA_UNHIDE)
#undef TESSERA_UNHIDE

inline float inv(float x) { return 1 / x; }
inline float invsqrt(float x) { return 1 / __builtin_elementwise_sqrt(x); }
