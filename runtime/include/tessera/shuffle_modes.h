// The modes of the `shuffle` intrinsic. T16_4x8 transposes 4 rows of 8 elements of 16 bits. Where
// the matrix fills two registers, `_lo` and `_hi` give the halves of the result. A matrix smaller
// than a register repeats across it. A `_flip` mode reverses each row.
#pragma once

#include "lanes.h"

/// Kernels compute with the modes' numbers, so the order is the hardware's. AIE2 has the first 48.
// clang-format off
#define TESSERA_FOR_EACH_SHUFFLE(ONE, TWO, FLIP)                                                   \
  TWO(8, 64, 2) TWO(16, 32, 2) TWO(32, 16, 2) TWO(64, 8, 2) TWO(128, 4, 2) TWO(256, 2, 2)          \
  TWO(128, 2, 4) TWO(64, 2, 8) TWO(32, 2, 16) TWO(16, 2, 32) TWO(8, 2, 64) TWO(512, 1, 2)          \
  TWO(16, 16, 4) TWO(16, 4, 16) ONE(16, 8, 4) ONE(16, 4, 8) TWO(32, 8, 4) TWO(32, 4, 8)            \
  ONE(32, 4, 4) ONE(8, 8, 8) ONE(8, 16, 4) ONE(8, 4, 16) FLIP(16, 2) ONE(16, 4, 4) ONE(16, 4, 2)   \
  ONE(16, 2, 4) ONE(16, 8, 2) ONE(16, 2, 8) ONE(16, 16, 2) ONE(16, 2, 16) ONE(8, 8, 4)             \
  ONE(8, 4, 8) ONE(32, 8, 2) ONE(32, 2, 8) ONE(64, 4, 2) ONE(64, 2, 4) TWO(16, 8, 8) FLIP(32, 16)  \
  FLIP(8, 4)

#define TESSERA_MODE(NAME) NAME, shuffle_##NAME = NAME,
#define TESSERA_ONE(BITS, ROWS, COLUMNS) TESSERA_MODE(T##BITS##_##ROWS##x##COLUMNS)
#define TESSERA_TWO(BITS, ROWS, COLUMNS)                                                           \
  TESSERA_MODE(T##BITS##_##ROWS##x##COLUMNS##_lo) TESSERA_MODE(T##BITS##_##ROWS##x##COLUMNS##_hi)
#define TESSERA_FLIP(BITS, COLUMNS) TESSERA_MODE(T##BITS##_1x##COLUMNS##_flip)
/// Interleaving two registers, and its inverse, have a second name each.
#define TESSERA_ALIAS(NAME, MODE) NAME = MODE, shuffle_##NAME = MODE,
#define TESSERA_ZIP(BITS, PAIR_BITS, LANES)                                                        \
  TESSERA_ALIAS(INTLV_lo_##BITS##o##PAIR_BITS, T##BITS##_2x##LANES##_lo)                           \
  TESSERA_ALIAS(INTLV_hi_##BITS##o##PAIR_BITS, T##BITS##_2x##LANES##_hi)                           \
  TESSERA_ALIAS(DINTLV_lo_##BITS##o##PAIR_BITS, T##BITS##_##LANES##x2_lo)                          \
  TESSERA_ALIAS(DINTLV_hi_##BITS##o##PAIR_BITS, T##BITS##_##LANES##x2_hi)
enum eShuffleMode : unsigned {
  TESSERA_FOR_EACH_SHUFFLE(TESSERA_ONE, TESSERA_TWO, TESSERA_FLIP)
  TESSERA_ZIP(8, 16, 64) TESSERA_ZIP(16, 32, 32) TESSERA_ZIP(32, 64, 16) TESSERA_ZIP(64, 128, 8)
  TESSERA_ZIP(128, 256, 4) TESSERA_ZIP(256, 512, 2)
  TESSERA_ALIAS(INTLV_lo_512o1024, T512_1x2_lo) TESSERA_ALIAS(INTLV_hi_512o1024, T512_1x2_hi)
  TESSERA_ALIAS(DINTLV_lo_512o1024, T512_1x2_lo) TESSERA_ALIAS(DINTLV_hi_512o1024, T512_1x2_hi)
};
// clang-format on
#undef TESSERA_ZIP
#undef TESSERA_ALIAS
#undef TESSERA_FLIP
#undef TESSERA_TWO
#undef TESSERA_ONE
#undef TESSERA_MODE

namespace aie::detail {

struct ShuffleShape {
  int bytes;
  int rows;
  int columns;
  bool high;
  bool flips;
};

#define TESSERA_ONE(BITS, ROWS, COLUMNS) {BITS / 8, ROWS, COLUMNS, false, false},
#define TESSERA_TWO(BITS, ROWS, COLUMNS)                                                           \
  TESSERA_ONE(BITS, ROWS, COLUMNS){BITS / 8, ROWS, COLUMNS, true, false},
#define TESSERA_FLIP(BITS, COLUMNS) {BITS / 8, 1, COLUMNS, false, true},
constexpr ShuffleShape kShuffleShapes[] = {
    TESSERA_FOR_EACH_SHUFFLE(TESSERA_ONE, TESSERA_TWO, TESSERA_FLIP)};
#undef TESSERA_FLIP
#undef TESSERA_TWO
#undef TESSERA_ONE

template <HostVector V>
V shuffled(V low, V high, unsigned mode) {
  constexpr unsigned kLast = sizeof kShuffleShapes / sizeof *kShuffleShapes - 1;
  if (mode > kLast)
    __tessera_fault("shuffles in mode {0}, but the modes are 0 to {1}", mode, kLast, nullptr, 0);
  spend<1>();
  const ShuffleShape shape = kShuffleShapes[mode];
  const auto bytes = join(reinterpret<uint8_t>(low), reinterpret<uint8_t>(high));
  const auto at = laneNumbers<2 * sizeof(V)>();
  // Every size is a power of two, and a mode that only the run knows should cost no division.
  const auto over = [](auto lanes, int size) { return lanes >> __builtin_ctz(size); };
  const auto element = over(at, shape.bytes);
  const auto inner = element & (shape.rows * shape.columns - 1);
  const auto moved = shape.flips
                         ? shape.columns - 1 - inner
                         : (inner & (shape.rows - 1)) * shape.columns + over(inner, shape.rows);
  const auto source = (element - inner + moved) * shape.bytes + (at & (shape.bytes - 1));
  return V(slice<sizeof(V)>(gather(bytes, source), shape.high ? sizeof(V) : 0));
}

} // namespace aie::detail
