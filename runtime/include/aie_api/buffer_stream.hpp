// Streams that read or write memory a vector at a time, in a line or through a tensor.
#pragma once

#include "iterator.hpp"

namespace aie {
namespace detail {

/// A stream over anything that has `*` and `++`.
template <typename Iterator>
class BufferStream {
public:
  using vector_type = typename Iterator::value_type;

  template <typename T>
  BufferStream(T *start, const char *file = __builtin_FILE(), int line = __builtin_LINE())
    requires std::is_constructible_v<Iterator, T *, const char *, int>
      : at(start, file, line) {}
  template <typename T>
  BufferStream(T *start)
    requires(!std::is_constructible_v<Iterator, T *, const char *, int>)
      : at(start) {}
  explicit BufferStream(const Iterator &start) : at(start) {}

  vector_type pop() {
    const vector_type v = load(*at);
    return ++at, v;
  }
  void push(const vector_type &v) {
    store(*at, v);
    ++at;
  }
  BufferStream &operator>>(vector_type &v) { return v = pop(), *this; }
  BufferStream &operator<<(const vector_type &v) { return push(v), *this; }

private:
  // A plain access here would be hidden from the cost model. An unaligned one states its cost.
  static constexpr unsigned kAccesses = divideUp(vector_type::bytes(), kAccessBytes);
  template <typename Place>
  static vector_type load(Place &&place) {
    spend<0, std::is_lvalue_reference_v<Place> ? kAccesses : 0>();
    return place;
  }
  template <typename Place>
  static void store(Place &&place, const vector_type &v) {
    spend<0, 0, std::is_lvalue_reference_v<Place> ? kAccesses : 0>();
    place = v;
  }

  Iterator at;
};

} // namespace detail

template <typename T, unsigned Elems, aie_dm_resource = aie_dm_resource::none>
using vector_input_buffer_stream = detail::BufferStream<vector_iterator<const T, Elems>>;
template <typename T, unsigned Elems, aie_dm_resource = aie_dm_resource::none>
using vector_output_buffer_stream = detail::BufferStream<vector_iterator<T, Elems>>;
template <typename T, unsigned Elems, aie_dm_resource = aie_dm_resource::none>
using input_buffer_stream = vector_input_buffer_stream<T, Elems>;
template <typename T, unsigned Elems, aie_dm_resource = aie_dm_resource::none>
using output_buffer_stream = vector_output_buffer_stream<T, Elems>;
template <typename T, unsigned Elems, aie_dm_resource = aie_dm_resource::none>
using unaligned_vector_input_buffer_stream =
    detail::BufferStream<unaligned_vector_iterator<const T, Elems>>;
template <typename T, unsigned Elems, aie_dm_resource = aie_dm_resource::none>
using unaligned_vector_output_buffer_stream =
    detail::BufferStream<unaligned_vector_iterator<T, Elems>>;

/// Both numbers count vectors.
struct tensor_dim {
  unsigned num;
  int step;

  constexpr tensor_dim(unsigned num, int step) : num(num), step(step) {}
};

/// The outermost dimension comes first.
template <unsigned Rank, typename T, unsigned Elems>
struct tensor_descriptor {
  tensor_dim dims[Rank];
};

template <typename T, unsigned Elems, std::same_as<tensor_dim>... Dims>
constexpr tensor_descriptor<sizeof...(Dims), T, Elems> make_tensor_descriptor(Dims... dims) {
  return {{dims...}};
}

namespace detail {

/// The address unit walks so many dimensions at once.
constexpr unsigned kWalkedRank = 3;

/// Walks the first three dimensions. The outermost has no end.
template <typename Iterator, unsigned Rank>
class TensorWalk {
public:
  using value_type = typename Iterator::value_type;

  TensorWalk(Iterator start, const tensor_dim *dims) : at(start), walk(walkOf(dims)) {}

  Iterator place() const { return at; }
  decltype(auto) operator*() const { return *at; }
  void operator++() { at += walk.advance(); }

private:
  static dims_3d_t walkOf(const tensor_dim *dims) {
    const tensor_dim none(1, 0);
    const tensor_dim middle = Rank > 1 ? dims[1] : none, inner = Rank > 2 ? dims[2] : none;
    return dims_3d_from_steps(inner.num, inner.step, middle.num, middle.step, dims[0].step);
  }

  Iterator at;
  dims_3d_t walk;
};

template <unsigned Rank, typename Iterator>
auto tensorStream(Iterator start, const tensor_dim *dims);

/// A stream of more than three dimensions gives streams over the rest.
template <typename Iterator, unsigned Rank>
class OuterStream {
public:
  OuterStream(Iterator start, const tensor_dim *dims)
      : OuterStream(start, dims, IndicesBelow<kInnerRank>()) {}

  auto pop() {
    const Iterator start = walk.place();
    return ++walk, tensorStream<kInnerRank>(start, inner);
  }

private:
  static constexpr unsigned kInnerRank = Rank - kWalkedRank;

  template <unsigned... I>
  OuterStream(Iterator start, const tensor_dim *dims, Indices<unsigned, I...>)
      : walk(start, dims), inner{dims[kWalkedRank + I]...} {}

  TensorWalk<Iterator, Rank> walk;
  tensor_dim inner[kInnerRank];
};

template <unsigned Rank, typename Iterator>
auto tensorStream(Iterator start, const tensor_dim *dims) {
  if constexpr (Rank > kWalkedRank)
    return OuterStream<Iterator, Rank>(start, dims);
  else
    return BufferStream<TensorWalk<Iterator, Rank>>(TensorWalk<Iterator, Rank>(start, dims));
}

} // namespace detail

#define TESSERA_TENSOR_STREAM(NAME)                                                                \
  template <aie_dm_resource = aie_dm_resource::none, typename T, unsigned Rank, unsigned Elems>    \
  auto NAME(T *start, const tensor_descriptor<Rank, std::remove_const_t<T>, Elems> &descriptor,    \
            const char *file = __builtin_FILE(), int line = __builtin_LINE()) {                    \
    return detail::tensorStream<Rank>(begin_vector<Elems>(start, file, line), descriptor.dims);    \
  }
TESSERA_TENSOR_STREAM(make_tensor_buffer_stream)
TESSERA_TENSOR_STREAM(make_restrict_tensor_buffer_stream)
#undef TESSERA_TENSOR_STREAM

} // namespace aie
