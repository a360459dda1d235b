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

/// The device splits each float into three bfloat16, and so takes nine products.
struct FloatMode : ChannelMode<1> {};

/// Whether an intrinsic ends in flags, which clear, shift and negate its terms.
enum class Flags { None, Required, Optional };

/// An intrinsic that adds its products, or their negatives, to so many accumulators.
template <typename Sums, typename Mode, unsigned Addends, bool Negates, Flags Kind>
struct Product {
  template <typename A, typename B, typename... Rest>
    requires HostVector<NativeOf<B>>
  static Sums of(const A &a, const B &b, const Rest &...rest) {
    return finish(multiplied(factorOf(a), factorOf(b)), rest...);
  }
  template <typename A, typename B, typename... Rest>
    requires HostVector<NativeOf<B>>
  static Sums of(const A &a, int aSigned, const B &b, int bSigned, const Rest &...rest) {
    return finish(multiplied(factorOf(a, aSigned), factorOf(b, bSigned)), rest...);
  }

private:
  using Numbers = decltype(numbersOf(Sums()));
  static constexpr bool kIsFloat = __is_same(LaneOf<Numbers>, float);
  template <unsigned Count>
  static constexpr bool kIsPlain = Addends == Count && Kind != Flags::Required;
  template <unsigned Count>
  static constexpr bool kIsFlagged = Addends == Count && Kind != Flags::None;

  template <typename A, typename B>
  static Numbers multiplied(A a, B b) {
    spend<__is_same(Mode, FloatMode) ? 9 : 1>();
    return negated(Mode::template products<LaneOf<Numbers>>(a, b), Negates);
  }
  static Numbers negated(Numbers numbers, bool negates) { return negates ? -numbers : numbers; }
  static Numbers start(Sums sums, bool clears, bool shifts, bool negates) {
    const Numbers numbers = clears ? Numbers() : numbersOf(sums);
    if constexpr (sizeof(LaneOf<Numbers>) == 8)
      return negated(shifts ? numbers << 16 : numbers, negates);
    if (shifts)
      __tessera_fault("sets shift16 for sums of 32 bits, but the simulator knows it only for 64", 0,
                      0, nullptr, 0);
    return negated(numbers, negates);
  }

  // clang-format off
  static Sums finish(Numbers products) requires kIsPlain<0> { return Sums(settled(products)); }
  static Sums finish(Numbers products, Sums first) requires kIsPlain<1>
      { return Sums(settled(numbersOf(first) + products)); }
  static Sums finish(Numbers products, Sums first, Sums second) requires kIsPlain<2>
      { return Sums(settled(numbersOf(first) + numbersOf(second) + products)); }
  static Sums finish(Numbers products, int subMul) requires kIsFlagged<0>
      { return Sums(settled(negated(products, subMul))); }
  static Sums finish(Numbers products, Sums first, int zero, int subMul, int subFirst)
      requires(kIsFlagged<1> && kIsFloat)
      { return Sums(settled(start(first, zero, false, subFirst) + negated(products, subMul))); }
  static Sums finish(Numbers products, Sums first, int zero, int shift16, int subMul, int subFirst)
      requires(kIsFlagged<1> && !kIsFloat)
      { return Sums(start(first, zero, shift16, subFirst) + negated(products, subMul)); }
  static Sums finish(Numbers products, Sums first, Sums second, int zero, int subMul, int subFirst,
                     int subSecond) requires(kIsFlagged<2> && kIsFloat) {
    return Sums(settled(start(first, zero, false, subFirst) +
                        negated(numbersOf(second), subSecond) + negated(products, subMul)));
  }
  static Sums finish(Numbers products, Sums first, Sums second, int zero, int shift16, int subMul,
                     int subFirst, int subSecond) requires(kIsFlagged<2> && !kIsFloat) {
    return Sums(start(first, zero, shift16, subFirst) + negated(numbersOf(second), subSecond) +
                negated(products, subMul));
  }
  // clang-format on
};

