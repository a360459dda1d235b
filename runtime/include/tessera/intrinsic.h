// What the intrinsics that compute on native vectors are made of.
#pragma once

#include "narrowing.h"

// Every kernel includes these, so a body must cost nothing to compile until it is called. That
// takes a template whose operands, written IN(type), depend on its parameter. They are not deduced,
// so that an aie::vector converts to them.
#define TESSERA_LAZY template <int Lazy = 0>
#define IN(T) typename Deferred<T, Lazy>::Type
/// The body of one instruction of the vector unit.
#define TESSERA_RETURN(V, ...)                                                                     \
  {                                                                                                \
    spendOn<8 * sizeof(V)>();                                                                      \
    return __builtin_bit_cast(V, __VA_ARGS__);                                                     \
  }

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
  else if constexpr (__is_same(LaneOf<V>, TesseraInt4Pair))
    return splitNibbles(reinterpret<int8_t>(vector));
  else if constexpr (__is_same(LaneOf<V>, TesseraUint4Pair))
    return splitNibbles(reinterpret<uint8_t>(vector));
  else
    return vector;
}

// The intrinsics live in `aie` for the cost model's sake, and are visible outside it.
namespace intrinsics {}

} // namespace aie::detail

using namespace aie::detail::intrinsics;
