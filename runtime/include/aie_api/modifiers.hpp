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
  /// What op_sign was told.
  bool isSigned = false;
};
template <typename T, unsigned Elems>
using WithSign = Modified<T, Elems, Change::Sign>;

template <typename Sums>
struct SumsWithSign {
  Sums sums;
  bool isSigned;

  template <typename T>
  auto to_vector(int shift) const {
    return sums.template to_vector_sign<T>(isSigned, shift);
  }
};

/// A single element that the multiplier may negate.
template <typename T>
struct Negatable {
  using value_type = T;
  T value;
  bool negates;
};
template <typename X>
concept ScalarFactor = RealElem<X> || std::is_same_v<X, Negatable<typename X::value_type>>;

template <typename X>
constexpr bool kIsModified = false;
template <typename T, unsigned N, Change Kind>
constexpr bool kIsModified<Modified<T, N, Kind>> = true;

template <typename X>
concept VectorFactor = RealVector<X> || kIsModified<X>;
template <typename X>
concept AtMostSigned = RealVector<X> || X::kChange == Change::Sign;

template <typename T, unsigned Elems, typename Result = Modified<T, Elems, Change::Other>>
Result changedTo(const vector<T, Elems> &v) {
  return {convert<typename Result::Lane>(v.numbers()), v};
}
template <VectorFactor X>
auto evaluated(const X &x) {
  if constexpr (RealVector<X>)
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
  if constexpr (RealVector<X>)
    return detail::changedTo(aie::abs(x));
  else
    return aie::abs(x);
}
template <RealVector V>
auto op_min(const V &a, const V &b) {
  return detail::changedTo(aie::min(a, b));
}
template <RealVector V>
auto op_max(const V &a, const V &b) {
  return detail::changedTo(aie::max(a, b));
}

template <typename T, unsigned Elems,
          typename Result = detail::Modified<T, Elems, detail::Change::Sign>>
  requires(detail::Element<T> && !detail::Float<T>)
Result op_sign(const vector<T, Elems> &v, bool isSigned) {
  return {detail::widenAs<typename Result::Lane, detail::type_bits_v<T>>(v.lanes(), isSigned), v,
          isSigned};
}
template <Accum A>
  requires(!A::is_floating_point())
detail::SumsWithSign<A> op_sign(const A &sums, bool isSigned) {
  return {sums, isSigned};
}

// Besides products and to_vector, these take an op_sign.

template <typename T, unsigned Elems>
auto pack(const detail::WithSign<T, Elems> &v) {
  return v.evaluated.pack_sign(v.isSigned);
}
template <typename T, unsigned Elems>
auto unpack(const detail::WithSign<T, Elems> &v) {
  return v.evaluated.unpack_sign(v.isSigned);
}
template <detail::Tag Tag, typename T, unsigned Elems>
accum<Tag, Elems> from_vector(const detail::WithSign<T, Elems> &v, int shift = 0) {
  accum<Tag, Elems> sums;
  sums.from_vector_sign(v.evaluated, v.isSigned, shift);
  return sums;
}

template <RealElem X>
detail::Negatable<detail::ElementOf<X>> op_neg(const X &x, bool negate) {
  return {x, negate};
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
