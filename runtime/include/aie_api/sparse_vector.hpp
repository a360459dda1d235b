// Vectors that are at least half zeros, and the stream that is their only way from memory.
#pragma once

#include "vector.hpp"

namespace aie {
namespace detail {

template <typename T>
concept SparseElement = OneOf<T, int8, uint8, int16, uint16, bfloat16>;

} // namespace detail

template <typename T, unsigned Elems>
class sparse_vector {
  static_assert(detail::SparseElement<T> && Elems * sizeof(T) == 128,
                "Tessera's aie::sparse_vector holds 1024 bits, of elements of 8 or 16 bits");

public:
  using value_type = T;

  static constexpr unsigned size() { return Elems; }
  static constexpr unsigned type_bits() { return 8 * sizeof(T); }
  static constexpr unsigned bits() { return 8 * bytes(); }
  static constexpr unsigned bytes() { return Elems * sizeof(T); }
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
      : at(reinterpret_cast<const uint8_t *>(start)) {
    if (const unsigned excess = reinterpret_cast<uintptr_t>(start) % kPadding)
      __tessera_fault("reads sparse data from {0} bytes past a multiple of {1}, where no mask can "
                      "start",
                      excess, kPadding, file, line);
  }

  vector_type pop() {
    constexpr unsigned kBytes = vector_type::bytes();
    detail::spend<0, detail::divideUp(kBytes / 2 + kBytes / 8, detail::kAccessBytes)>();
    detail::Lanes<uint8_t, kBytes> dense = {};
    for (unsigned first = 0; first < kBytes; first += 64) {
      const auto present = detail::readBytes<uint64_t>(at);
      checkSparse(present, first / sizeof(T));
      at += sizeof present;
      unsigned count = 0;
      for (unsigned byte = 0; byte < 64; ++byte)
        if (present >> byte & 1)
          dense[first + byte] = at[count++];
      at += detail::divideUp(count, kPadding) * kPadding;
    }
    return vector_type(dense);
  }
  sparse_vector_input_buffer_stream &operator>>(vector_type &v) { return v = pop(), *this; }

private:
  static constexpr unsigned kPadding = 4;

  /// An element is present if any of its bytes is.
  static void checkSparse(uint64_t bytes, unsigned first) {
    const uint64_t elements = sizeof(T) == 1 ? bytes : (bytes | bytes >> 1) & 0x5555555555555555;
    constexpr unsigned kGroupBits = 4 * sizeof(T);
    for (unsigned bit = 0; bit < 64; bit += kGroupBits, first += 4)
      if (__builtin_popcount(elements >> bit & ((1 << kGroupBits) - 1)) > 2)
        __tessera_fault("reads a sparse vector with more than two of elements {0} to {1} present; "
                        "at least two of each four must be left out",
                        first, first + 3, nullptr, 0);
  }

  const uint8_t *at;
};

} // namespace aie
