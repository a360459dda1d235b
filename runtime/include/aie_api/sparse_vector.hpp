// Vectors that are at least half zeros, and the stream that is their only way from memory.
#pragma once

#include "vector.hpp"

namespace aie {

template <typename T, unsigned Elems>
class sparse_vector {
  static_assert(detail::OneOf<T, int8, uint8> && Elems % 128 == 0,
                "Tessera's aie::sparse_vector holds only bytes, in multiples of 128");

public:
  using value_type = T;

  static constexpr unsigned size() { return Elems; }
  static constexpr unsigned type_bits() { return 8; }
  static constexpr unsigned bits() { return 8 * Elems; }
  static constexpr unsigned bytes() { return Elems; }
  static constexpr unsigned sparsity_ratio() { return 2; }

  sparse_vector() = default;

  // The rest is for the API's own use.

  explicit sparse_vector(const vector<T, Elems> &dense) : dense(dense) {}
  auto numbers() const { return dense.numbers(); }

private:
  vector<T, Elems> dense;
};

/// In memory, each 64 bytes are a mask of those that are present, then these, then padding to a
/// multiple of four bytes.
template <typename T, unsigned Elems, aie_dm_resource = aie_dm_resource::none>
class sparse_vector_input_buffer_stream {
public:
  using vector_type = sparse_vector<std::remove_const_t<T>, Elems>;

  sparse_vector_input_buffer_stream(const T *start, const char *file = __builtin_FILE(),
                                    int line = __builtin_LINE())
      : at(start) {
    if (const unsigned excess = reinterpret_cast<uintptr_t>(start) % kPadding)
      __tessera_fault("reads sparse data from {0} bytes past a multiple of {1}, where no mask can "
                      "start",
                      excess, kPadding, file, line);
  }

  vector_type pop() {
    detail::spend<0, detail::divideUp(Elems / 2 + Elems / 8, detail::kAccessBytes)>();
    detail::Lanes<std::remove_const_t<T>, Elems> dense = {};
    for (unsigned first = 0; first < Elems; first += 64) {
      const auto present = detail::readBytes<uint64_t>(at);
      at += sizeof present;
      unsigned count = 0;
      for (unsigned lane = 0; lane < 64; ++lane) {
        if (lane % 4 == 0 && __builtin_popcount(present >> lane & 0xF) > 2)
          __tessera_fault("reads a sparse vector with more than two of elements {0} to {1} "
                          "present; at least two of each four must be left out",
                          first + lane, first + lane + 3, nullptr, 0);
        if (present >> lane & 1)
          dense[first + lane] = at[count++];
      }
      at += detail::divideUp(count, kPadding) * kPadding;
    }
    return vector_type(dense);
  }
  sparse_vector_input_buffer_stream &operator>>(vector_type &v) { return v = pop(), *this; }

private:
  static constexpr unsigned kPadding = 4;

  const T *at;
};

} // namespace aie
