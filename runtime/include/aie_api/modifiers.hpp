// The op_ functions, which change an operand on its way into a product.
#pragma once

#include "arithmetic.hpp"
#include "compare.hpp"

namespace aie {
namespace detail {

/// A factor in lanes that are wide enough for either sign, and for its negative.
template <typename T, unsigned Elems>
struct Modified {
  using value_type = T;
  using Lane = std::conditional_t<Float<T>, float, Integer<16 * sizeof(T), true>>;

  static constexpr unsigned size() { return Elems; }
  static constexpr bool is_floating_point() { return Float<T>; }
  Lanes<Lane, Elems> numbers() const { return lanes; }

  Lanes<Lane, Elems> lanes;
};

template <typename X>
constexpr bool kIsModified = false;
template <typename T, unsigned N>
constexpr bool kIsModified<Modified<T, N>> = true;

template <typename X>
concept VectorFactor = Vector<X> || kIsModified<X>;

/// An accumulator from which the product is to be taken.
template <Accum A>
struct Minuend {
  A sums;
};

} // namespace detail

template <typename X>
X op_none(const X &x) {
  return x;
}
template <detail::Operand X>
auto op_abs(const X &x) {
  return aie::abs(x);
}
template <Vector V>
V op_min(const V &a, const V &b) {
  return aie::min(a, b);
}
template <Vector V>
V op_max(const V &a, const V &b) {
  return aie::max(a, b);
}

template <typename T, unsigned Elems>
  requires(!detail::Float<T>)
detail::Modified<T, Elems> op_sign(const vector<T, Elems> &v, bool isSigned) {
  using Lane = typename detail::Modified<T, Elems>::Lane;
  return {detail::widenAs<Lane, detail::type_bits_v<T>>(v.lanes(), isSigned)};
}
template <detail::VectorFactor X,
          typename Result = detail::Modified<detail::ElementOf<X>, X::size()>>
Result op_neg(const X &x, bool negate) {
  const auto lanes = detail::convert<typename Result::Lane>(x.numbers());
  return {negate ? -lanes : lanes};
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
A op_add(const A &sums) {
  return sums;
}
template <Accum A>
detail::Minuend<A> op_sub(const A &sums) {
  return {sums};
}

} // namespace aie
