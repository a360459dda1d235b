// Comparisons, and the choices that follow from them.
#pragma once

#include "mask.hpp"
#include "operand.hpp"

namespace aie {
namespace detail {

template <typename A, typename B, typename Comparison>
auto compare(const A &a, const B &b, Comparison comparison) {
  using V = VectorAmong<A, B>;
  spendOn<V::bits()>();
  return mask<V::size()>::of(comparison(spread<V>(a).numbers(), spread<V>(b).numbers()));
}

template <Vector V, HostVector Condition>
V chosen(Condition takeSecond, const V &first, const V &second) {
  spendOn<V::bits()>();
  return V::ofLanes(choose(takeSecond, second.lanes(), first.lanes()));
}

/// Flips each top bit if `isSigned` is not the type's sign, which makes the one order the other.
template <Vector V>
V reordered(const V &v, bool isSigned) {
  static_assert(V::is_integral(), "only integers have a choice of sign");
  const Held<ElementOf<V>> top = isSigned == V::is_signed() ? 0 : 1U << (V::type_bits() - 1);
  return V::ofLanes(v.lanes() ^ top);
}

} // namespace detail

#define TESSERA_COMPARE(NAME, OPERATOR)                                                            \
  template <typename A, typename B>                                                                \
    requires detail::Alike<A, B>                                                                   \
  auto NAME(const A &a, const B &b) {                                                              \
    return detail::compare(a, b, [](auto x, auto y) { return x OPERATOR y; });                     \
  }
TESSERA_COMPARE(lt, <)
TESSERA_COMPARE(le, <=)
TESSERA_COMPARE(gt, >)
TESSERA_COMPARE(ge, >=)
TESSERA_COMPARE(eq, ==)
TESSERA_COMPARE(neq, !=)
#undef TESSERA_COMPARE

template <Vector V>
bool equal(const V &a, const V &b) {
  return eq(a, b).full();
}
template <Vector V>
bool not_equal(const V &a, const V &b) {
  return !equal(a, b);
}

/// Takes `b` in the lanes whose bit is set.
template <detail::Operand A, detail::Operand B, unsigned Elems>
auto select(const A &a, const B &b, const mask<Elems> &takeB) {
  using V = vector<detail::ElementOf<detail::VectorAmong<A, B>>, Elems>;
  return detail::chosen(takeB.condition(), detail::spread<V>(a), detail::spread<V>(b));
}

template <typename A, typename B>
  requires detail::Alike<A, B>
auto min(const A &a, const B &b) {
  using V = detail::VectorAmong<A, B>;
  const V x = detail::spread<V>(a), y = detail::spread<V>(b);
  return detail::chosen(y.numbers() < x.numbers(), x, y);
}
template <typename A, typename B>
  requires detail::Alike<A, B>
auto max(const A &a, const B &b) {
  using V = detail::VectorAmong<A, B>;
  const V x = detail::spread<V>(a), y = detail::spread<V>(b);
  return detail::chosen(x.numbers() < y.numbers(), x, y);
}
template <Elem A, Elem B>
auto min(A a, B b) {
  const detail::ElementOf<A> x = a;
  const detail::ElementOf<B> y = b;
  return y < x ? y : x;
}
template <Elem A, Elem B>
auto max(A a, B b) {
  const detail::ElementOf<A> x = a;
  const detail::ElementOf<B> y = b;
  return x < y ? y : x;
}

template <Vector V, detail::Operand Low, detail::Operand High>
V clamp(const V &v, const Low &low, const High &high) {
  return aie::min(aie::max(v, low), high);
}

/// a - b where that is positive, else 0.
template <typename A, typename B>
  requires detail::Alike<A, B>
auto maxdiff(const A &a, const B &b) {
  using V = detail::VectorAmong<A, B>;
  const auto x = detail::spread<V>(a).numbers(), y = detail::spread<V>(b).numbers();
  return detail::chosen(y < x, V(), V::ofNumbers(x - y));
}

// The same for integers whose sign only the run knows.

template <typename A, typename B, Vector V = detail::VectorAmong<A, B>>
  requires detail::Alike<A, B>
V min(const A &a, const B &b, bool isSigned) {
  return detail::reordered(aie::min(detail::reordered(detail::spread<V>(a), isSigned),
                                    detail::reordered(detail::spread<V>(b), isSigned)),
                           isSigned);
}
template <typename A, typename B, Vector V = detail::VectorAmong<A, B>>
  requires detail::Alike<A, B>
V max(const A &a, const B &b, bool isSigned) {
  return detail::reordered(aie::max(detail::reordered(detail::spread<V>(a), isSigned),
                                    detail::reordered(detail::spread<V>(b), isSigned)),
                           isSigned);
}
template <typename A, typename B, Vector V = detail::VectorAmong<A, B>>
  requires detail::Alike<A, B>
V maxdiff(const A &a, const B &b, bool isSigned) {
  return maxdiff(detail::reordered(detail::spread<V>(a), isSigned),
                 detail::reordered(detail::spread<V>(b), isSigned));
}

} // namespace aie
