// The op_ functions, which change an operand on its way into a product.
#pragma once

#include "arithmetic.hpp"
#include "compare.hpp"

namespace aie {
namespace detail {

enum class Change { Sign, Negation, Other };

/// A factor in lanes that are wide enough for either sign, and for its negative.
template <typename T, unsigned Elems, Change Kind>
struct Modified {
  using value_type = T;
  using Lane = std::conditional_t<Float<T>, float, Integer<16 * sizeof(T), true>>;
  static constexpr Change kChange = Kind;

  static constexpr unsigned size() { return Elems; }
  static constexpr bool is_floating_point() { return Float<T>; }
  Lanes<Lane, Elems> numbers() const { return lanes; }

  Lanes<Lane, Elems> lanes;
  /// What a product gets whose instruction cannot make the change itself.
  vector<T, Elems> evaluated;
};

template <typename X>
constexpr bool kIsModified = false;
template <typename T, unsigned N, Change Kind>
constexpr bool kIsModified<Modified<T, N, Kind>> = true;

template <typename X>
concept VectorFactor = Vector<X> || kIsModified<X>;
template <typename X>
concept AtMostSigned = Vector<X> || X::kChange == Change::Sign;

template <typename T, unsigned Elems, typename Result = Modified<T, Elems, Change::Other>>
Result changedTo(const vector<T, Elems> &v) {
  return {convert<typename Result::Lane>(v.numbers()), v};
}
template <VectorFactor X>
auto evaluated(const X &x) {
  if constexpr (Vector<X>)
    return x;
  else
    return x.evaluated;
}

/// An accumulator that says itself whether a product is added to it, in `mac` and `msc` alike.
template <typename A, bool Subtracts>
struct Directed {
  A sums;
};

} // namespace detail

template <typename X>
X op_none(const X &x) {
  return x;
}
template <detail::Operand X>
auto op_abs(const X &x) {
  if constexpr (Vector<X>)
    return detail::changedTo(aie::abs(x));
  else
    return aie::abs(x);
}
template <Vector V>
auto op_min(const V &a, const V &b) {
  return detail::changedTo(aie::min(a, b));
}
template <Vector V>
auto op_max(const V &a, const V &b) {
  return detail::changedTo(aie::max(a, b));
}

template <typename T, unsigned Elems,
          typename Result = detail::Modified<T, Elems, detail::Change::Sign>>
  requires(!detail::Float<T>)
Result op_sign(const vector<T, Elems> &v, bool isSigned) {
  return {detail::widenAs<typename Result::Lane, detail::type_bits_v<T>>(v.lanes(), isSigned), v};
}
template <detail::VectorFactor X, typename Result = detail::Modified<
                                      detail::ElementOf<X>, X::size(), detail::Change::Negation>>
Result op_neg(const X &x, bool negate) {
  const auto lanes = detail::convert<typename Result::Lane>(x.numbers());
  const auto v = detail::evaluated(x);
  // The multiplier negates for free, so this is not aie::neg.
  return {negate ? -lanes : lanes, negate && v.is_signed() ? v.ofNumbers(-v.numbers()) : v};
}

template <Accum A>
A op_neg(const A &sums, bool negate) {
  return negate ? -sums.lanes() : sums.lanes();
}
template <Accum A>
A op_zero(const A &sums, bool zero) {
  return zero ? A() : sums;
}
template <Accum A>
detail::Directed<A, false> op_add(const A &sums) {
  return {sums};
}
template <Accum A>
detail::Directed<A, true> op_sub(const A &sums) {
  return {sums};
}

} // namespace aie