/// Depends on an operand, so that a kernel pays only for the intrinsics that it calls.
template <typename A, typename Sums, typename Mode, unsigned Addends, bool Negates, Flags Kind>
using ProductFor = typename Deferred<Product<Sums, Mode, Addends, Negates, Kind>, sizeof(A)>::Type;

template <typename V, typename... Operands>
concept AnyFactorLike = (FactorLike<Operands, V> || ...);

namespace intrinsics {

// clang-format off
#define TESSERA_PRODUCT(NAME, LEFT, RIGHT, ...)                                                    \
  template <FactorLike<LEFT> A, typename... Rest> requires AnyFactorLike<RIGHT, Rest...>           \
  auto NAME(const A &a, const Rest &...rest) { return ProductFor<A, __VA_ARGS__>::of(a, rest...); }
#define TESSERA_SIGNS(NAME, LEFT, RIGHT, SUMS, MODE, FLAGS)                                        \
  TESSERA_PRODUCT(mul_##NAME, LEFT, RIGHT, SUMS, MODE, 0, false, FLAGS)                            \
  TESSERA_PRODUCT(negmul_##NAME, LEFT, RIGHT, SUMS, MODE, 0, true, FLAGS)                          \
  TESSERA_PRODUCT(mac_##NAME, LEFT, RIGHT, SUMS, MODE, 1, false, FLAGS)                            \
  TESSERA_PRODUCT(msc_##NAME, LEFT, RIGHT, SUMS, MODE, 1, true, FLAGS)                             \
  TESSERA_PRODUCT(addmac_##NAME, LEFT, RIGHT, SUMS, MODE, 2, false, FLAGS)                         \
  TESSERA_PRODUCT(addmsc_##NAME, LEFT, RIGHT, SUMS, MODE, 2, true, FLAGS)
#define TESSERA_PRODUCTS(NAME, LEFT, RIGHT, SUMS, MODE)                                            \
  TESSERA_SIGNS(NAME, LEFT, RIGHT, SUMS, MODE, Flags::None)                                        \
  TESSERA_SIGNS(NAME##_conf, LEFT, RIGHT, SUMS, MODE, Flags::Required)
#define TESSERA_MATRICES(M, K, N, LEFT, RIGHT, SUMS)                                               \
  TESSERA_PRODUCTS(M##x##K##_##K##x##N, LEFT, RIGHT, SUMS, decltype(MatrixMode<M, K, N>()))

TESSERA_PRODUCTS(elem_16, v16float, v16float, v16accfloat, FloatMode)
TESSERA_SIGNS(elem_16_accuracy_safe, v16float, v16float, v16accfloat, FloatMode, Flags::Optional)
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
TESSERA_LAZY v16acc64 mul_elem_16_2(IN(v16int32) a0, IN(v16int32) a1, IN(v16int32) b0,
                                    IN(v16int32) b1) {
  spend<4>();
  return v16acc64(ChannelMode<2>::products<int64_t>(join(a0, a1), join(b0, b1)));
}
#else
TESSERA_MATRICES(8, 8, 8, v64int8, v64int8, v64acc32)
TESSERA_PRODUCTS(elem_64, v64int8, v64int8, v64acc32, ChannelMode<1>)
TESSERA_PRODUCTS(elem_32, v32int16, v32int16, v32acc64, ChannelMode<1>)
TESSERA_PRODUCTS(elem_32, v32bfloat16, v32bfloat16, v32accfloat, ChannelMode<1>)
TESSERA_PRODUCTS(elem_64, v64bfloat16, v64bfloat16, v64accfloat, ChannelMode<1>)
#endif
// clang-format on
#undef TESSERA_MATRICES
#undef TESSERA_PRODUCTS
#undef TESSERA_SIGNS
#undef TESSERA_PRODUCT

} // namespace intrinsics
} // namespace aie::detail
