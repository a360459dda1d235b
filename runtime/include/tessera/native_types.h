// The scalar and vector types that a kernel may use without an include.
#pragma once

#include <stddef.h>
#include <stdint.h>

typedef int8_t int8;
typedef uint8_t uint8;
typedef int16_t int16;
typedef uint16_t uint16;
typedef int32_t int32;
typedef uint32_t uint32;
typedef __bf16 bfloat16;

// An intrinsic is an instruction, so it must cost no call. C has no overloads without the
// attribute.
#define TESSERA_INTRINSIC static inline __attribute__((always_inline, overloadable, unused))

/// Calls X(vector, element, lanes) for each vector type of 128 to 1024 bits.
#define TESSERA_FOR_EACH_VECTOR(X)                                                                 \
  TESSERA_WIDTHS(X, int8, 16, 32, 64, 128)                                                         \
  TESSERA_WIDTHS(X, uint8, 16, 32, 64, 128)                                                        \
  TESSERA_WIDTHS(X, int16, 8, 16, 32, 64)                                                          \
  TESSERA_WIDTHS(X, uint16, 8, 16, 32, 64)                                                         \
  TESSERA_WIDTHS(X, int32, 4, 8, 16, 32)                                                           \
  TESSERA_WIDTHS(X, uint32, 4, 8, 16, 32)                                                          \
  TESSERA_WIDTHS(X, bfloat16, 8, 16, 32, 64)                                                       \
  TESSERA_WIDTHS(X, float, 4, 8, 16, 32)
#define TESSERA_WIDTHS(X, T, A, B, C, D)                                                           \
  X(v##A##T, T, A) X(v##B##T, T, B) X(v##C##T, T, C) X(v##D##T, T, D)

/// Calls X(part, whole) for each vector type of 64 bits and the register that holds eight of it.
#define TESSERA_FOR_EACH_DOUBLE_WORD(X)                                                            \
  X(v8int8, v64int8)                                                                               \
  X(v8uint8, v64uint8)                                                                             \
  X(v4int16, v32int16)                                                                             \
  X(v4uint16, v32uint16)                                                                           \
  X(v2int32, v16int32)                                                                             \
  X(v2uint32, v16uint32)                                                                           \
  X(v4bfloat16, v32bfloat16)                                                                       \
  X(v2float, v16float)

// The lanes of accumulators have types of their own, so that they overload, and are mangled, apart
// from vectors of the same shape. The last holds the bits of a float.
typedef _BitInt(32) TesseraAcc32;
typedef _BitInt(64) TesseraAcc64;
typedef unsigned _BitInt(32) TesseraAccFloat;

/// The same for accumulators.
#define TESSERA_FOR_EACH_ACCUMULATOR(X)                                                            \
  X(v8acc32, TesseraAcc32, 8)                                                                      \
  X(v16acc32, TesseraAcc32, 16)                                                                    \
  X(v32acc32, TesseraAcc32, 32)                                                                    \
  X(v64acc32, TesseraAcc32, 64)                                                                    \
  X(v4acc64, TesseraAcc64, 4)                                                                      \
  X(v8acc64, TesseraAcc64, 8)                                                                      \
  X(v16acc64, TesseraAcc64, 16)                                                                    \
  X(v32acc64, TesseraAcc64, 32)                                                                    \
  X(v8accfloat, TesseraAccFloat, 8)                                                                \
  X(v16accfloat, TesseraAccFloat, 16)                                                              \
  X(v32accfloat, TesseraAccFloat, 32)                                                              \
  X(v64accfloat, TesseraAccFloat, 64)

// So have the bytes that hold two elements of 4 bits, the first in their low half.
typedef _BitInt(8) TesseraInt4Pair;
typedef unsigned _BitInt(8) TesseraUint4Pair;

#define TESSERA_FOR_EACH_NIBBLES(X)                                                                \
  X(v32int4, TesseraInt4Pair, 16)                                                                  \
  X(v64int4, TesseraInt4Pair, 32)                                                                  \
  X(v128int4, TesseraInt4Pair, 64)                                                                 \
  X(v256int4, TesseraInt4Pair, 128)                                                                \
  X(v32uint4, TesseraUint4Pair, 16)                                                                \
  X(v64uint4, TesseraUint4Pair, 32)                                                                \
  X(v128uint4, TesseraUint4Pair, 64)                                                               \
  X(v256uint4, TesseraUint4Pair, 128)

#define TESSERA_DECLARE(V, T, N) typedef T V __attribute__((vector_size(N * sizeof(T))));
TESSERA_FOR_EACH_VECTOR(TESSERA_DECLARE)
TESSERA_FOR_EACH_NIBBLES(TESSERA_DECLARE)
TESSERA_FOR_EACH_ACCUMULATOR(TESSERA_DECLARE)
#undef TESSERA_DECLARE
#define TESSERA_DECLARE(PART, WHOLE)                                                               \
  typedef __typeof__(((WHOLE){0})[0]) PART __attribute__((vector_size(8)));
TESSERA_FOR_EACH_DOUBLE_WORD(TESSERA_DECLARE)
#undef TESSERA_DECLARE
