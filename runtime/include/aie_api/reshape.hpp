// Operations that move elements between lanes.
#pragma once

#include "accum.hpp"

#include <tuple>

namespace aie {
namespace detail {

/// A vector's worth of the two operands, laid end to end, from lane `first`.
template <Vector V>
V window(const V &low, const V &high, unsigned first) {
  if (first > V::size())
    __tessera_fault("shuffles a vector of {0} lanes by more than that", V::size(), 0, nullptr, 0);
  if (V::bits() > 1024 && first % V::size() != 0 && first != native_vector_length_v<ElementOf<V>>)
    __tessera_fault("shuffles a vector of {0} bits, for which the device gives no result; shuffle "
                    "its parts of 1024 bits",
                    V::bits(), 0, nullptr, 0);
  spendOn<V::bits()>();
  return V::ofLanes(slice<V::size()>(join(low.lanes(), high.lanes()), first));
}

inline void checkStep(unsigned step, unsigned most) {
  if (step == 0 || step > most || (step & (step - 1)) != 0)
    __tessera_fault("moves lanes in groups of {0}, which must be a power of two up to {1}", step,
                    most, nullptr, 0);
}

template <typename T>
unsigned wholeBytes(unsigned step) {
  if (FourBit<T> && step == 1)
    __tessera_fault("moves single elements of 4 bits, but the device moves only whole bytes; "
                    "unpack the vector first",
                    0, 0, nullptr, 0);
  return step;
}

/// The even groups of `step` lanes, and then the odd ones.
template <HostVector V>
V unzipped(V lanes, unsigned step) {
  constexpr int kHalf = kCount<V> / 2;
  checkStep(step, kHalf);
  const auto at = laneNumbers<kCount<V>>();
  const auto inHalf = at % kHalf;
  return gather(lanes, 2 * inHalf - (inHalf & int(step - 1)) + at / kHalf * int(step));
}
template <HostVector V>
V zipped(V lanes, unsigned step) {
  constexpr int kHalf = kCount<V> / 2;
  checkStep(step, kHalf);
  const auto at = laneNumbers<kCount<V>>();
  const auto group = at / int(step);
  return gather(lanes, group / 2 * int(step) + (at & int(step - 1)) + group % 2 * kHalf);
}

template <Vector V, HostVector Both>
std::pair<V, V> halves(Both lanes) {
  spendOn<2 * V::bits()>();
  return {V::ofLanes(slice<V::size()>(lanes, 0)), V::ofLanes(slice<V::size()>(lanes, V::size()))};
}

template <typename T, unsigned Elems>
vector<T, Elems / 2> filter(const vector<T, Elems> &v, unsigned step, unsigned first) {
  spendOn<vector<T, Elems / 2>::bits()>();
  return vector<T, Elems / 2>::ofLanes(
      slice<Elems / 2>(unzipped(v.lanes(), wholeBytes<T>(step)), first));
}

/// Public kernels call this by its name.
template <typename T, unsigned Elems>
struct transpose {
  static vector<T, Elems> run(const vector<T, Elems> &v, unsigned rows, unsigned columns) {
    if (rows * columns != Elems)
      __tessera_fault("transposes a matrix of {0} elements in a vector of {1}", rows * columns,
                      Elems, nullptr, 0);
    spendOn<vector<T, Elems>::bits()>();
    return vector<T, Elems>::ofLanes(transposed(v.lanes(), rows, columns));
  }
};

} // namespace detail

template <template <typename, unsigned> typename Kind, typename T, unsigned Elems, typename... Rest>
  requires(Vector<Kind<T, Elems>> || Accum<Kind<T, Elems>>)
Kind<T, Elems * (1 + sizeof...(Rest))> concat(const Kind<T, Elems> &first, const Rest &...rest) {
  const Kind<T, Elems> parts[] = {first, rest...};
  return detail::readBytes<Kind<T, Elems * (1 + sizeof...(Rest))>>(parts);
}
/// Takes what split() and the interleaving functions give, or a tuple.
template <typename Parts>
  requires(std::tuple_size<Parts>::value > 0)
auto concat(const Parts &parts) {
  return std::apply([](const auto &...part) { return aie::concat(part...); }, parts);
}

// "Down" is towards lane 0.

template <Vector V>
V shuffle_down_fill(const V &v, const V &fill, unsigned lanes) {
  return detail::window(v, fill, lanes);
}
template <Vector V>
V shuffle_up_fill(const V &v, const V &fill, unsigned lanes) {
  return detail::window(fill, v, V::size() - lanes);
}
template <Vector V>
V shuffle_down(const V &v, unsigned lanes) {
  return shuffle_down_fill(v, V(), lanes);
}
template <Vector V>
V shuffle_up(const V &v, unsigned lanes) {
  return shuffle_up_fill(v, V(), lanes);
}
template <Vector V>
V shuffle_down_rotate(const V &v, unsigned lanes) {
  return shuffle_down_fill(v, v, lanes);
}
template <Vector V>
V shuffle_up_rotate(const V &v, unsigned lanes) {
  return shuffle_up_fill(v, v, lanes);
}
template <Vector V>
V shuffle_down_replicate(const V &v, unsigned lanes) {
  return shuffle_down_fill(v, detail::spread<V>(v.get(V::size() - 1)), lanes);
}
template <Vector V>
V shuffle_up_replicate(const V &v, unsigned lanes) {
  return shuffle_up_fill(v, detail::spread<V>(v.get(0)), lanes);
}

template <Vector V>
V reverse(const V &v) {
  detail::spendOn<4 * V::bits()>();
  return V::ofLanes(
      detail::pick<V::size(), [](unsigned i) { return V::size() - 1 - i; }>(v.lanes()));
}

template <typename T, unsigned Elems>
vector<T, Elems> transpose(const vector<T, Elems> &v, unsigned rows, unsigned columns) {
  return detail::transpose<T, Elems>::run(v, rows, columns);
}

template <Vector V>
auto filter_even(const V &v, unsigned step = 1) {
  return detail::filter(v, step, 0);
}
template <Vector V>
auto filter_odd(const V &v, unsigned step = 1) {
  return detail::filter(v, step, V::size() / 2);
}

template <Vector V>
std::pair<V, V> interleave_zip(const V &a, const V &b, unsigned step) {
  return detail::halves<V>(detail::zipped(detail::join(a.lanes(), b.lanes()),
                                          detail::wholeBytes<detail::ElementOf<V>>(step)));
}
template <Vector V>
std::pair<V, V> interleave_unzip(const V &a, const V &b, unsigned step) {
  return detail::halves<V>(detail::unzipped(detail::join(a.lanes(), b.lanes()),
                                            detail::wholeBytes<detail::ElementOf<V>>(step)));
}

// A mode holds a step, which the device works out once for many calls.

template <typename T, unsigned Elems>
struct filter_mode {
  static constexpr filter_mode even(unsigned step) { return {step, 0}; }
  static constexpr filter_mode odd(unsigned step) { return {step, Elems / 2}; }
  unsigned step, first;
};
template <typename T, unsigned Elems>
struct interleave_zip_mode {
  constexpr explicit interleave_zip_mode(unsigned step) : step(step) {}
  unsigned step;
};
template <typename T, unsigned Elems>
struct interleave_unzip_mode {
  constexpr explicit interleave_unzip_mode(unsigned step) : step(step) {}
  unsigned step;
};

template <typename T, unsigned Elems>
auto filter(const vector<T, Elems> &v, filter_mode<T, Elems> mode) {
  return detail::filter(v, mode.step, mode.first);
}
template <Vector V>
auto interleave_zip(const V &a, const V &b,
                    interleave_zip_mode<typename V::value_type, V::size()> mode) {
  return interleave_zip(a, b, mode.step);
}
template <Vector V>
auto interleave_unzip(const V &a, const V &b,
                      interleave_unzip_mode<typename V::value_type, V::size()> mode) {
  return interleave_unzip(a, b, mode.step);
}

} // namespace aie
