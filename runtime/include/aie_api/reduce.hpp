// Operations across the lanes of a vector. With bfloat16, they work in float and round once.
#pragma once

#include "arithmetic.hpp"

namespace aie {
namespace detail {

/// Folds the upper half onto the lower until one lane is left, as the device does.
template <HostVector V, typename Operation>
LaneOf<V> fold(V lanes, Operation operation) {
  constexpr unsigned kHalf = kCount<V> / 2;
  if constexpr (kHalf == 0)
    return lanes[0];
  else
    return spend<2>(),
           fold(operation(slice<kHalf>(lanes, 0), slice<kHalf>(lanes, kHalf)), operation);
}
template <Vector V, typename Operation>
ElementOf<V> reduce(const V &v, Operation operation) {
  return vector<ElementOf<V>, 2>::ofNumbers({fold(v.numbers(), operation)}).get(0);
}

} // namespace detail

template <Vector V>
auto reduce_add(const V &v) {
  return detail::reduce(v, detail::kPlus);
}
template <Vector V>
auto reduce_min(const V &v) {
  return detail::reduce(v, [](auto a, auto b) { return b < a ? b : a; });
}
template <Vector V>
auto reduce_max(const V &v) {
  return detail::reduce(v, [](auto a, auto b) { return a < b ? b : a; });
}
template <Vector V>
auto reduce_mul(const V &v) {
  return detail::reduce(v, [](auto a, auto b) { return a * b; });
}

/// Sums at the accumulator's width, and then narrows as to_vector() does.
template <detail::Element T, Accum A>
T reduce_add(const A &sums) {
  using Pair = accum<typename A::value_type, 2>;
  return Pair(typename Pair::Lanes{detail::fold(sums.lanes(), detail::kPlus)})
      .template to_vector<T>()
      .get(0);
}

/// Lane i is the sum of operand i.
template <Vector V, std::same_as<V>... Rest>
  requires(sizeof...(Rest) < V::size())
V reduce_add_v(const V &first, const Rest &...rest) {
  return V(reduce_add(first), reduce_add(rest)...);
}

} // namespace aie
