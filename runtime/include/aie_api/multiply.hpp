// Lane-by-lane products, which go to accumulators.
#pragma once

#include "modifiers.hpp"

namespace aie {
namespace detail {

/// Cycles for so many products of these types, where one cycle makes `mostPerCycle` at best.
template <typename A, typename B>
constexpr unsigned productCycles(unsigned products, unsigned mostPerCycle) {
  // AIE2 makes 256 products of two bytes in a cycle, and AIE2P twice as many. A float is split into
  // three bfloat16.
  constexpr unsigned kIntegers = 512 * kAccessBytes / (type_bits_v<A> * type_bits_v<B>);
  constexpr unsigned kBfloats = __AIE_ARCH__ == 20 ? 128 : 32;
  constexpr unsigned kPerCycle = Float<A> || Float<B> ? kBfloats : kIntegers;
  constexpr unsigned kPasses =
      (std::is_same_v<A, float> ? 3 : 1) * (std::is_same_v<B, float> ? 3 : 1);
  return kPasses * divideUp(products, kPerCycle < mostPerCycle ? kPerCycle : mostPerCycle);
}

/// Two vectors of one size, or a vector and an element. Their types may differ.
template <typename A, typename B>
concept Factors =
    (VectorFactor<A> && (ScalarFactor<B> || (VectorFactor<B> && A::size() == B::size()))) ||
    (ScalarFactor<A> && VectorFactor<B>);

template <Accum Sums, typename X>
typename Sums::Lanes factor(const X &operand) {
  static_assert(Float<ElementOf<X>> == Sums::is_floating_point(),
                "accfloat sums floating point, and the other accumulators sum integers");
  if constexpr (VectorFactor<X>)
    return flushed(convert<typename Sums::Lane>(operand.numbers()));
  else if constexpr (RealElem<X>)
    return flushed(splat<typename Sums::Lanes>(static_cast<ElementOf<X>>(operand)));
  else
    return operand.negates ? -factor<Sums>(operand.value) : factor<Sums>(operand.value);
}

template <Accum Sums, typename A, typename B>
typename Sums::Lanes product(const A &a, const B &b) {
  static_assert(Multipliable<ElementOf<A>, ElementOf<B>>,
                "factors are floats of one type, or integers at most a step apart in width; cast "
                "a scalar, as in bfloat16(0.5F) or int8(3)");
  constexpr unsigned kLanes = Sums::is_floating_point() ? kAccessBytes / 2 : kAccessBytes;
  spend<productCycles<ElementOf<A>, ElementOf<B>>(Sums::size(), kLanes)>();
  return factor<Sums>(a) * factor<Sums>(b);
}

template <typename Tag, typename A, typename B>
using ProductOf = accum<TagFor<Tag, ElementOf<A>, ElementOf<B>>,
                        std::conditional_t<VectorFactor<A>, A, B>::size()>;

} // namespace detail

template <typename Tag = accauto, typename A, typename B>
  requires detail::Factors<A, B>
detail::ProductOf<Tag, A, B> mul(const A &a, const B &b) {
  return detail::settled(detail::product<detail::ProductOf<Tag, A, B>>(a, b));
}
template <typename Tag = accauto, typename A, typename B>
  requires detail::Factors<A, B>
detail::ProductOf<Tag, A, B> negmul(const A &a, const B &b) {
  return detail::settled(-detail::product<detail::ProductOf<Tag, A, B>>(a, b));
}
template <Accum Sums, typename A, typename B>
  requires detail::Factors<A, B>
Sums mac(const Sums &sums, const A &a, const B &b) {
  return detail::settled(sums.lanes() + detail::product<Sums>(a, b));
}
template <Accum Sums, typename A, typename B>
  requires detail::Factors<A, B>
Sums msc(const Sums &sums, const A &a, const B &b) {
  return detail::settled(sums.lanes() - detail::product<Sums>(a, b));
}
template <Accum Sums, bool Subtracts, typename A, typename B>
  requires detail::Factors<A, B>
Sums mac(const detail::Directed<Sums, Subtracts> &start, const A &a, const B &b) {
  if constexpr (Subtracts)
    return msc(start.sums, a, b);
  else
    return mac(start.sums, a, b);
}
template <Accum Sums, bool Subtracts, typename A, typename B>
  requires detail::Factors<A, B>
Sums msc(const detail::Directed<Sums, Subtracts> &start, const A &a, const B &b) {
  return mac(start, a, b);
}

template <typename Tag = accauto, RealVector V>
detail::ProductOf<Tag, V, V> mul_square(const V &v) {
  return mul<Tag>(v, v);
}
template <typename Start, RealVector V>
auto mac_square(const Start &start, const V &v) -> decltype(mac(start, v, v)) {
  return mac(start, v, v);
}
template <typename Start, RealVector V>
auto msc_square(const Start &start, const V &v) -> decltype(msc(start, v, v)) {
  return msc(start, v, v);
}

/// Adds each vector times the next weight, from weight `first`.
template <unsigned Lanes, typename = accauto, Accum Sums, RealVector Weights, RealVector... Data>
Sums accumulate(Sums sums, const Weights &weights, unsigned first, const Data &...data) {
  static_assert(Sums::size() == Lanes, "the accumulator has another size");
  ((sums = mac(sums, data.template extract<Lanes>(0), weights.get(first++))), ...);
  return sums;
}
template <unsigned Lanes, Accum Sums, RealVector Weights, RealVector... Data>
Sums accumulate(const detail::Directed<Sums, false> &start, const Weights &weights, unsigned first,
                const Data &...data) {
  return accumulate<Lanes>(start.sums, weights, first, data...);
}
template <unsigned Lanes, typename Tag = accauto, RealVector Weights, RealVector First,
          RealVector... Rest>
auto accumulate(const Weights &weights, unsigned first, const First &data, const Rest &...rest)
    -> accum<detail::TagFor<Tag, detail::ElementOf<Weights>, detail::ElementOf<First>>, Lanes> {
  using Sums = decltype(accumulate<Lanes, Tag>(weights, first, data));
  return accumulate<Lanes>(Sums(), weights, first, data, rest...);
}
template <unsigned Lanes, typename Start, RealVector Weights, RealVector Data, size_t Count>
auto accumulate(const Start &start, const Weights &weights, unsigned first,
                const std::array<Data, Count> &data) {
  return std::apply(
      [&](const auto &...each) { return accumulate<Lanes>(start, weights, first, each...); }, data);
}
template <unsigned Lanes, typename Tag = accauto, RealVector Weights, RealVector Data, size_t Count>
auto accumulate(const Weights &weights, unsigned first, const std::array<Data, Count> &data) {
  return std::apply(
      [&](const auto &...each) { return accumulate<Lanes, Tag>(weights, first, each...); }, data);
}

} // namespace aie
