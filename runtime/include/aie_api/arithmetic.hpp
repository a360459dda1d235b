// Sums, signs and bit operations. Integers wrap unless a name says otherwise.
#pragma once

#include "accum.hpp"

namespace aie {
namespace detail {

/// Applies `operation` to the numbers of two operands.
template <typename A, typename B, typename Operation>
VectorAmong<A, B> onNumbers(const A &a, const B &b, Operation operation) {
  using V = VectorAmong<A, B>;
  spendOn<8 * sizeof(typename V::Numbers)>();
  return V::ofNumbers(operation(spread<V>(a).numbers(), spread<V>(b).numbers()));
}

template <typename A, typename B, typename Operation>
VectorAmong<A, B> onBits(const A &a, const B &b, Operation operation) {
  using V = VectorAmong<A, B>;
  spendOn<V::bits()>();
  return operation(reinterpret<uint8_t>(spread<V>(a)), reinterpret<uint8_t>(spread<V>(b)));
}

/// An operand as the lanes of an accumulator.
template <Accum A, typename X>
typename A::Lanes addend(const X &operand) {
  if constexpr (Elem<X>)
    return splat<typename A::Lanes>(static_cast<ElementOf<X>>(operand));
  else
    return A(operand).lanes();
}
template <typename X, typename A>
concept Addend = Elem<X> || ((Vector<X> || Accum<X>) && X::size() == A::size());

/// The bit that holds the sign, in each lane of floating point.
template <Vector V>
V signBits() {
  return spread<V>(-0.0F);
}

template <Vector V, typename Operation>
V shifted(const V &v, unsigned shift, Operation operation) {
  static_assert(V::is_integral(), "only integers can be shifted");
  spendOn<2 * V::bits()>();
  constexpr unsigned kLongest = 63;
  return V::ofLanes(convert<Held<ElementOf<V>>>(
      operation(convert<int64_t>(v.lanes()), int64_t(shift < kLongest ? shift : kLongest))));
}

template <typename A, typename B, typename Operation>
VectorAmong<A, B> saturating(const A &a, const B &b, Operation operation) {
  using V = VectorAmong<A, B>;
  static_assert(V::is_integral(), "only integers saturate");
  using Wide = std::conditional_t<V::type_bits() == 32, int64_t, int32_t>;
  spendOn<2 * V::bits()>();
  return V::ofLanes(saturate<Held<ElementOf<V>>, V::type_bits()>(
      operation(convert<Wide>(spread<V>(a).lanes()), convert<Wide>(spread<V>(b).lanes())),
      kSaturate));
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
  return sums.lanes() + detail::addend<A>(operand);
}
template <Accum A, detail::Addend<A> X>
A sub(const A &sums, const X &operand) {
  detail::spendOnSums<A>();
  return sums.lanes() - detail::addend<A>(operand);
}

template <typename A, typename B>
  requires detail::Alike<A, B>
auto bit_and(const A &a, const B &b) {
  return detail::onBits(a, b, [](auto x, auto y) { return x & y; });
}
template <typename A, typename B>
  requires detail::Alike<A, B>
auto bit_or(const A &a, const B &b) {
  return detail::onBits(a, b, [](auto x, auto y) { return x | y; });
}
template <typename A, typename B>
  requires detail::Alike<A, B>
auto bit_xor(const A &a, const B &b) {
  return detail::onBits(a, b, [](auto x, auto y) { return x ^ y; });
}
template <Vector V>
V bit_not(const V &v) {
  return detail::onBits(v, v, [](auto x, auto) { return ~x; });
}

template <Vector V>
V neg(const V &v) {
  if constexpr (V::is_floating_point())
    return bit_xor(v, detail::signBits<V>());
  else
    return sub(V(), v);
}
template <Accum A>
A neg(const A &sums) {
  detail::spendOnSums<A>();
  return -sums.lanes();
}
template <Vector V>
V abs(const V &v) {
  if constexpr (V::is_floating_point())
    return detail::onBits(v, detail::signBits<V>(), [](auto x, auto sign) { return x & ~sign; });
  else
    return detail::onNumbers(v, V(), [](auto x, auto zero) { return x < zero ? -x : x; });
}
template <Elem X>
detail::ElementOf<X> abs(const X &x) {
  const detail::ElementOf<X> value = x;
  return value < 0 ? static_cast<detail::ElementOf<X>>(-value) : value;
}

template <Vector V>
V upshift(const V &v, unsigned shift) {
  return detail::shifted(v, shift, [](auto x, int64_t by) { return x << by; });
}
/// Copies the sign bit of a signed type, and so rounds down.
template <Vector V>
V downshift(const V &v, unsigned shift) {
  return detail::shifted(v, shift, [](auto x, int64_t by) { return x >> by; });
}
template <Vector V>
V logical_downshift(const V &v, unsigned shift) {
  constexpr int64_t kBits = (int64_t{1} << V::type_bits()) - 1;
  return detail::shifted(v, shift, [](auto x, int64_t by) { return (x & kBits) >> by; });
}

} // namespace aie
