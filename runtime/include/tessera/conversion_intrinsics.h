// The intrinsics that change the width or kind of lanes, and the modes that govern them.
#pragma once

#include "intrinsic.h"

namespace aie::detail::intrinsics {

inline void set_rnd(unsigned mode) { setRounding(mode); }
inline unsigned get_rnd() { return rounding(); }
inline void set_satmode(unsigned mode) { setSaturation(mode); }
inline unsigned get_sat() { return saturation(); }
inline unsigned get_satmode() { return saturation(); }
inline void set_sat() { setSaturation(kSaturate); }
inline void set_symsat() { setSaturation(kSymmetric); }
inline void clr_sat() { setSaturation(kWrap); }

// Between bytes and their neighbours in width. Packing follows the saturation mode.

// clang-format off
#define TESSERA_PACK(N, T)                                                                         \
  TESSERA_LAZY v##N##T##8 pack(IN(v##N##T##16) wide)                                               \
      TESSERA_RETURN(v##N##T##8, saturate<T##8>(convert<int32_t>(wide), saturation()))             \
  TESSERA_LAZY v##N##T##16 unpack(IN(v##N##T##8) bytes)                                            \
      TESSERA_RETURN(v##N##T##16, convert<T##16>(bytes))
#define TESSERA_PACK_NIBBLES(N, T)                                                                 \
  TESSERA_LAZY v##N##T##4 pack(IN(v##N##T##8) bytes)                                               \
      TESSERA_RETURN(v##N##T##4,                                                                   \
                     joinNibbles(saturate<T##8, 4>(convert<int32_t>(bytes), saturation())))        \
  TESSERA_LAZY v##N##T##8 unpack(IN(v##N##T##4) nibbles)                                           \
      TESSERA_RETURN(v##N##T##8, numbersOf(nibbles))
TESSERA_PACK_NIBBLES(64, int) TESSERA_PACK_NIBBLES(64, uint)
TESSERA_PACK_NIBBLES(128, int) TESSERA_PACK_NIBBLES(128, uint)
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
  TESSERA_LAZY V srs_to_##V(IN(A) sums, int shift) { return DOWN(sums, shift); }                   \
  TESSERA_LAZY V to_##V(IN(A) sums, int shift, int isSigned = SIGNED)                              \
      { return DOWN(sums, shift, isSigned); }
TESSERA_SHIFTS(sups, ssrs, 32, 8, acc32) TESSERA_SHIFTS(sups, ssrs, 64, 8, acc32)
TESSERA_SHIFTS(sups, lsrs, 16, 16, acc32) TESSERA_SHIFTS(sups, lsrs, 32, 16, acc32)
TESSERA_SHIFTS(lups, ssrs, 16, 16, acc64) TESSERA_SHIFTS(lups, ssrs, 32, 16, acc64)
TESSERA_SHIFTS(lups, lsrs, 8, 32, acc64) TESSERA_SHIFTS(lups, lsrs, 16, 32, acc64)

#define TESSERA_BFLOAT(V, A)                                                                       \
  TESSERA_LAZY A ups(IN(V) vector) TESSERA_RETURN(A, numbersOf(vector))                            \
  TESSERA_LAZY A ups_to_##A(IN(V) vector) { return ups(vector); }                                  \
  TESSERA_LAZY V to_##V(IN(A) sums) TESSERA_RETURN(V, narrowToBfloat(numbersOf(sums)))
TESSERA_BFLOAT(v16bfloat16, v16accfloat) TESSERA_BFLOAT(v32bfloat16, v32accfloat)

TESSERA_LAZY v16int32 bfloat16_to_int(IN(v16bfloat16) a, int shift)
    TESSERA_RETURN(v16int32, flooredToInt(numbersOf(a), shift))

// clang-format on

#if __AIE_ARCH__ == 21
    /// Rounds to the nearest, with ties to even, and saturates.
    TESSERA_LAZY int float2fix(IN(float) x, int shift = 0) {
  spend<1>();
  const Lanes<decltype(x), 4> scaled{x * powerOfTwo(sixBits(shift))};
  return wholeToInt(__builtin_elementwise_roundeven(scaled))[0];
}
TESSERA_LAZY float fix2float(IN(int) x, int shift = 0) {
  spend<1>();
  return float(x) * powerOfTwo(-sixBits(shift));
}
#endif

} // namespace aie::detail::intrinsics
