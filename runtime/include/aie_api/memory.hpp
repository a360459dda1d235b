// Loads and stores of whole vectors.
#pragma once

#include "vector.hpp"

namespace aie {
namespace detail {

/// A size of 0 stands for that of a register.
template <typename T, unsigned Elems>
using Loaded =
    vector<std::remove_cv_t<T>, Elems ? Elems : native_vector_length_v<std::remove_cv_t<T>>>;

} // namespace detail

template <unsigned Elems = 0, aie_dm_resource = aie_dm_resource::none, typename T>
detail::Loaded<T, Elems> load_v(const T *from, const char *file = __builtin_FILE(),
                                int line = __builtin_LINE()) {
  detail::Loaded<T, Elems> v;
  v.load(from, file, line);
  return v;
}

template <unsigned Elems = 0, aie_dm_resource = aie_dm_resource::none, typename T>
detail::Loaded<T, Elems> load_unaligned_v(const T *from, unsigned alignedElems = 1) {
  detail::Loaded<T, Elems> v;
  v.load_unaligned(from, alignedElems);
  return v;
}

/// Rounds the address down to a multiple of `alignedElems` elements first.
template <unsigned Elems = 0, aie_dm_resource = aie_dm_resource::none, typename T>
detail::Loaded<T, Elems>
load_floor_v(const T *from, unsigned alignedElems = detail::Loaded<T, Elems>::size(),
             const char *file = __builtin_FILE(), int line = __builtin_LINE()) {
  const uintptr_t excess =
      reinterpret_cast<uintptr_t>(from) % (alignedElems * detail::type_bits_v<T> / 8);
  return load_v<Elems>(from - excess / sizeof(T), file, line);
}

template <aie_dm_resource = aie_dm_resource::none, typename T, unsigned Elems>
T *store_v(T *to, const vector<T, Elems> &v, const char *file = __builtin_FILE(),
           int line = __builtin_LINE()) {
  v.store(to, file, line);
  return to;
}

template <aie_dm_resource = aie_dm_resource::none, typename T, unsigned Elems>
T *store_unaligned_v(T *to, const vector<T, Elems> &v, unsigned alignedElems = 1) {
  v.store_unaligned(to, alignedElems);
  return to;
}

} // namespace aie
