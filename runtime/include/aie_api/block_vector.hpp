// Vectors of block floating point, and the streams that are their only way from and to memory.
#pragma once

#include "accum.hpp"

#if __AIE_ARCH__ == 21

namespace aie {

template <typename T, unsigned Elems>
class block_vector : public detail::Blocks<Elems> {
  static_assert(std::is_same_v<T, bfp16ebs8>, "Tessera's only block type is bfp16ebs8");

public:
  using value_type = T;
  using native_type = detail::Blocks<Elems>;

  static constexpr unsigned size() { return Elems; }
  static constexpr unsigned bytes() { return Elems + Elems / detail::kBlockLanes; }
  static constexpr unsigned memory_bytes() { return bytes(); }

  block_vector() : native_type() {}
  block_vector(const native_type &native) : native_type(native) {}

  // The rest is for the API's own use.

  detail::Lanes<float, Elems> numbers() const { return detail::fromBlocks(*this); }
  static block_vector ofNumbers(detail::Lanes<float, Elems> numbers) {
    detail::spend<detail::divideUp(Elems, 64)>();
    return detail::toBlocks(numbers);
  }
};

namespace detail {

template <unsigned Elems>
struct Transposed {
  block_vector<bfp16ebs8, Elems> blocks;
};

/// In memory, each block is its exponent and then its mantissas.
template <unsigned Elems>
constexpr unsigned kStoredBytes = block_vector<bfp16ebs8, Elems>::bytes();
constexpr unsigned kStoredBlockBytes = kBlockLanes + 1;

} // namespace detail

template <unsigned Elems>
detail::Transposed<Elems> op_transpose(const block_vector<bfp16ebs8, Elems> &blocks) {
  return {blocks};
}

template <typename T, unsigned Elems, aie_dm_resource = aie_dm_resource::none>
class block_vector_input_buffer_stream {
public:
  using vector_type = block_vector<T, Elems>;

  block_vector_input_buffer_stream(const T *start) : at(reinterpret_cast<const uint8_t *>(start)) {}

  vector_type pop() {
    detail::spend<0, detail::divideUp(Elems, detail::kAccessBytes)>();
    detail::Lanes<uint64_t, Elems / detail::kBlockLanes> mantissas;
    vector_type blocks;
    for (unsigned block = 0; block < Elems / detail::kBlockLanes; ++block) {
      blocks.exponent[block] = *at;
      mantissas[block] = detail::readBytes<uint64_t>(at + 1);
      at += detail::kStoredBlockBytes;
    }
    blocks.mantissa = detail::reinterpret<int8_t>(mantissas);
    return blocks;
  }
  /// Moves on by so many vectors.
  void seek(int vectors) { at += vectors * int(detail::kStoredBytes<Elems>); }
  vector_type pop_seek(int vectors) {
    const vector_type blocks = pop();
    seek(vectors);
    return blocks;
  }
  block_vector_input_buffer_stream &operator>>(vector_type &blocks) {
    return blocks = pop(), *this;
  }

private:
  const uint8_t *at;
};

template <typename T, unsigned Elems, aie_dm_resource = aie_dm_resource::none>
class block_vector_output_buffer_stream {
public:
  using vector_type = block_vector<T, Elems>;

  block_vector_output_buffer_stream(T *start) : at(reinterpret_cast<uint8_t *>(start)) {}

  void push(const vector_type &blocks) {
    detail::spend<0, 0, detail::divideUp(Elems, detail::kAccessBytes)>();
    const auto mantissas = detail::reinterpret<uint64_t>(blocks.mantissa);
    for (unsigned block = 0; block < Elems / detail::kBlockLanes; ++block) {
      *at = blocks.exponent[block];
      detail::writeBytes(at + 1, uint64_t(mantissas[block]));
      at += detail::kStoredBlockBytes;
    }
  }
  void seek(int vectors) { at += vectors * int(detail::kStoredBytes<Elems>); }
  void push_seek(const vector_type &blocks, int vectors) {
    push(blocks);
    seek(vectors);
  }
  block_vector_output_buffer_stream &operator<<(const vector_type &blocks) {
    return push(blocks), *this;
  }

private:
  uint8_t *at;
};

// "Restrict" is a promise that only makes the device faster.
template <typename T, unsigned Elems, aie_dm_resource Resource = aie_dm_resource::none>
using block_vector_restrict_input_buffer_stream =
    block_vector_input_buffer_stream<T, Elems, Resource>;
template <typename T, unsigned Elems, aie_dm_resource Resource = aie_dm_resource::none>
using block_vector_restrict_output_buffer_stream =
    block_vector_output_buffer_stream<T, Elems, Resource>;

} // namespace aie

#endif
