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
concept Factors = (VectorFactor<A> && (Elem<B> || (VectorFactor<B> && A::size() == B::size()))) ||
                  (Elem<A> && VectorFactor<B>);

template <Accum Sums, typename X>
typename Sums::Lanes factor(const X &operand) {
  if constexpr (VectorFactor<X>) {
    static_assert(X::is_floating_point() == Sums::is_floating_point(),
                  "integers and floating point do not mix in a product");
    return convert<typename Sums::Lane>(operand.numbers());
  } else {
    return splat<typename Sums::Lanes>(static_cast<ElementOf<X>>(operand));
  }
}

template <Accum Sums, typename A, typename B>
typename Sums::Lanes product(const A &a, const B &b) {
  constexpr unsigned kLanes = Sums::is_floating_point() ? kAccessBytes / 2 : kAccessBytes;
  spend<productCycles<ElementOf<A>, ElementOf<B>>(Sums::size(), kLanes)>();
  return factor<Sums>(a) * factor<Sums>(b);
}

template <typename Tag, typename A, typename B>
using ProductOf = accum<TagFor<Tag, ElementOf<A>, ElementOf<B>>, VectorAmong<A, B>::size()>;

} // namespace detail

template <typename Tag = accauto, typename A, typename B>
  requires detail::Factors<A, B>
detail::ProductOf<Tag, A, B> mul(const A &a, const B &b) {
  return detail::product<detail::ProductOf<Tag, A, B>>(a, b);
}
template <typename Tag = accauto, typename A, typename B>
  requires detail::Factors<A, B>
detail::ProductOf<Tag, A, B> negmul(const A &a, const B &b) {
  return -detail::product<detail::ProductOf<Tag, A, B>>(a, b);
}
template <Accum Sums, typename A, typename B>
  requires detail::Factors<A, B>
Sums mac(const Sums &sums, const A &a, const B &b) {
  return sums.lanes() + detail::product<Sums>(a, b);
}
template <Accum Sums, typename A, typename B>
  requires detail::Factors<A, B>
Sums msc(const Sums &sums, const A &a, const B &b) {
  return sums.lanes() - detail::product<Sums>(a, b);
}
template <Accum Sums, typename A, typename B>
  requires detail::Factors<A, B>
Sums mac(const detail::Minuend<Sums> &minuend, const A &a, const B &b) {
  return msc(minuend.sums, a, b);
}

template <typename Tag = accauto, detail::VectorFactor V>
auto mul_square(const V &v) {
  return mul<Tag>(v, v);
}
template <Accum Sums, detail::VectorFactor V>
Sums mac_square(const Sums &sums, const V &v) {
  return mac(sums, v, v);
}
template <Accum Sums, detail::VectorFactor V>
Sums msc_square(const Sums &sums, const V &v) {
  return msc(sums, v, v);
}

/// Adds each vector times the next weight, from weight `first`.
template <unsigned Lanes, typename = accauto, Accum Sums, Vector Weights, Vector... Data>
Sums accumulate(Sums sums, const Weights &weights, unsigned first, const Data &...data) {
  static_assert(Sums::size() == Lanes, "the accumulator has another size");
  ((sums = mac(sums, data.template extract<Lanes>(0), weights.get(first++))), ...);
  return sums;
}
template <unsigned Lanes, typename Tag = accauto, Vector Weights, Vector First, Vector... Rest>
auto accumulate(const Weights &weights, unsigned first, const First &data, const Rest &...rest) {
  using Sums =
      accum<detail::TagFor<Tag, detail::ElementOf<Weights>, detail::ElementOf<First>>, Lanes>;
  return accumulate<Lanes>(Sums(), weights, first, data, rest...);
}

} // namespace aie
