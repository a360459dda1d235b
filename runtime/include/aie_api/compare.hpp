// Comparisons, and the choices that follow from them.
#pragma once

#include "arithmetic.hpp"
#include "mask.hpp"

#include <tuple>

namespace aie {
namespace detail {

/// The API takes its first bfloat16 through the adder, so that zeros are equal after all.
template <typename T, HostVector V>
V firstCompared(V numbers) {
  return std::is_same_v<T, bfloat16> ? settled(numbers) : numbers;
}

// The device has only these two comparisons of floating point, and makes the others from them.

template <typename T, HostVector V>
auto isLess(V a, V b) {
  return below<T>(firstCompared<T>(a), b);
}
template <typename T, HostVector V>
auto isAtLeast(V a, V b) {
  return notBelow<T>(firstCompared<T>(a), b);
}

/// `ofItself` is the answer for a vector and that very vector, which the API does not compute.
template <typename A, typename B, typename Comparison>
auto compare(const A &a, const B &b, bool ofItself, Comparison comparison) {
  using V = VectorAmong<A, B>;
  spendOn<V::bits()>();
  if constexpr (std::is_same_v<A, B> && V::is_floating_point())
    if (&a == &b)
      return mask<V::size()>(ofItself);
  return mask<V::size()>::of(comparison(spread<V>(a).numbers(), spread<V>(b).numbers()));
}

template <Vector V, HostVector Condition>
V chosen(Condition takeSecond, const V &first, const V &second) {
  spendOn<V::bits()>();
  return V::ofLanes(choose(takeSecond, second.lanes(), first.lanes()));
}

/// Applies `operation` to the operands' bits, read with a sign or without. Floats have theirs.
template <typename A, typename B, typename Operation, RealVector V = VectorAmong<A, B>>
V withSign(const A &a, const B &b, bool isSigned, Operation operation) {
  const V x = spread<V>(a), y = spread<V>(b);
  if constexpr (V::is_floating_point()) {
    return operation(x, y);
  } else {
    // Flipping each top bit makes the one order the other.
    const Held<ElementOf<V>> top = isSigned == V::is_signed() ? 0 : 1U << (V::type_bits() - 1);
    const auto reordered = [top](const V &v) { return V::ofLanes(v.lanes() ^ top); };
    return reordered(operation(reordered(x), reordered(y)));
  }
}

} // namespace detail

#define TESSERA_COMPARE(NAME, OF_ITSELF, HOLDS)                                                    \
  template <typename A, typename B, typename T = detail::ElementOf<A>>                             \
    requires detail::Alike<A, B>                                                                   \
  auto NAME(const A &a, const B &b) {                                                              \
    return detail::compare(a, b, OF_ITSELF, [](auto x, auto y) { return HOLDS; });                 \
  }
TESSERA_COMPARE(lt, false, detail::isLess<T>(x, y))
TESSERA_COMPARE(le, true, detail::isAtLeast<T>(y, x))
TESSERA_COMPARE(gt, false, detail::isLess<T>(y, x))
TESSERA_COMPARE(ge, true, detail::isAtLeast<T>(x, y))
TESSERA_COMPARE(eq, true, detail::isAtLeast<T>(x, y) & detail::isAtLeast<T>(y, x))
TESSERA_COMPARE(neq, false, detail::isLess<T>(x, y) | detail::isLess<T>(y, x))
#undef TESSERA_COMPARE

template <typename A, typename B>
  requires detail::Alike<A, B>
bool equal(const A &a, const B &b) {
  return eq(a, b).full();
}
template <typename A, typename B>
  requires detail::Alike<A, B>
bool not_equal(const A &a, const B &b) {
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
  return detail::chosen(detail::notBelow<detail::ElementOf<V>>(x.numbers(), y.numbers()), x, y);
}
template <typename A, typename B>
  requires detail::Alike<A, B>
auto max(const A &a, const B &b) {
  using V = detail::VectorAmong<A, B>;
  const V x = detail::spread<V>(a), y = detail::spread<V>(b);
  return detail::chosen(detail::below<detail::ElementOf<V>>(x.numbers(), y.numbers()), x, y);
}

// These also give the lanes that come from `b`.

template <RealVector V>
std::tuple<V, mask<V::size()>> min_cmp(const V &a, const V &b) {
  const auto takeB = detail::notBelow<detail::ElementOf<V>>(a.numbers(), b.numbers());
  return {detail::chosen(takeB, a, b), mask<V::size()>::of(takeB)};
}
template <RealVector V>
std::tuple<V, mask<V::size()>> max_cmp(const V &a, const V &b) {
  const auto takeB = detail::below<detail::ElementOf<V>>(a.numbers(), b.numbers());
  return {detail::chosen(takeB, a, b), mask<V::size()>::of(takeB)};
}

template <RealVector V, detail::Operand Low, detail::Operand High>
V clamp(const V &v, const Low &low, const High &high) {
  static_assert(RealVector<Low> == RealVector<High>, "the bounds are both scalars or both vectors");
  return aie::min(aie::max(v, low), high);
}

/// a - b where that is positive, else 0.
template <typename A, typename B>
  requires detail::Alike<A, B>
auto maxdiff(const A &a, const B &b) {
  using V = detail::VectorAmong<A, B>;
  const auto x = detail::spread<V>(a).numbers(), y = detail::spread<V>(b).numbers();
  return detail::chosen(detail::isLess<detail::ElementOf<V>>(y, x), V(),
                        detail::ofResults<V>(x - y));
}

// The same for integers whose sign only the run knows.

template <typename A, typename B, RealVector V = detail::VectorAmong<A, B>>
  requires detail::Alike<A, B>
V min(const A &a, const B &b, bool isSigned) {
  return detail::withSign(a, b, isSigned, [](const V &x, const V &y) { return aie::min(x, y); });
}
template <typename A, typename B, RealVector V = detail::VectorAmong<A, B>>
  requires detail::Alike<A, B>
V max(const A &a, const B &b, bool isSigned) {
  return detail::withSign(a, b, isSigned, [](const V &x, const V &y) { return aie::max(x, y); });
}
template <typename A, typename B, RealVector V = detail::VectorAmong<A, B>>
  requires detail::Alike<A, B>
V maxdiff(const A &a, const B &b, bool isSigned) {
  if constexpr (V::is_floating_point()) {
    return maxdiff(a, b);
  } else {
    using T = detail::ElementOf<V>;
    const auto as = [&]<typename Sign>(Sign) {
      return maxdiff(vector_cast<Sign>(detail::spread<V>(a)),
                     vector_cast<Sign>(detail::spread<V>(b)))
          .template cast_to<T>();
    };
    return isSigned ? as(detail::Integer<V::type_bits(), true>())
                    : as(detail::Integer<V::type_bits(), false>());
  }
}

} // namespace aie
