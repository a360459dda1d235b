// The modes of the `shuffle` intrinsic. T16_4x8 transposes 4 rows of 8 elements of 16 bits. Where
// the matrix fills two registers, `_lo` and `_hi` give the halves of the result.
#pragma once

namespace aie::detail {

/// The hardware numbers its modes. These have no numbers, so one that is missing does not compile.
struct ShuffleMode {
  int bytes;
  int rows;
  int columns;
  bool high;
};

} // namespace aie::detail

#define TESSERA_MODE(NAME, BITS, ROWS, COLUMNS, HIGH)                                              \
  constexpr aie::detail::ShuffleMode NAME{BITS / 8, ROWS, COLUMNS, HIGH}, shuffle_##NAME = NAME;
#define TESSERA_ONE(BITS, ROWS, COLUMNS)                                                           \
  TESSERA_MODE(T##BITS##_##ROWS##x##COLUMNS, BITS, ROWS, COLUMNS, false)
#define TESSERA_TWO(BITS, ROWS, COLUMNS)                                                           \
  TESSERA_MODE(T##BITS##_##ROWS##x##COLUMNS##_lo, BITS, ROWS, COLUMNS, false)                      \
  TESSERA_MODE(T##BITS##_##ROWS##x##COLUMNS##_hi, BITS, ROWS, COLUMNS, true)
/// Interleaving two registers, and its inverse, have a second name each.
#define TESSERA_ZIP(BITS, PAIR_BITS, LANES)                                                        \
  TESSERA_TWO(BITS, 2, LANES)                                                                      \
  TESSERA_TWO(BITS, LANES, 2)                                                                      \
  TESSERA_MODE(INTLV_lo_##BITS##o##PAIR_BITS, BITS, 2, LANES, false)                               \
  TESSERA_MODE(INTLV_hi_##BITS##o##PAIR_BITS, BITS, 2, LANES, true)                                \
  TESSERA_MODE(DINTLV_lo_##BITS##o##PAIR_BITS, BITS, LANES, 2, false)                              \
  TESSERA_MODE(DINTLV_hi_##BITS##o##PAIR_BITS, BITS, LANES, 2, true)

// clang-format off
TESSERA_ZIP(8, 16, 64) TESSERA_ZIP(16, 32, 32) TESSERA_ZIP(32, 64, 16) TESSERA_ZIP(64, 128, 8)
TESSERA_ZIP(128, 256, 4) TESSERA_TWO(256, 2, 2) TESSERA_TWO(512, 1, 2)
TESSERA_TWO(16, 16, 4) TESSERA_TWO(16, 4, 16) TESSERA_TWO(16, 8, 8)
TESSERA_TWO(32, 8, 4) TESSERA_TWO(32, 4, 8)
TESSERA_ONE(8, 8, 8) TESSERA_ONE(8, 16, 4) TESSERA_ONE(8, 4, 16)
TESSERA_ONE(16, 8, 4) TESSERA_ONE(16, 4, 8) TESSERA_ONE(16, 16, 2) TESSERA_ONE(16, 2, 16)
TESSERA_ONE(32, 4, 4)
// clang-format on

#undef TESSERA_ZIP
#undef TESSERA_TWO
#undef TESSERA_ONE
#undef TESSERA_MODE
