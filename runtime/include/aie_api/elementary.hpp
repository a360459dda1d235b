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
    const auto lanes = splat<Lanes<float, 2>>(static_cast<ElementOf<X>>(x));
    return vector<Result, 2>::ofNumbers(function(lanes)).get(0);
  }
}

template <typename X>
using FloatOf = std::conditional_t<std::is_same_v<ElementOf<X>, bfloat16>, bfloat16, float>;

/// Saturates. `round` makes whole numbers of lanes of float.
template <typename Result, typename X, typename Round>
auto toFixed(const X &x, int shift, Round round) {
  static_assert(Element<Result> && !Float<Result>, "to_fixed gives integers of 4 to 32 bits");
  if constexpr (Accum<X>) {
    return toFixed<Result>(x.template to_vector<float>(), shift, round);
  } else if constexpr (Elem<X>) {
    return toFixed<Result>(spread<vector<FloatOf<X>, 2>>(x), shift, round).get(0);
  } else {
    spendOn<64 * X::size()>();
    const auto whole = round(x.numbers() * powerOfTwo(shift));
    using Results = vector<Result, X::size()>;
    if constexpr (std::is_same_v<Result, uint32>)
      return Results(saturate<uint32>(convert<int64_t>(limited(whole, 0, 0x1p32F)), kSaturate));
    else
      return Results::ofLanes(
          saturate<Held<Result>, type_bits_v<Result>>(wholeToInt(whole), kSaturate));
  }
}

template <typename X>
concept FloatSource = FloatOperand<X> || (Accum<X> && X::is_floating_point());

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
  requires(Vector<A> || Vector<B>)
auto div(const A &a, const B &b) {
  return aie::mul(a, aie::inv(b));
}
template <Elem A, Elem B>
  requires(detail::FloatOperand<A> || detail::FloatOperand<B>)
auto div(const A &a, const B &b) {
  const float inverse = aie::inv(static_cast<detail::FloatOf<B>>(b));
  return detail::onFloats<detail::FloatOf<A>, 0>(a, [=](auto lanes) { return lanes * inverse; });
}

// `shift` is the number of bits after the binary point.

template <detail::Float Result = float, Vector V>
  requires(V::is_integral())
vector<Result, V::size()> to_float(const V &v, int shift = 0) {
  return detail::onFloats<Result, 0>(
      v, [shift](auto lanes) { return lanes * detail::powerOfTwo(-shift); });
}
template <std::same_as<float> Result = float, Accum A>
  requires(!A::is_floating_point())
vector<float, A::size()> to_float(const A &sums, int shift = 0) {
  detail::spendOn<32 * A::size()>();
  return detail::convert<float>(sums.lanes()) * detail::powerOfTwo(-shift);
}
/// As in AMD's API, the scalar is an int, so a float loses its fraction.
template <detail::Float Result = float>
Result to_float(int x, int shift = 0) {
  return detail::onFloats<Result, 0>(
      x, [shift](auto lanes) { return lanes * detail::powerOfTwo(-shift); });
}

/// Rounds to the nearest, with ties to even.
template <typename Result = int32, detail::FloatSource X>
auto to_fixed(const X &x, int shift = 0) {
  return detail::toFixed<Result>(x, shift,
                                 [](auto lanes) { return __builtin_elementwise_roundeven(lanes); });
}
template <typename Result = int32, detail::FloatSource X>
auto to_fixed_floor(const X &x, int shift = 0) {
  return detail::toFixed<Result>(x, shift,
                                 [](auto lanes) { return __builtin_elementwise_floor(lanes); });
}

} // namespace aie
