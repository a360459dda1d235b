// The address unit's walks in two and three dimensions.
#pragma once

#include <stdint.h>

namespace aie::detail {

/// Counts a step of one dimension, and says whether it has taken all `steps` and starts again.
inline bool wraps(int &count, unsigned steps) {
  const bool isDone = count >= int(steps);
  count = isDone ? 0 : count + 1;
  return isDone;
}

namespace intrinsics {

using addr_t = int;

/// Takes `num1` steps of `inc1`, and then one of `inc2`.
struct dims_2d_t {
  unsigned num1;
  int inc1, inc2;
  addr_t count1;

  dims_2d_t() = default;
  dims_2d_t(unsigned num1, int inc1, int inc2, addr_t count1 = 0)
      : num1(num1), inc1(inc1), inc2(inc2), count1(count1) {}

  int advance() { return wraps(count1, num1) ? inc2 : inc1; }
};

/// After `num2` steps of `inc2`, the next such step is one of `inc3`.
struct dims_3d_t {
  unsigned num1;
  int inc1;
  unsigned num2;
  int inc2, inc3;
  addr_t count1, count2;

  dims_3d_t() = default;
  dims_3d_t(unsigned num1, int inc1, unsigned num2, int inc2, int inc3, addr_t count1 = 0,
            addr_t count2 = 0)
      : num1(num1), inc1(inc1), num2(num2), inc2(inc2), inc3(inc3), count1(count1), count2(count2) {
  }

  int advance() { return !wraps(count1, num1) ? inc1 : wraps(count2, num2) ? inc3 : inc2; }
};

/// The walk reaches i `step1` + j `step2`, where i counts up to `size1` and j has no end.
inline dims_2d_t dims_2d_from_steps(int size1, int step1, int step2, addr_t count1 = 0) {
  return dims_2d_t(size1 - 1, step1, step2 - (size1 - 1) * step1, count1);
}
inline dims_3d_t dims_3d_from_steps(int size1, int step1, int size2, int step2, int step3,
                                    addr_t count1 = 0, addr_t count2 = 0) {
  const int row = (size1 - 1) * step1;
  return dims_3d_t(size1 - 1, step1, size2 - 1, step2 - row, step3 - (size2 - 1) * step2 - row,
                   count1, count2);
}

template <typename T>
T *byte_incr(T *pointer, int bytes) {
  return reinterpret_cast<T *>(reinterpret_cast<intptr_t>(pointer) + bytes);
}

#define TESSERA_WALKS(UNIT, BYTES)                                                                 \
  template <typename T>                                                                            \
  T *add_2d_##UNIT(T *pointer, dims_2d_t &walk) {                                                  \
    return byte_incr(pointer, walk.advance() * int(BYTES));                                        \
  }                                                                                                \
  template <typename T>                                                                            \
  T *add_3d_##UNIT(T *pointer, dims_3d_t &walk) {                                                  \
    return byte_incr(pointer, walk.advance() * int(BYTES));                                        \
  }                                                                                                \
  template <typename T>                                                                            \
  T *add_2d_##UNIT(T *pointer, int onWrap, int steps, addr_t &count, int increment) {              \
    return byte_incr(pointer, (wraps(count, steps) ? onWrap : increment) * int(BYTES));            \
  }                                                                                                \
  template <typename T>                                                                            \
  T *add_3d_##UNIT(T *pointer, int onWrap, int steps1, addr_t &count1, int increment1, int steps2, \
                   addr_t &count2, int increment2) {                                               \
    return wraps(count1, steps1) ? add_2d_##UNIT(pointer, onWrap, steps2, count2, increment2)      \
                                 : byte_incr(pointer, increment1 * int(BYTES));                    \
  }
TESSERA_WALKS(byte, 1)
TESSERA_WALKS(ptr, sizeof(T))
#undef TESSERA_WALKS

} // namespace intrinsics
} // namespace aie::detail
