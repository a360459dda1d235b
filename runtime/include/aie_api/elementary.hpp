// Functions of floating point, and conversions between it and fixed point. The device approximates
// the functions; here they are as exact as float is.
#pragma once

#include "multiply.hpp"

namespace aie {
namespace detail {

template <typename X>
concept FloatOperand = Operand<X> && (Float<ElementOf<X>> || std::is_same_v<X, double>);

/// Applies `function` to lanes of float, and gives a vector or an element of type `Result`.
template <typename Result, unsigned CyclesPerLane, typename X, typename Function>
auto onFloats(const X &x, Function function) {
  if constexpr (Vector<X>) {
    spend<divideUp(X::size(), 16) + CyclesPerLane * X::size()>();
    return vector<Result, X::size()>::ofNumbers(function(convert<float>(x.numbers())));
  } else {
    spend<4>();
    return static_cast<Result>(function(splat<Lanes<float, 2>>(static_cast<ElementOf<X>>(x)))[0]);
  }
}

template <typename X>
using FloatOf = std::conditional_t<std::is_same_v<ElementOf<X>, bfloat16>, bfloat16, float>;

} // namespace detail

// The device has these three only in its scalar unit.

template <detail::FloatOperand X>
auto inv(const X &x) {
  return detail::onFloats<detail::FloatOf<X>, 1>(x, [](auto lanes) { return 1 / lanes; });
}
template <detail::FloatOperand X>
auto sqrt(const X &x) {
  return detail::onFloats<detail::FloatOf<X>, 1>(
      x, [](auto lanes) { return __builtin_elementwise_sqrt(lanes); });
}
template <detail::FloatOperand X>
auto invsqrt(const X &x) {
  return detail::onFloats<detail::FloatOf<X>, 1>(
      x, [](auto lanes) { return 1 / __builtin_elementwise_sqrt(lanes); });
}

template <detail::Float Result = bfloat16, Vector V>
  requires(V::is_floating_point())
vector<Result, V::size()> tanh(const V &v) {
  return detail::onFloats<Result, 0>(v,
                                     [](auto lanes) { return __builtin_elementwise_tanh(lanes); });
}
template <detail::Float Result = bfloat16, Vector V>
  requires(V::is_floating_point())
vector<Result, V::size()> exp2(const V &v) {
  return detail::onFloats<Result, 0>(v,
                                     [](auto lanes) { return __builtin_elementwise_exp2(lanes); });
}

/// A product with the inverse, so it gives an accumulator.
template <detail::FloatOperand A, detail::FloatOperand B>
auto div(const A &a, const B &b) {
  if constexpr (Elem<A> && Elem<B>)
    return static_cast<detail::FloatOf<A>>(a * aie::inv(b));
  else
    return aie::mul(a, aie::inv(b));
}

/// `shift` is the number of bits after the binary point.
template <detail::Float Result = float, detail::Operand X>
  requires(!detail::FloatOperand<X>)
auto to_float(const X &x, int shift = 0) {
  return detail::onFloats<Result, 0>(
      x, [shift](auto lanes) { return lanes * detail::powerOfTwo(-shift); });
}

/// Saturates. A float rounds to the nearest, with ties to even, and a bfloat16 rounds down.
template <typename Result = int32, detail::FloatOperand X>
auto to_fixed(const X &x, int shift = 0) {
  static_assert(detail::OneOf<Result, int8, uint8, int16, uint16, int32>,
                "to_fixed does not give this type");
  if constexpr (Vector<X>) {
    detail::spendOn<64 * X::size()>();
    const auto scaled = x.numbers() * detail::powerOfTwo(shift);
    const auto whole = std::is_same_v<detail::ElementOf<X>, bfloat16>
                           ? __builtin_elementwise_floor(scaled)
                           : __builtin_elementwise_roundeven(scaled);
    return vector<Result, X::size()>::ofLanes(
        detail::saturate<Result>(detail::wholeToInt(whole), detail::kSaturate));
  } else {
    return to_fixed<Result>(detail::spread<vector<detail::FloatOf<X>, 2>>(x), shift).get(0);
  }
}

} // namespace aie
