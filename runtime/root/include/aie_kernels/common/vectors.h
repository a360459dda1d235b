// Loops over arrays of any length, a vector at a time. None touches memory past an array's end.
#pragma once

#include "call.h"

namespace aie_kernels {

/// The elements of one register.
template <typename T>
constexpr unsigned kLanes = 64 / sizeof(T);

/// The elements that -DBIT_WIDTH stands for.
template <unsigned Bits>
  requires(Bits == 8 || Bits == 16 || Bits == 32)
using Element =
    std::conditional_t<Bits == 8, uint8_t, std::conditional_t<Bits == 16, int16_t, int32_t>>;

/// Calls `body` with each number below `Times`, with no loop, so that arrays can stay in registers.
template <unsigned Times, typename Body>
__aie_inline inline void unrolled(Body body) {
  if constexpr (Times > 0) {
    unrolled<Times - 1>(body);
    body(Times - 1);
  }
}

template <unsigned N, typename T>
aie::vector<T, N> loadFirst(const T *from, int count, T rest = T(0)) {
  aie::vector<T, N> v = aie::broadcast<T, N>(rest);
  for (int lane = 0; lane < count; ++lane)
    v.set(from[lane], lane);
  return v;
}

template <typename T, unsigned N>
void storeFirst(T *to, const aie::vector<T, N> &v, int count) {
  for (int lane = 0; lane < count; ++lane)
    to[lane] = v.get(lane);
}

/// For any address, with `left` elements from there to the end of the array.
template <unsigned N, typename T>
__aie_inline inline aie::vector<T, N> loadUpTo(const T *from, int left, T rest = T(0)) {
  return left >= int(N) ? aie::load_unaligned_v<N>(from) : loadFirst<N>(from, left, rest);
}

/// The same for a store. The API's unaligned one rewrites the memory around it, which a DMA may be
/// filling.
template <typename T, unsigned N>
__aie_inline inline void storeUpTo(T *to, const aie::vector<T, N> &v, int left) {
  constexpr unsigned kBytes = N * sizeof(T);
  constexpr unsigned kAlignment = kBytes < aie::vector_decl_align ? kBytes : aie::vector_decl_align;
  if (left >= int(N) && reinterpret_cast<uintptr_t>(to) % kAlignment == 0)
    aie::store_v(to, v);
  else
    storeFirst(to, v, left < int(N) ? left : int(N));
}

/// Stores `function` of each vector of the inputs. All arrays are aligned, and `out` may be an
/// input.
template <unsigned N, typename Out, typename Function, typename... In>
__aie_inline inline void mapVectors(int count, Out *out, Function function, const In *...in) {
  const int rest = count % int(N);
  for (const Out *end = out + (count - rest); out < end; out += N, ((in += N), ...))
    aie::store_v(out, function(aie::load_v<N>(in)...));
  if (rest > 0)
    storeFirst(out, function(loadFirst<N>(in, rest)...), rest);
}

/// Gives each vector of an aligned array to `step`. The last one is filled up with `neutral`.
template <unsigned N, typename T, typename State, typename Step>
__aie_inline inline State foldVectors(int count, const T *in, T neutral, State state, Step step) {
  const int rest = count % int(N);
  for (const T *end = in + (count - rest); in < end; in += N)
    state = step(state, aie::load_v<N>(in));
  return rest > 0 ? step(state, loadFirst<N>(in, rest, neutral)) : state;
}

template <typename T>
T largestOf(int count, const T *in) {
  constexpr unsigned kN = kLanes<T>;
  const auto larger = [](const auto &a, const auto &b) { return aie::max(a, b); };
  return aie::reduce_max(foldVectors<kN>(count, in, in[0], aie::broadcast<T, kN>(in[0]), larger));
}

template <typename T>
void fillWithZeros(int count, T *out) {
  mapVectors<kLanes<T>>(count, out, [] { return aie::zeros<T, kLanes<T>>(); });
}

template <typename T>
void fillWithZerosInTurn(int count, T *out) {
  for (int at = 0; at < count; ++at)
    out[at] = T(0);
}

} // namespace aie_kernels
