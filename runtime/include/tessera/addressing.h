// The address unit's walks in two and three dimensions.
#pragma once

#include <stdint.h>

namespace aie::detail {

/// One dimension of a walk, which takes `steps` steps of `increment` and then starts again.
struct Counter {
  int steps;
  int increment;
  int count;

  /// The next increment, which is `onWrap` if this dimension is done.
  int advance(int onWrap) {
    const bool wraps = count >= steps;
    count = wraps ? 0 : count + 1;
    return wraps ? onWrap : increment;
  }
};

template <typename T>
T *addBytes(T *pointer, int bytes) {
  return reinterpret_cast<T *>(reinterpret_cast<intptr_t>(pointer) + bytes);
}

namespace intrinsics {

using addr_t = int;

struct dims_2d_t {
  Counter inner;
  int outerIncrement;

  int advance() { return inner.advance(outerIncrement); }
};

struct dims_3d_t {
  Counter inner;
  dims_2d_t outer;

  int advance() { return inner.advance(inner.count >= inner.steps ? outer.advance() : 0); }
};

/// The walk reaches i `step1` + j `step2`, where i counts up to `size1` and j has no end.
inline dims_2d_t dims_2d_from_steps(int size1, int step1, int step2) {
  return {{size1 - 1, step1, 0}, step2 - (size1 - 1) * step1};
}
inline dims_3d_t dims_3d_from_steps(int size1, int step1, int size2, int step2, int step3) {
  const int row = (size1 - 1) * step1;
  return {{size1 - 1, step1, 0}, {{size2 - 1, step2 - row, 0}, step3 - (size2 - 1) * step2 - row}};
}

#define TESSERA_WALKS(UNIT, BYTES)                                                                 \
  template <typename T>                                                                            \
  T *add_2d_##UNIT(T *pointer, dims_2d_t &walk) {                                                  \
    return addBytes(pointer, walk.advance() * int(BYTES));                                         \
  }                                                                                                \
  template <typename T>                                                                            \
  T *add_3d_##UNIT(T *pointer, dims_3d_t &walk) {                                                  \
    return addBytes(pointer, walk.advance() * int(BYTES));                                         \
  }                                                                                                \
  template <typename T>                                                                            \
  T *add_2d_##UNIT(T *pointer, int onWrap, int steps, addr_t &count, int increment) {              \
    dims_2d_t walk{{steps, increment, count}, onWrap};                                             \
    pointer = add_2d_##UNIT(pointer, walk);                                                        \
    count = walk.inner.count;                                                                      \
    return pointer;                                                                                \
  }                                                                                                \
  template <typename T>                                                                            \
  T *add_3d_##UNIT(T *pointer, int onWrap, int steps1, addr_t &count1, int increment1, int steps2, \
                   addr_t &count2, int increment2) {                                               \
    dims_3d_t walk{{steps1, increment1, count1}, {{steps2, increment2, count2}, onWrap}};          \
    pointer = add_3d_##UNIT(pointer, walk);                                                        \
    count1 = walk.inner.count;                                                                     \
    count2 = walk.outer.inner.count;                                                               \
    return pointer;                                                                                \
  }
TESSERA_WALKS(byte, 1)
TESSERA_WALKS(ptr, sizeof(T))
#undef TESSERA_WALKS

} // namespace intrinsics
} // namespace aie::detail
