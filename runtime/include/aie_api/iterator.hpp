// Iterators that go straight through an array, most of which see it as one of vectors.
#pragma once

#include "memory.hpp"

#include <compare>
#include <cstddef>

namespace aie {

/// `T` is const in an iterator that only reads.
template <typename T, unsigned Elems, aie_dm_resource = aie_dm_resource::none>
class vector_iterator {
public:
  using value_type = vector<std::remove_const_t<T>, Elems>;
  using vector_type = value_type;
  using reference = std::conditional_t<std::is_const_v<T>, const value_type, value_type> &;
  using pointer = std::remove_reference_t<reference> *;
  using difference_type = std::ptrdiff_t;

  /// Steps keep the alignment, so one check serves all accesses.
  explicit vector_iterator(T *start, const char *file = __builtin_FILE(),
                           int line = __builtin_LINE())
      : at(reinterpret_cast<pointer>(start)) {
    detail::checkAligned<value_type::bytes()>(start, file, line);
  }

  reference operator*() const { return *at; }
  pointer operator->() const { return at; }
  reference operator[](difference_type steps) const { return at[steps]; }

  vector_iterator &operator+=(difference_type steps) { return at += steps, *this; }
  vector_iterator &operator-=(difference_type steps) { return at -= steps, *this; }
  vector_iterator operator+(difference_type steps) const { return vector_iterator(*this) += steps; }
  vector_iterator operator-(difference_type steps) const { return vector_iterator(*this) -= steps; }
  vector_iterator &operator++() { return *this += 1; }
  vector_iterator &operator--() { return *this -= 1; }
  vector_iterator operator++(int) { return ++*this - 1; }
  vector_iterator operator--(int) { return --*this + 1; }
  difference_type operator-(const vector_iterator &other) const { return at - other.at; }
  auto operator<=>(const vector_iterator &) const = default;

private:
  pointer at;
};

template <typename T, unsigned Elems, aie_dm_resource Resource = aie_dm_resource::none>
using const_vector_iterator = vector_iterator<const T, Elems, Resource>;
// "Restrict" is a promise that only makes the device faster.
template <typename T, unsigned Elems, aie_dm_resource Resource = aie_dm_resource::none>
using restrict_vector_iterator = vector_iterator<T, Elems, Resource>;
template <typename T, unsigned Elems, aie_dm_resource Resource = aie_dm_resource::none>
using const_restrict_vector_iterator = vector_iterator<const T, Elems, Resource>;

#define TESSERA_BEGIN(NAME, ELEMENT)                                                               \
  template <unsigned Elems, aie_dm_resource Resource = aie_dm_resource::none, typename T>          \
  auto NAME(T *start, const char *file = __builtin_FILE(), int line = __builtin_LINE()) {          \
    return vector_iterator<ELEMENT, Elems, Resource>(start, file, line);                           \
  }
TESSERA_BEGIN(begin_vector, T)
TESSERA_BEGIN(cbegin_vector, const T)
TESSERA_BEGIN(begin_restrict_vector, T)
TESSERA_BEGIN(cbegin_restrict_vector, const T)
#undef TESSERA_BEGIN

/// Stands for a vector at any address of an element.
template <typename T, unsigned Elems>
class unaligned_vector_ref {
public:
  using vector_type = vector<std::remove_const_t<T>, Elems>;

  explicit unaligned_vector_ref(T *at) : at(at) {}
  unaligned_vector_ref(const unaligned_vector_ref &) = default;

  operator vector_type() const { return load_unaligned_v<Elems>(at); }
  unaligned_vector_ref &operator=(const vector_type &v) { return store_unaligned_v(at, v), *this; }
  unaligned_vector_ref &operator=(const unaligned_vector_ref &other) {
    return *this = vector_type(other);
  }

private:
  T *at;
};

template <typename T, unsigned Elems, aie_dm_resource = aie_dm_resource::none>
class unaligned_vector_iterator {
public:
  using value_type = vector<std::remove_const_t<T>, Elems>;

  explicit unaligned_vector_iterator(T *start) : at(start) {}

  auto operator*() const {
    if constexpr (std::is_const_v<T>)
      return load_unaligned_v<Elems>(at);
    else
      return unaligned_vector_ref<T, Elems>(at);
  }
  unaligned_vector_iterator &operator++() { return at += value_type::bytes() / sizeof(T), *this; }
  unaligned_vector_iterator operator++(int) {
    const unaligned_vector_iterator before = *this;
    return ++*this, before;
  }
  bool operator==(const unaligned_vector_iterator &) const = default;

private:
  T *at;
};

template <typename T, unsigned Elems, aie_dm_resource Resource = aie_dm_resource::none>
using const_unaligned_vector_iterator = unaligned_vector_iterator<const T, Elems, Resource>;

template <unsigned Elems, aie_dm_resource Resource = aie_dm_resource::none, typename T>
auto begin_unaligned_vector(T *start) {
  return unaligned_vector_iterator<T, Elems, Resource>(start);
}
template <unsigned Elems, aie_dm_resource Resource = aie_dm_resource::none, typename T>
auto cbegin_unaligned_vector(const T *start) {
  return begin_unaligned_vector<Elems, Resource>(start);
}

// An iterator over single elements is a pointer, which has no use for the array's size.

template <aie_dm_resource = aie_dm_resource::none, typename T>
T *begin(T *start, size_t) {
  return start;
}
template <aie_dm_resource = aie_dm_resource::none, typename T>
const T *cbegin(const T *start, size_t) {
  return start;
}
template <aie_dm_resource = aie_dm_resource::none, typename T>
T *end(T *start, size_t size) {
  return start + size;
}
template <aie_dm_resource = aie_dm_resource::none, typename T>
const T *cend(const T *start, size_t size) {
  return start + size;
}

/// Takes the steps in turn, and then the first again.
template <typename T, unsigned Steps>
class pattern_iterator {
public:
  using value_type = T;

  template <typename... Offsets>
    requires(sizeof...(Offsets) == Steps)
  pattern_iterator(T *start, Offsets... offsets) : at(start), steps{std::ptrdiff_t(offsets)...} {}

  T &operator*() const { return *at; }
  T *operator->() const { return at; }
  pattern_iterator &operator++() {
    at += steps[std::exchange(next, (next + 1) % Steps)];
    return *this;
  }
  pattern_iterator operator++(int) { return std::exchange(*this, ++pattern_iterator(*this)); }
  bool operator==(const pattern_iterator &other) const { return at == other.at; }

private:
  T *at;
  std::ptrdiff_t steps[Steps];
  unsigned next = 0;
};
template <typename T, unsigned Steps>
using const_pattern_iterator = pattern_iterator<const T, Steps>;

template <unsigned Steps, typename T>
pattern_iterator<T, Steps> begin_pattern(T *start, auto... offsets) {
  return {start, offsets...};
}
template <unsigned Steps, typename T>
const_pattern_iterator<T, Steps> cbegin_pattern(const T *start, auto... offsets) {
  return {start, offsets...};
}

template <typename T, typename Step>
T *add_byte(T *pointer, Step &step) {
  if constexpr (std::is_integral_v<Step>)
    return byte_incr(pointer, step);
  else
    return byte_incr(pointer, step.advance());
}

} // namespace aie
