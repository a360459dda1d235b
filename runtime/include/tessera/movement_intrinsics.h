// The intrinsics that move lanes within and between registers.
#pragma once

#include "intrinsic.h"
#include "lane_access.h"
#include "shuffle_modes.h"

namespace aie::detail {

/// The 64 bytes from byte `count` of the two operands.
template <HostVector V>
V shiftBytes(V low, V high, unsigned count) {
  if (count > 64)
    __tessera_fault("shifts two registers by {0} bytes, but the simulator knows only 0 to 64",
                    count, 0, nullptr, 0);
  spend<1>();
  return V(slice<64>(join(reinterpret<uint8_t>(low), reinterpret<uint8_t>(high)), count));
}

/// Part number `index` in every part of the register.
template <unsigned PartBytes, HostVector V>
V repeatPart(V whole, unsigned index) {
  spend<1>();
  return V(pick<sizeof(V), [](unsigned i) { return i % PartBytes; }>(
      partOf<Lanes<uint8_t, PartBytes>>(whole, index)));
}

} // namespace aie::detail

namespace aie::detail::intrinsics {

// clang-format off
#define TESSERA_BYTE_MOVES(V)                                                                      \
  TESSERA_LAZY V shift_bytes(IN(V) a, IN(V) b, unsigned bytes) { return shiftBytes(a, b, bytes); } \
  TESSERA_LAZY V shuffle(IN(V) a, IN(V) b, unsigned mode) { return shuffled(a, b, mode); }         \
  TESSERA_LAZY V shuffle(IN(V) a, unsigned mode) { return shuffled(a, V(), mode); }
TESSERA_BYTE_MOVES(v128int4) TESSERA_BYTE_MOVES(v128uint4)

#define TESSERA_LANE_MOVES(V)                                                                      \
  TESSERA_BYTE_MOVES(V)                                                                            \
  TESSERA_LAZY V shift(IN(V) a, IN(V) b, unsigned lanes)                                           \
      { return shiftBytes(a, b, lanes * sizeof a[0]); }
TESSERA_LANE_MOVES(v16acc32) TESSERA_LANE_MOVES(v8acc64) TESSERA_LANE_MOVES(v16accfloat)

#define TESSERA_BROADCASTS(V, T, NAME)                                                             \
  TESSERA_LAZY V broadcast_##NAME(IN(T) value) TESSERA_RETURN(V, broadcast_to_##V(value))          \
  TESSERA_LAZY V broadcast_zero_##NAME() { return V(); }                                           \
  TESSERA_LAZY V broadcast_one_##NAME() { return broadcast_##NAME<Lazy>(1); }
#define TESSERA_REGISTER(V, T)                                                                     \
  TESSERA_LANE_MOVES(V) TESSERA_BROADCASTS(V, T, T)                                                \
  TESSERA_LAZY V broadcast_one_to_##V() { return broadcast_##T<Lazy>(1); }                         \
  TESSERA_LAZY V broadcast_elem(IN(V) a, int lane) { return repeatPart<sizeof(T)>(a, lane); }
/// An integer type has a short name too.
#define TESSERA_INTEGERS(V, T, SHORT) TESSERA_REGISTER(V, T) TESSERA_BROADCASTS(V, T, SHORT)
TESSERA_INTEGERS(v64int8, int8, s8) TESSERA_INTEGERS(v64uint8, uint8, u8)
TESSERA_INTEGERS(v32int16, int16, s16) TESSERA_INTEGERS(v32uint16, uint16, u16)
TESSERA_INTEGERS(v16int32, int32, s32) TESSERA_INTEGERS(v16uint32, uint32, u32)
TESSERA_REGISTER(v32bfloat16, bfloat16) TESSERA_REGISTER(v16float, float)
TESSERA_LAZY v16int32 broadcast_elem_128(IN(v16int32) a, int part)
    { return repeatPart<16>(a, part); }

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
#define TESSERA_QUARTER(QUARTER, WHOLE)                                                            \
  TESSERA_PART(QUARTER, WHOLE)                                                                     \
  TESSERA_LAZY WHOLE concat(IN(QUARTER) a, IN(QUARTER) b, IN(QUARTER) c, IN(QUARTER) d)            \
      { return WHOLE(join(join(a, b), join(c, d))); }
#define TESSERA_PARTS(T, A, B, C, D)                                                               \
  TESSERA_QUARTER(v##A##T, v##C##T) TESSERA_QUARTER(v##B##T, v##D##T)                              \
  TESSERA_HALF(v##A##T, v##B##T) TESSERA_HALF(v##B##T, v##C##T) TESSERA_HALF(v##C##T, v##D##T)
TESSERA_PARTS(int4, 32, 64, 128, 256) TESSERA_PARTS(uint4, 32, 64, 128, 256)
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
// clang-format on

} // namespace aie::detail::intrinsics

// The global functions of the same names would hide these from a call that starts with `::`.
#define TESSERA_UNHIDE(PART, WHOLE) using aie::detail::intrinsics::broadcast_to_##WHOLE;
TESSERA_FOR_EACH_DOUBLE_WORD(TESSERA_UNHIDE)
#undef TESSERA_UNHIDE
