// The intrinsics that fill a vector, or reach one of its lanes. This header is C and C++.
// An undefined vector is zero, so that runs repeat. A lane number wraps.
#pragma once

#include "native_types.h"

// Vectors of one size convert into each other, so a lane's own type would make calls ambiguous.
#ifdef __cplusplus
#define TESSERA_ANY(T) auto
#else
#define TESSERA_ANY(T) T
#endif

// clang-format off
#define TESSERA_ZEROS(V, T, N)                                                                     \
  TESSERA_INTRINSIC V undef_##V(void) { V zero = {0}; return zero; }                               \
  TESSERA_INTRINSIC V broadcast_zero_to_##V(void) { return undef_##V(); }
TESSERA_FOR_EACH_VECTOR(TESSERA_ZEROS)
TESSERA_FOR_EACH_NIBBLES(TESSERA_ZEROS)
TESSERA_FOR_EACH_ACCUMULATOR(TESSERA_ZEROS)
#undef TESSERA_ZEROS

#define TESSERA_LANES(V, T, N)                                                                     \
  TESSERA_INTRINSIC V broadcast_to_##V(T value) {                                                  \
    V all = {0};                                                                                   \
    for (int lane = 0; lane < N; ++lane) all[lane] = value;                                        \
    return all;                                                                                    \
  }                                                                                                \
  TESSERA_INTRINSIC T ext_elem(V vector, int lane) { return vector[lane & (N - 1)]; }              \
  TESSERA_INTRINSIC T extract_elem(V vector, int lane) { return ext_elem(vector, lane); }          \
  TESSERA_INTRINSIC V upd_elem(V vector, int lane, TESSERA_ANY(T) value) {                         \
    vector[lane & (N - 1)] = (T)value;                                                             \
    return vector;                                                                                 \
  }
TESSERA_FOR_EACH_VECTOR(TESSERA_LANES)
#undef TESSERA_LANES
// clang-format on
