// Lets one portable function use the widest vectors of whichever processor runs it.
#pragma once

#include <cstring>

// Vectors pass only between functions that are inlined.
#pragma clang diagnostic ignored "-Wpsabi"

namespace tessera::datapath {

template <typename T, unsigned Lanes>
using HostVector [[gnu::vector_size(Lanes * sizeof(T))]] = T;

template <typename T, unsigned Lanes>
[[gnu::always_inline]] inline HostVector<T, Lanes> loadVector(const void *from) {
  HostVector<T, Lanes> vector;
  std::memcpy(&vector, from, sizeof vector);
  return vector;
}

template <typename Vector>
[[gnu::always_inline]] inline void storeVector(void *to, Vector vector) {
  std::memcpy(to, &vector, sizeof vector);
}

/// `Function` must be always inlined, so that each variant compiles it anew.
template <auto Function>
struct Widest;

template <typename Answer, typename... Arguments, Answer (*Function)(Arguments...)>
struct Widest<Function> {
  static auto variant() -> Answer (*)(Arguments...) {
#ifdef __x86_64__
    if (__builtin_cpu_supports("x86-64-v4"))
      return withAvx512;
    if (__builtin_cpu_supports("avx2"))
      return withAvx2;
#endif
    return Function;
  }

#ifdef __x86_64__
private:
  [[gnu::target("avx512bw,avx512dq,avx512vl"), clang::min_vector_width(512)]] static Answer
  withAvx512(Arguments... arguments) {
    return Function(arguments...);
  }
  [[gnu::target("avx2")]] static Answer withAvx2(Arguments... arguments) {
    return Function(arguments...);
  }
#endif
};

} // namespace tessera::datapath
