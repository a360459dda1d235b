// Loads and stores of whole vectors.
#pragma once

#include "vector.hpp"

namespace aie {
namespace detail {

/// A size of 0 stands for that of a register.
template <typename T, unsigned Elems>
using Loaded =
    vector<std::remove_cv_t<T>, Elems ? Elems : native_vector_length_v<std::remove_cv_t<T>>>;

template <typename T>
T *flooredToBytes(T *address, uintptr_t bytes) {
  if (bytes == 0 || (bytes & (bytes - 1)) != 0)
    __tessera_fault(
        "rounds an address down to a multiple of {0} bytes, which must be a power of two", bytes, 0,
        nullptr, 0);
  return address - reinterpret_cast<uintptr_t>(address) % bytes / sizeof(T);
}
/// Rounds an address down to a multiple of so many elements.
template <typename T>
T *floored(T *address, unsigned elems) {
  return flooredToBytes(address, elems * sizeof(T));
}

} // namespace detail

template <unsigned Elems = 0, aie_dm_resource = aie_dm_resource::none, typename T>
detail::Loaded<T, Elems> load_v(const T *from, const char *file = __builtin_FILE(),
                                int line = __builtin_LINE()) {
  detail::Loaded<T, Elems> v;
  v.load(from, file, line);
  return v;
}

template <aie_dm_resource, typename T>
detail::Loaded<T, 0> load_v(const T *from, const char *file = __builtin_FILE(),
                            int line = __builtin_LINE()) {
  return load_v(from, file, line);
}

template <unsigned Elems = 0, aie_dm_resource = aie_dm_resource::none, typename T>
detail::Loaded<T, Elems> load_unaligned_v(const T *from, unsigned alignedElems = 1,
                                          const char *file = __builtin_FILE(),
                                          int line = __builtin_LINE()) {
  detail::Loaded<T, Elems> v;
  v.load_unaligned(from, alignedElems, file, line);
  return v;
}

template <unsigned Elems = 0, aie_dm_resource = aie_dm_resource::none, typename T>
detail::Loaded<T, Elems>
load_floor_v(const T *from, unsigned alignedElems = detail::Loaded<T, Elems>::size(),
             const char *file = __builtin_FILE(), int line = __builtin_LINE()) {
  return load_v<Elems>(detail::floored(from, alignedElems), file, line);
}

template <aie_dm_resource = aie_dm_resource::none, typename T, unsigned Elems>
T *store_v(T *to, const vector<T, Elems> &v, const char *file = __builtin_FILE(),
           int line = __builtin_LINE()) {
  v.store(to, file, line);
  return to;
}

template <aie_dm_resource = aie_dm_resource::none, typename T, unsigned Elems>
T *store_floor_v(T *to, const vector<T, Elems> &v, unsigned alignedElems = Elems,
                 const char *file = __builtin_FILE(), int line = __builtin_LINE()) {
  return store_v(detail::floored(to, alignedElems), v, file, line);
}

template <aie_dm_resource = aie_dm_resource::none, typename T, unsigned Elems>
T *store_unaligned_v(T *to, const vector<T, Elems> &v, unsigned alignedElems = 1,
                     const char *file = __builtin_FILE(), int line = __builtin_LINE()) {
  v.store_unaligned(to, alignedElems, file, line);
  return to;
}
template <unsigned Elems, aie_dm_resource = aie_dm_resource::none, typename T>
T *store_unaligned_v(T *to, const std::type_identity_t<vector<T, Elems>> &v,
                     unsigned alignedElems = 1, const char *file = __builtin_FILE(),
                     int line = __builtin_LINE()) {
  return store_unaligned_v(to, v, alignedElems, file, line);
}

template <unsigned Elems, aie_dm_resource = aie_dm_resource::none, typename T>
detail::Loaded<T, Elems> load_floor_bytes_v(const T *from, size_t bytes,
                                            const char *file = __builtin_FILE(),
                                            int line = __builtin_LINE()) {
  return load_v<Elems>(detail::flooredToBytes(from, bytes), file, line);
}
template <aie_dm_resource = aie_dm_resource::none, typename T, unsigned Elems>
T *store_floor_bytes_v(T *to, const vector<T, Elems> &v, size_t bytes,
                       const char *file = __builtin_FILE(), int line = __builtin_LINE()) {
  return store_v(detail::flooredToBytes(to, bytes), v, file, line);
}

} // namespace aie
