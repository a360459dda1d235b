// Operations across the lanes of a vector.
#pragma once

#include "scalar.hpp"

namespace aie {
namespace detail {

/// Folds the upper half onto the lower until `Left` lanes are left, as the device does.
template <unsigned Left = 1, HostVector V, typename Operation>
auto fold(V lanes, Operation operation) {
  constexpr unsigned kHalf = kCount<V> / 2;
  if constexpr (kCount<V> <= Left)
    return lanes;
  else
    return spend<2>(),
           fold<Left>(operation(slice<kHalf>(lanes, 0), slice<kHalf>(lanes, kHalf)), operation);
}
template <RealVector V, typename Operation>
ElementOf<V> reduce(const V &v, Operation operation) {
  return elementNear<ElementOf<V>>(fold(v.numbers(), operation)[0]);
}

template <Float T, HostVector V>
T sumOfFloats(V numbers) {
  return elementNear<T>(settled(splat<Lanes<float, 4>>(fold(numbers, kPlus)[0]))[0]);
}

} // namespace detail

/// Integers of up to 16 bits wrap until 128 bits of them are left. The multiplier sums those, so
/// the last step follows the saturation mode.
template <RealVector V, typename T = detail::ElementOf<V>>
T reduce_add(const V &v) {
  if constexpr (V::is_floating_point()) {
    return detail::sumOfFloats<T>(v.numbers());
  } else if constexpr (V::type_bits() == 32) {
    return detail::reduce(v, detail::kPlus);
  } else {
    const auto rest = detail::fold<16 / sizeof(T)>(v.lanes(), detail::kPlus);
    const auto sum = detail::fold(detail::convert<int32_t>(rest), detail::kPlus);
    return T(detail::saturate<detail::Held<T>>(sum, detail::saturation())[0]);
  }
}
template <RealVector V>
auto reduce_min(const V &v) {
  return detail::reduce(
      v, [](auto a, auto b) { return detail::notBelow<detail::ElementOf<V>>(a, b) ? b : a; });
}
template <RealVector V>
auto reduce_max(const V &v) {
  return detail::reduce(
      v, [](auto a, auto b) { return detail::below<detail::ElementOf<V>>(a, b) ? b : a; });
}
/// Narrows each product. Only integers of 8 and 16 bits stay in the vector unit for that, and only
/// within a register.
template <RealVector V, typename T = detail::ElementOf<V>>
T reduce_mul(const V &v) {
  if constexpr (V::is_floating_point()) {
    detail::spend<V::size()>();
    T product = v.get(0);
    for (unsigned lane = 1; lane < V::size(); ++lane)
      product = detail::elementNear<T>(float(product) * float(v.get(lane)));
    return product;
  } else if constexpr (V::type_bits() != 8 && V::type_bits() != 16) {
    return detail::reduce(v, [](auto a, auto b) { return a * b; });
  } else if constexpr (V::bits() > detail::kRegisterBits) {
    const auto [low, high] = v.template split<V::size() / 2>();
    return T(uint32(reduce_mul(low)) * uint32(reduce_mul(high)));
  } else {
    return detail::reduce(v, [](auto a, auto b) {
      return detail::saturate<T>(detail::convert<int32_t>(a) * detail::convert<int32_t>(b),
                                 detail::saturation());
    });
  }
}

/// Each product fits either accumulator, and is narrowed at once.
template <detail::Tag Tag, RealVector V>
  requires(Accum<accum<Tag, 16>> && accum<Tag, 16>::is_floating_point() == V::is_floating_point())
auto reduce_mul(const V &v) {
  return reduce_mul(v);
}

// These take one more element to start from.

template <detail::Element T, unsigned Elems>
T reduce_add(const T &start, const vector<T, Elems> &v) {
  if constexpr (detail::Float<T>)
    return aie::add(start, reduce_add(v));
  else
    return T(uint32(start) + uint32(reduce_add(v)));
}
template <detail::Element T, unsigned Elems>
T reduce_min(const T &start, const vector<T, Elems> &v) {
  return reduce_min(aie::min(start, v));
}
template <detail::Element T, unsigned Elems>
T reduce_max(const T &start, const vector<T, Elems> &v) {
  return reduce_max(aie::max(start, v));
}

/// AIE2 rounds each lane to bfloat16 first, and AIE2P only the sum.
template <detail::Float T, unsigned Elems>
T reduce_add(const accum<accfloat, Elems> &sums) {
  if constexpr (__AIE_ARCH__ == 20)
    return reduce_add(sums.template to_vector<T>());
  else
    return detail::sumOfFloats<T>(sums.lanes());
}

/// Lane i is the sum of operand i.
template <RealVector V, std::same_as<V>... Rest>
V reduce_add_v(const V &first, const Rest &...rest) {
  static_assert(sizeof...(Rest) < 4, "aie::reduce_add_v takes at most four vectors");
  return V(reduce_add(first), reduce_add(rest)...);
}

} // namespace aie
