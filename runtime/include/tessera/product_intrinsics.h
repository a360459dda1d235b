// The intrinsics that multiply bfloat16.
#pragma once

#include "matrix_product.h"
#include "vector_intrinsics.h"

namespace aie::detail::intrinsics {

#define IN(T) typename Deferred<T, Lazy>::Type
/// The arguments after A give the products, from the numbers x and y of the operands.
// clang-format off
#define TESSERA_PRODUCTS(NAME, V, A, ...)                                                          \
  TESSERA_LAZY A mul_##NAME(IN(V) a, IN(V) b) {                                                    \
    const auto x = numbersOf(a), y = numbersOf(b);                                                 \
    return instruction<A>([&] { return __VA_ARGS__; });                                            \
  }                                                                                                \
  TESSERA_LAZY A negmul_##NAME(IN(V) a, IN(V) b) { return A(-numbersOf(mul_##NAME(a, b))); }       \
  TESSERA_LAZY A mac_##NAME(IN(V) a, IN(V) b, IN(A) sums) { return add(sums, mul_##NAME(a, b)); }  \
  TESSERA_LAZY A msc_##NAME(IN(V) a, IN(V) b, IN(A) sums) { return sub(sums, mul_##NAME(a, b)); }

#if __AIE_ARCH__ == 20
TESSERA_PRODUCTS(elem_16_2, v32bfloat16, v16accfloat, slice<16>(x * y, 0) + slice<16>(x * y, 16))
TESSERA_PRODUCTS(4x8_8x4, v32bfloat16, v16accfloat, matrixProduct<4, 8, 4>(x, y))
#else
TESSERA_PRODUCTS(elem_32, v32bfloat16, v32accfloat, x * y)
TESSERA_PRODUCTS(elem_64, v64bfloat16, v64accfloat, x * y)
#endif
// clang-format on
#undef TESSERA_PRODUCTS
#undef IN

} // namespace aie::detail::intrinsics
