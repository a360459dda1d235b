// The intrinsics that reach the rest of the array. This header is C and C++.
#pragma once

#include "abi.h"
#include "native_types.h"

// The core itself.

TESSERA_INTRINSIC int get_coreid(void) { return __tessera_core_id(); }
TESSERA_INTRINSIC void done(void) { __tessera_done(); }

// Trace events.

TESSERA_INTRINSIC void event0(void) { __tessera_event(0); }
TESSERA_INTRINSIC void event1(void) { __tessera_event(1); }

// Locks.

TESSERA_INTRINSIC void acquire_equal(unsigned lock, unsigned value) {
  __tessera_acquire((int32_t)lock, (int32_t)value);
}
/// The instruction takes the negated value, so for 0 it waits until the lock equals 0.
TESSERA_INTRINSIC void acquire_greater_equal(unsigned lock, unsigned value) {
  __tessera_acquire((int32_t)lock, (int32_t)-value);
}
TESSERA_INTRINSIC void release(unsigned lock, int value) {
  __tessera_release((int32_t)lock, value);
}

// The instruction reads only the lowest bit of `condition`. `data` keeps the device's compiler from
// moving accesses across the lock. The host's compiler moves none.
#define TESSERA_LOCK_FORMS(NAME, T)                                                                \
  TESSERA_INTRINSIC void NAME(unsigned lock, T value, int condition) {                             \
    if (condition & 1)                                                                             \
      NAME(lock, value);                                                                           \
  }                                                                                                \
  TESSERA_INTRINSIC void NAME(const void *data, unsigned lock, T value) {                          \
    (void)data;                                                                                    \
    NAME(lock, value);                                                                             \
  }                                                                                                \
  TESSERA_INTRINSIC void NAME(const void *data, unsigned lock, T value, int condition) {           \
    (void)data;                                                                                    \
    NAME(lock, value, condition);                                                                  \
  }
TESSERA_LOCK_FORMS(acquire_equal, unsigned)
TESSERA_LOCK_FORMS(acquire_greater_equal, unsigned)
TESSERA_LOCK_FORMS(release, int)
#undef TESSERA_LOCK_FORMS

// The registers of the core's own tile.

TESSERA_INTRINSIC uint32 read_tm(uint32 offset) { return __tessera_read_register(offset); }
TESSERA_INTRINSIC void write_tm(uint32 value, uint32 offset) {
  __tessera_write_register(offset, value);
}

// Streams.

TESSERA_INTRINSIC void tesseraPutWords(const void *from, unsigned bytes, int last) {
  for (unsigned at = 0; at < bytes; at += 4) {
    uint32_t word;
    __builtin_memcpy(&word, (const char *)from + at, 4);
    __tessera_put_stream(word, last && at + 4 == bytes);
  }
}
TESSERA_INTRINSIC void tesseraGetWords(void *to, unsigned bytes) {
  for (unsigned at = 0; at < bytes; at += 4) {
    const uint32_t word = (uint32_t)__tessera_get_stream();
    __builtin_memcpy((char *)to + at, &word, 4);
  }
}

#define TESSERA_STREAM(T, SUFFIX)                                                                  \
  TESSERA_INTRINSIC void put_ms(T value, int last) {                                               \
    tesseraPutWords(&value, sizeof value, last);                                                   \
  }                                                                                                \
  TESSERA_INTRINSIC void put_ms(T value) { tesseraPutWords(&value, sizeof value, 0); }             \
  TESSERA_INTRINSIC T get_ss_##SUFFIX(void) {                                                      \
    T value;                                                                                       \
    tesseraGetWords(&value, sizeof value);                                                         \
    return value;                                                                                  \
  }
#define TESSERA_VECTOR_STREAM(V, T, N) TESSERA_STREAM(V, V)
TESSERA_STREAM(int, int)
TESSERA_STREAM(unsigned, uint)
TESSERA_STREAM(float, float)
TESSERA_FOR_EACH_VECTOR(TESSERA_VECTOR_STREAM)
TESSERA_FOR_EACH_NIBBLES(TESSERA_VECTOR_STREAM)
#undef TESSERA_VECTOR_STREAM
#undef TESSERA_STREAM

TESSERA_INTRINSIC int get_ss(void) { return get_ss_int(); }
#ifdef __cplusplus
TESSERA_INTRINSIC int get_ss(bool &last) {
  const uint64_t beat = __tessera_get_stream();
  last = (beat >> 32) != 0;
  return (int)beat;
}
#endif

// Cascades. A value of 1024 bits travels as two words, low half first.

#define TESSERA_CASCADE(V)                                                                         \
  TESSERA_INTRINSIC void put_mcd(V value) {                                                        \
    for (unsigned at = 0; at < sizeof value; at += 4 * TESSERA_CASCADE_WORDS)                      \
      __tessera_put_cascade((const char *)&value + at);                                            \
  }                                                                                                \
  TESSERA_INTRINSIC V get_scd_##V(void) {                                                          \
    V value;                                                                                       \
    for (unsigned at = 0; at < sizeof value; at += 4 * TESSERA_CASCADE_WORDS)                      \
      __tessera_get_cascade((char *)&value + at);                                                  \
    return value;                                                                                  \
  }
// clang-format off
TESSERA_CASCADE(v64int8) TESSERA_CASCADE(v64uint8) TESSERA_CASCADE(v32int16)
TESSERA_CASCADE(v32uint16) TESSERA_CASCADE(v16int32) TESSERA_CASCADE(v16uint32)
TESSERA_CASCADE(v32bfloat16) TESSERA_CASCADE(v16float) TESSERA_CASCADE(v16acc32)
TESSERA_CASCADE(v8acc64) TESSERA_CASCADE(v16accfloat) TESSERA_CASCADE(v32acc32)
TESSERA_CASCADE(v16acc64) TESSERA_CASCADE(v32accfloat)
TESSERA_CASCADE(v128int4) TESSERA_CASCADE(v128uint4) TESSERA_CASCADE(v128int8)
TESSERA_CASCADE(v128uint8) TESSERA_CASCADE(v64int16) TESSERA_CASCADE(v64uint16)
TESSERA_CASCADE(v32int32) TESSERA_CASCADE(v32uint32) TESSERA_CASCADE(v64bfloat16)
// clang-format on
#undef TESSERA_CASCADE
