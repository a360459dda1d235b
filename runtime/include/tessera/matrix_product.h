// Products of small matrices that are held row by row in lanes.
#pragma once

#include "lanes.h"

namespace aie::detail {

/// A is M by K and B is K by N. Each sum is formed in the order of k.
template <unsigned M, unsigned K, unsigned N, HostVector A, HostVector B, unsigned... Step>
auto sumOfOuterProducts(A a, B b, Indices<unsigned, Step...>) {
  return (... + (pick<M * N, [](unsigned i) { return i / N * K + Step; }>(a) *
                 pick<M * N, [](unsigned i) { return Step * N + i % N; }>(b)));
}
template <unsigned M, unsigned K, unsigned N, HostVector A, HostVector B>
auto matrixProduct(A a, B b) {
  return sumOfOuterProducts<M, K, N>(a, b, IndicesBelow<K>());
}

/// Lane i is a[2i] b[2i] + a[2i + 1] b[2i + 1] for lanes of 16 bits, modulo 2 to the 32.
template <HostVector V>
Lanes<int32_t, kCount<V> / 2> pairProducts(V a, V b) {
  constexpr unsigned kHalf = kCount<V> / 2;
#ifdef __AVX2__
  // One instruction, which the optimiser does not find reliably.
  if constexpr (kCount<V> == 16) {
    return __builtin_ia32_pmaddwd256(a, b);
  } else if constexpr (kCount<V> > 16) {
    constexpr auto kLow = [](unsigned i) { return i; };
    constexpr auto kHigh = [](unsigned i) { return kHalf + i; };
    return join(pairProducts(pick<kHalf, kLow>(a), pick<kHalf, kLow>(b)),
                pairProducts(pick<kHalf, kHigh>(a), pick<kHalf, kHigh>(b)));
  }
#endif
  const auto products = convert<int32_t>(a) * convert<int32_t>(b);
  return pick<kHalf, [](unsigned i) { return 2 * i; }>(products) +
         pick<kHalf, [](unsigned i) { return 2 * i + 1; }>(products);
}

/// What columns 2 Pair and 2 Pair + 1 of A add to the product.
template <unsigned M, unsigned K, unsigned N, unsigned Pair, HostVector A, HostVector B>
Lanes<int32_t, M * N> pairTerm(A a, B b) {
  const auto left =
      pick<M * N, [](unsigned i) { return i / N * (K / 2) + Pair; }>(reinterpret<int32_t>(a));
  const auto row = pick<2 * N, [](unsigned i) { return (2 * Pair + i % 2) * N + i / 2; }>(b);
  const auto right = pick<M * N, [](unsigned i) { return i % N; }>(reinterpret<int32_t>(row));
  return pairProducts(reinterpret<int16_t>(left), reinterpret<int16_t>(right));
}

template <typename Sum, unsigned M, unsigned K, unsigned N, HostVector A, HostVector B,
          unsigned... Pair>
Lanes<Sum, M * N> sumOfPairTerms(A a, B b, Indices<unsigned, Pair...>) {
  // A term can be 2 to the 31, but never its negative, so the negated term always fits.
  if constexpr (sizeof(Sum) > sizeof(int32_t))
    return -(... + convert<Sum>(-pairTerm<M, K, N, Pair>(a, b)));
  else
    return (... + pairTerm<M, K, N, Pair>(a, b));
}

template <typename Lane>
constexpr bool kFitsInt16 = sizeof(Lane) == 1 || __is_same(Lane, int16_t);

/// The product in lanes of type `Sum`. Integers wrap.
template <typename Sum, unsigned M, unsigned K, unsigned N, HostVector A, HostVector B>
Lanes<Sum, M * N> productAs(A a, B b) {
  if constexpr (K % 2 == 0 && kFitsInt16<LaneOf<A>> && kFitsInt16<LaneOf<B>>)
    return sumOfPairTerms<Sum, M, K, N>(convert<int16_t>(a), convert<int16_t>(b),
                                        IndicesBelow<K / 2>());
  else
    return matrixProduct<M, K, N>(convert<Sum>(a), convert<Sum>(b));
}

} // namespace aie::detail
