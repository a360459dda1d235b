// The intrinsics that multiply. Each name has one mode for each pair of operand types.
#pragma once

#include "intrinsic.h"
#include "matrix_product.h"

namespace aie::detail {

/// Operands are deduced, since native vectors of one size convert into each other and would reach
/// the wrong mode.
template <typename X>
auto nativeOf(const X &operand) {
  if constexpr (HostVector<X>)
    return operand;
  else if constexpr (requires { operand.to_native(); })
    return operand.to_native();
}
template <typename X>
using NativeOf = decltype(nativeOf(*static_cast<const X *>(nullptr)));

/// The width of an integer element, or 0 for any other.
template <HostVector V, typename Lane = LaneOf<V>>
constexpr unsigned kIntegerBits =
    OneOf<Lane, TesseraInt4Pair, TesseraUint4Pair>           ? 4
    : OneOf<Lane, int8, uint8, int16, uint16, int32, uint32> ? 8 * sizeof(Lane)
                                                             : 0;

/// `X` stands for a `V`, or for the same with the other sign.
template <typename X, typename V>
concept FactorLike =
    __is_same(NativeOf<X>, V) || (sizeof(NativeOf<X>) == sizeof(V) && kIntegerBits<V> != 0 &&
                                  kIntegerBits<NativeOf<X>> == kIntegerBits<V>);

template <typename X>
auto factorOf(const X &operand) {
  return flushed(numbersOf(nativeOf(operand)));
}
/// The sign is chosen at run time, in lanes that are wide enough for either. Floats have theirs.
template <typename X>
auto factorOf(const X &operand, bool isSigned) {
  const auto numbers = factorOf(operand);
  constexpr unsigned kBits = kIntegerBits<NativeOf<X>>;
  if constexpr (kBits == 0)
    return numbers;
  else
    return widenAs<__type_pack_element<kBits / 16, int16_t, int32_t, int64_t>, kBits>(numbers,
                                                                                      isSigned);
}

/// A matrix that is smaller than its register lies in the first lanes.
template <unsigned M, unsigned K, unsigned N>
struct MatrixMode {
  template <typename Sum, typename A, typename B>
  static auto products(A a, B b) {
    return productAs<Sum, M, K, N>(slice<M * K>(a, 0), slice<K * N>(b, 0));
  }
};
/// Lane by lane. With two terms, the upper half of the products is added to the lower.
template <unsigned Terms>
struct ChannelMode {
  template <typename Sum, typename A, typename B>
  static auto products(A a, B b) {
    const auto all = convert<Sum>(a) * convert<Sum>(b);
    constexpr unsigned kChannels = kCount<A> / Terms;
    if constexpr (Terms == 2)
      return slice<kChannels>(all, 0) + slice<kChannels>(all, kChannels);
    else
      return all;
  }
};

template <typename Sums, typename Mode, typename A, typename B>
auto multiplied(A a, B b) {
  spend<1>();
  return Mode::template products<LaneOf<decltype(numbersOf(Sums()))>>(a, b);
}

namespace intrinsics {

// clang-format off
/// `START` is what the products are added to or taken from, and may name one more parameter.
#define TESSERA_PRODUCT(NAME, LEFT, RIGHT, SUMS, MODE, START, ...)                                 \
  template <FactorLike<LEFT> A, FactorLike<RIGHT> B, int Lazy = 0>                                 \
  SUMS NAME(const A &a, const B &b __VA_OPT__(,) __VA_ARGS__)                                      \
      { return SUMS(settled(START multiplied<SUMS, MODE>(factorOf(a), factorOf(b)))); }            \
  template <FactorLike<LEFT> A, FactorLike<RIGHT> B, int Lazy = 0>                                 \
  SUMS NAME(const A &a, int aSigned, const B &b, int bSigned __VA_OPT__(,) __VA_ARGS__)            \
      { return SUMS(settled(START multiplied<SUMS, MODE>(factorOf(a, aSigned),                     \
                                                         factorOf(b, bSigned)))); }
#define TESSERA_PRODUCTS(NAME, LEFT, RIGHT, SUMS, MODE)                                            \
  TESSERA_PRODUCT(mul_##NAME, LEFT, RIGHT, SUMS, MODE, +)                                          \
  TESSERA_PRODUCT(negmul_##NAME, LEFT, RIGHT, SUMS, MODE, -)                                       \
  TESSERA_PRODUCT(mac_##NAME, LEFT, RIGHT, SUMS, MODE, numbersOf(sums) +, IN(SUMS) sums)           \
  TESSERA_PRODUCT(msc_##NAME, LEFT, RIGHT, SUMS, MODE, numbersOf(sums) -, IN(SUMS) sums)
#define TESSERA_MATRICES(M, K, N, LEFT, RIGHT, SUMS)                                               \
  TESSERA_PRODUCTS(M##x##K##_##K##x##N, LEFT, RIGHT, SUMS, decltype(MatrixMode<M, K, N>()))

#if __AIE_ARCH__ == 20
TESSERA_MATRICES(4, 16, 8, v64int8, v128int4, v32acc32)
TESSERA_MATRICES(4, 8, 8, v64int8, v64int8, v32acc32)
TESSERA_MATRICES(4, 4, 8, v32int16, v64int8, v32acc32)
TESSERA_MATRICES(2, 8, 8, v32int16, v64int8, v16acc64)
TESSERA_MATRICES(4, 8, 4, v32int16, v64int8, v16acc64)
TESSERA_MATRICES(4, 2, 8, v32int16, v32int16, v32acc32)
TESSERA_MATRICES(2, 4, 8, v32int16, v32int16, v16acc64)
TESSERA_MATRICES(4, 4, 4, v32int16, v32int16, v16acc64)
TESSERA_MATRICES(4, 2, 4, v16int32, v32int16, v16acc64)
TESSERA_MATRICES(4, 8, 4, v32bfloat16, v32bfloat16, v16accfloat)
TESSERA_PRODUCTS(elem_32_2, v64int8, v64int8, v32acc32, ChannelMode<2>)
TESSERA_PRODUCTS(elem_32, v32int16, v32int16, v32acc32, ChannelMode<1>)
TESSERA_PRODUCTS(elem_16_2, v32int16, v32int16, v16acc64, ChannelMode<2>)
TESSERA_PRODUCTS(elem_16_2, v32bfloat16, v32bfloat16, v16accfloat, ChannelMode<2>)
#else
TESSERA_MATRICES(8, 8, 8, v64int8, v64int8, v64acc32)
TESSERA_PRODUCTS(elem_32, v32bfloat16, v32bfloat16, v32accfloat, ChannelMode<1>)
TESSERA_PRODUCTS(elem_64, v64bfloat16, v64bfloat16, v64accfloat, ChannelMode<1>)
#endif
// clang-format on
#undef TESSERA_MATRICES
#undef TESSERA_PRODUCTS
#undef TESSERA_PRODUCT

} // namespace intrinsics
} // namespace aie::detail
