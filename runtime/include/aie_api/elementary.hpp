// Functions of floating point. Those that AIE2 approximates in software take the same steps here.
// The hardware's own approximations are not public, so the rest are as exact as float is.
#pragma once

#include "multiply.hpp"

namespace aie {
namespace detail {

template <typename X>
concept FloatOperand = Operand<X> && Float<ElementOf<X>>;

/// Applies `function` to lanes of float, and gives a vector or an element of type `Result`.
template <typename Result, unsigned CyclesPerLane, typename X, typename Function>
auto onFloats(const X &x, Function function) {
  if constexpr (RealVector<X>) {
    spend<divideUp(X::size(), 16) + CyclesPerLane * X::size()>();
    return vector<Result, X::size()>::ofNumbers(function(x.numbers()));
  } else {
    spend<4>();
    return elementNear<Result>(function(splat<Lanes<float, 4>>(static_cast<ElementOf<X>>(x)))[0]);
  }
}

/// AIE2 has no instruction for an inverse, and divides only for a single float.
template <typename X>
constexpr bool kIsApproximated =
    __AIE_ARCH__ == 20 && (RealVector<X> || std::is_same_v<ElementOf<X>, bfloat16>);

/// A sum on its way back to the multiplier, as an element of type `T`.
template <typename T, HostVector V>
V asFactor(V sums) {
  if constexpr (std::is_same_v<T, bfloat16>)
    return widenBfloat(narrowToBfloat(settled(sums)));
  else
    return settled(sums);
}

/// A guess from the bits, and two of Newton's steps, the first with tuned constants.
template <typename T, HostVector V>
V approximateInverse(V exact) {
  constexpr uint32_t kSeed = std::is_same_v<T, bfloat16> ? 0x7EB50000 : 0x7EB53567;
  constexpr float kOffset = 1.436142F, kGain = T(1.9395974F);
  const V x = flushed(exact), guess = flushed(V(kSeed - reinterpret<uint32_t>(exact)));
  const V step = asFactor<T>(asFactor<T>(kOffset - x * guess) * guess);
  const V negated = asFactor<T>(-(step * kGain));
  return settled(-(negated * asFactor<T>(2 + negated * x)));
}

/// A guess from the bits, and one tuned step.
template <typename T, HostVector V>
V approximateInverseRoot(V exact) {
  constexpr uint32_t kSeed = 0x5F1FFFF9;
  constexpr float kGain = 0.703952253F, kOffset = kGain * 2.38924456F;
  const auto halved = convert<uint32_t>(shiftDown(reinterpret<int32_t>(exact), 1));
  const V guess = asFactor<T>(V(kSeed - halved));
  const V scaled = asFactor<T>(flushed(exact) * float(T(kGain)));
  return settled(guess * asFactor<T>(kOffset - scaled * asFactor<T>(guess * guess)));
}

template <typename Result, typename T, unsigned Elems, typename Function>
vector<Result, Elems> onAie2p(const vector<T, Elems> &v, Function function) {
  static_assert(__AIE_ARCH__ != 20 || Elems == 0, "AIE2 has no aie::tanh and no aie::exp2");
  static_assert(std::is_same_v<T, float> && std::is_same_v<Result, bfloat16>,
                "aie::tanh and aie::exp2 take a vector of float and give one of bfloat16");
  return onFloats<Result, 0>(v, function);
}

} // namespace detail

template <detail::FloatOperand X, typename T = detail::ElementOf<X>>
auto inv(const X &x) {
  return detail::onFloats<T, 1>(x, [](auto lanes) {
    if constexpr (detail::kIsApproximated<X>)
      return detail::approximateInverse<T>(lanes);
    else
      return 1 / lanes;
  });
}
template <detail::FloatOperand X, typename T = detail::ElementOf<X>>
auto sqrt(const X &x) {
  return detail::onFloats<T, 1>(x, [](auto lanes) { return __builtin_elementwise_sqrt(lanes); });
}
template <detail::FloatOperand X, typename T = detail::ElementOf<X>>
auto invsqrt(const X &x) {
  return detail::onFloats<T, 1>(x, [](auto lanes) {
    if constexpr (detail::kIsApproximated<X>)
      return detail::approximateInverseRoot<T>(lanes);
    else
      return 1 / __builtin_elementwise_sqrt(lanes);
  });
}

template <typename Result = bfloat16, typename T, unsigned Elems>
vector<Result, Elems> tanh(const vector<T, Elems> &v) {
  return detail::onAie2p<Result>(v, [](auto lanes) { return __builtin_elementwise_tanh(lanes); });
}
template <typename Result = bfloat16, typename T, unsigned Elems>
vector<Result, Elems> exp2(const vector<T, Elems> &v) {
  return detail::onAie2p<Result>(v, [](auto lanes) { return __builtin_elementwise_exp2(lanes); });
}

/// A product with the inverse, so it gives an accumulator.
template <RealVector V, detail::FloatOperand X>
accum<accfloat, V::size()> div(const V &a, const X &b) {
  return aie::mul(a, aie::inv(b));
}
inline float div(float a, float b) {
  detail::spend<8>();
  return a / b;
}

} // namespace aie
