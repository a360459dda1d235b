// The API's functions of single elements. Most are only for floating point.
#pragma once

#include "compare.hpp"

namespace aie {

template <detail::Float T>
T add(T a, T b) {
  detail::spend<1>();
  return detail::elementNear<T>(float(a) + float(b));
}
template <detail::Float T>
T sub(T a, T b) {
  detail::spend<1>();
  return detail::elementNear<T>(float(a) - float(b));
}
template <detail::Float A, detail::Float B>
auto mul(A a, B b) {
  detail::spend<1>();
  return detail::elementNear<decltype(a * b)>(float(a) * float(b));
}

/// Returns an unsigned element as it is.
template <RealElem X, typename T = detail::ElementOf<X>>
T neg(const X &x) {
  if constexpr (detail::Float<T>)
    return -T(x);
  else
    return vector<T>::is_signed() ? T(-uint32(T(x))) : T(x);
}

template <detail::Float T>
T min(T a, T b) {
  return detail::notBelow<T>(detail::Lanes<float, 2>{a}, detail::Lanes<float, 2>{b})[0] ? b : a;
}
template <detail::Float T>
T max(T a, T b) {
  return detail::below<T>(detail::Lanes<float, 2>{a}, detail::Lanes<float, 2>{b})[0] ? b : a;
}

// clang-format off
template <detail::Float T> bool lt(T a, T b) { return a < b; }
template <detail::Float T> bool le(T a, T b) { return a <= b; }
template <detail::Float T> bool gt(T a, T b) { return a > b; }
template <detail::Float T> bool ge(T a, T b) { return a >= b; }
template <detail::Float T> bool eq(T a, T b) { return a == b; }
template <detail::Float T> bool neq(T a, T b) { return a != b; }
// clang-format on

} // namespace aie
