// Sums, signs and bit operations. Integers wrap, but for those that the device computes in a wider
// type and then narrows by the saturation mode.
#pragma once

#include "accum.hpp"

namespace aie {
namespace detail {

/// The vector of these results. The device computes with 4-bit elements as bytes, and packs them.
template <RealVector V>
V ofResults(typename V::Numbers results) {
  if constexpr (FourBit<ElementOf<V>>)
    return V::ofLanes(saturate<Held<ElementOf<V>>, 4>(convert<int32_t>(results), saturation()));
  else
    return V::ofNumbers(settled(results));
}

/// Applies `operation` to the numbers of two operands.
template <typename A, typename B, typename Operation>
auto onNumbers(const A &a, const B &b, Operation operation) {
  using V = VectorAmong<A, B>;
  spendOn<8 * sizeof(typename V::Numbers)>();
  return ofResults<V>(operation(spread<V>(a).numbers(), spread<V>(b).numbers()));
}

template <typename A, typename B, typename Operation>
auto onBits(const A &a, const B &b, Operation operation) {
  using V = VectorAmong<A, B>;
  spendOn<V::bits()>();
  return V(operation(reinterpret<uint8_t>(spread<V>(a)), reinterpret<uint8_t>(spread<V>(b))));
}

template <typename A, typename B, typename Operation>
auto onIntegerBits(const A &a, const B &b, Operation operation) {
  static_assert(RealVector<B>, "a bit operation takes its scalar first");
  static_assert(!Float<ElementOf<B>>, "bit operations take integers; use cast_to first");
  return onBits(a, b, operation);
}

/// An operand as the lanes of an accumulator.
template <Accum A, typename X>
typename A::Lanes addend(const X &operand) {
  if constexpr (RealElem<X>) {
    static_assert(Float<ElementOf<X>> == A::is_floating_point(),
                  "integers and floating point do not mix in a sum");
    return splat<typename A::Lanes>(static_cast<ElementOf<X>>(operand));
  } else {
    return A(operand).lanes();
  }
}
template <typename X, typename A>
concept Addend = RealElem<X> || ((RealVector<X> || Accum<X>) && X::size() == A::size());

/// The bit that holds the sign, in each lane of floating point.
template <RealVector V>
V signBits() {
  return spread<V>(ElementOf<V>(-0.0F));
}

/// The device takes the elements into an accumulator and out again, and shifts on one of the ways.
template <RealVector V>
V shifted(const V &v, unsigned up, unsigned down) {
  static_assert(V::is_integral(), "only integers can be shifted");
  using Wide = typename DefaultTag<ElementOf<V>, ElementOf<V>>::Sum;
  constexpr unsigned kWidest = 8 * sizeof(Wide) - 1;
  spendOn<2 * V::bits()>();
  checkShift(down, 0);
  return V::ofLanes(saturate<Held<ElementOf<V>>, V::type_bits()>(
      shiftUp<Wide>(v.lanes(), up) >> Wide(down < kWidest ? down : kWidest), saturation()));
}

template <typename A, typename B, typename Operation>
auto saturating(const A &a, const B &b, Operation operation) {
  using V = VectorAmong<A, B>;
  static_assert(V::is_integral(), "only integers saturate");
  using Wide = std::conditional_t<V::type_bits() == 32, int64_t, int32_t>;
  spendOn<2 * V::bits()>();
  return V::ofLanes(saturate<Held<ElementOf<V>>, V::type_bits()>(
      operation(convert<Wide>(spread<V>(a).lanes()), convert<Wide>(spread<V>(b).lanes())),
      saturation()));
}

constexpr auto kPlus = [](auto a, auto b) { return a + b; };
constexpr auto kMinus = [](auto a, auto b) { return a - b; };

} // namespace detail

template <typename A, typename B>
  requires detail::Alike<A, B>
auto add(const A &a, const B &b) {
  return detail::onNumbers(a, b, detail::kPlus);
}
template <typename A, typename B>
  requires detail::Alike<A, B>
auto sub(const A &a, const B &b) {
  return detail::onNumbers(a, b, detail::kMinus);
}
template <typename A, typename B>
  requires detail::Alike<A, B>
auto saturating_add(const A &a, const B &b) {
  return detail::saturating(a, b, detail::kPlus);
}
template <typename A, typename B>
  requires detail::Alike<A, B>
auto saturating_sub(const A &a, const B &b) {
  return detail::saturating(a, b, detail::kMinus);
}

template <Accum A, detail::Addend<A> X>
A add(const A &sums, const X &operand) {
  detail::spendOnSums<A>();
  return detail::settled(sums.lanes() + detail::addend<A>(operand));
}
template <Accum A, detail::Addend<A> X>
A sub(const A &sums, const X &operand) {
  detail::spendOnSums<A>();
  return detail::settled(sums.lanes() - detail::addend<A>(operand));
}

template <typename A, typename B>
  requires detail::Alike<A, B>
auto bit_and(const A &a, const B &b) {
  return detail::onIntegerBits(a, b, [](auto x, auto y) { return x & y; });
}
template <typename A, typename B>
  requires detail::Alike<A, B>
auto bit_or(const A &a, const B &b) {
  return detail::onIntegerBits(a, b, [](auto x, auto y) { return x | y; });
}
template <typename A, typename B>
  requires detail::Alike<A, B>
auto bit_xor(const A &a, const B &b) {
  return detail::onIntegerBits(a, b, [](auto x, auto y) { return x ^ y; });
}
template <RealVector V>
V bit_not(const V &v) {
  return detail::onIntegerBits(v, v, [](auto x, auto) { return ~x; });
}

/// Returns an unsigned vector as it is.
template <RealVector V>
V neg(const V &v) {
  if constexpr (V::is_floating_point())
    return detail::onBits(v, detail::signBits<V>(), [](auto x, auto sign) { return x ^ sign; });
  else if constexpr (V::is_signed())
    return sub(V(), v);
  else
    return v;
}
template <Accum A>
A neg(const A &sums) {
  detail::spendOnSums<A>();
  return detail::settled(-sums.lanes());
}
template <RealVector V>
V abs(const V &v) {
  if constexpr (V::is_floating_point())
    return detail::onBits(v, detail::signBits<V>(), [](auto x, auto sign) { return x & ~sign; });
  else
    return detail::spendOn<V::bits()>(), V::ofLanes(v.lanes() < 0 ? -v.lanes() : v.lanes());
}
template <RealElem X>
detail::ElementOf<X> abs(const X &x) {
  const detail::ElementOf<X> value = x;
  if constexpr (detail::Float<detail::ElementOf<X>>)
    return __builtin_elementwise_abs(value);
  else
    return value < 0 ? static_cast<detail::ElementOf<X>>(-value) : value;
}

template <RealVector V>
V upshift(const V &v, unsigned shift) {
  return detail::shifted(v, shift, 0);
}
/// Copies the sign bit of a signed type, and so rounds down.
template <RealVector V>
V downshift(const V &v, unsigned shift) {
  return detail::shifted(v, 0, shift);
}
template <RealVector V>
V logical_downshift(const V &v, unsigned shift) {
  static_assert(V::is_integral(), "only integers can be shifted");
  return downshift(v.template cast_to<detail::Integer<V::type_bits(), false>>(), shift)
      .template cast_to<detail::ElementOf<V>>();
}

} // namespace aie
