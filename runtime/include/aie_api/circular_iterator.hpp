// Iterators that start again at the end of their array.
#pragma once

#include "vector.hpp"

#include <cstddef>

namespace aie {

/// Stands for a size that is given at run time.
constexpr size_t dynamic_extent = size_t(-1);

namespace detail {

/// Goes round `size` elements of type `T`, and sees so many at a time as fill an `Item`. Only one
/// that `Jumps` takes other steps than one forward.
template <typename T, typename Item, size_t Size, bool Jumps>
class Ring {
public:
  using value_type = Item;
  using reference = std::conditional_t<std::is_const_v<T>, const Item, Item> &;
  using pointer = std::remove_reference_t<reference> *;
  using difference_type = std::ptrdiff_t;

  Ring(T *start, T *base, size_t size, const char *file = __builtin_FILE(),
       int line = __builtin_LINE())
      : base(reinterpret_cast<pointer>(base)), count(size / kWidth) {
    if (count == 0 || size % kWidth != 0)
      __tessera_fault("goes round {0} elements in steps of {1}; the size must be a positive "
                      "multiple of the step",
                      size, kWidth, file, line);
    checkAligned<sizeof(Item)>(base, file, line);
    checkAligned<sizeof(Item)>(start, file, line);
    advance((start - base) / difference_type(sizeof(Item) / sizeof(T)));
  }
  Ring(T *base, size_t size, const char *file = __builtin_FILE(), int line = __builtin_LINE())
      : Ring(base, base, size, file, line) {}
  Ring(T *start, T *base, const char *file = __builtin_FILE(), int line = __builtin_LINE())
    requires(Size != dynamic_extent)
      : Ring(start, base, Size, file, line) {}
  explicit Ring(T *base, const char *file = __builtin_FILE(), int line = __builtin_LINE())
    requires(Size != dynamic_extent)
      : Ring(base, base, Size, file, line) {}

  reference operator*() const { return base[index]; }
  pointer operator->() const { return base + index; }
  reference operator[](difference_type steps) const { return *(*this + steps); }

  Ring &operator+=(difference_type steps) {
    static_assert(Jumps, "a circular iterator has only ++; take a random circular one");
    return advance(steps);
  }
  Ring &operator-=(difference_type steps) { return *this += -steps; }
  Ring operator+(difference_type steps) const { return Ring(*this) += steps; }
  Ring operator-(difference_type steps) const { return Ring(*this) -= steps; }
  Ring &operator++() { return advance(1); }
  Ring &operator--() { return *this -= 1; }
  Ring operator++(int) { return std::exchange(*this, ++Ring(*this)); }
  Ring operator--(int) { return std::exchange(*this, *this - 1); }
  bool operator==(const Ring &other) const { return &**this == &*other; }

private:
  static constexpr size_t kWidth = 8 * sizeof(Item) / type_bits_v<std::remove_const_t<T>>;

  Ring &advance(difference_type steps) {
    index += steps;
    if (index < 0 || index >= count)
      index = (index % count + count) % count;
    return *this;
  }

  pointer base;
  difference_type count;
  difference_type index = 0;
};

} // namespace detail

template <typename T, size_t Size, aie_dm_resource = aie_dm_resource::none>
using circular_iterator = detail::Ring<T, std::remove_const_t<T>, Size, false>;
template <typename T, size_t Size, aie_dm_resource = aie_dm_resource::none>
using random_circular_iterator = detail::Ring<T, std::remove_const_t<T>, Size, true>;
template <typename T, unsigned Elems, size_t Size, aie_dm_resource = aie_dm_resource::none>
using vector_circular_iterator =
    detail::Ring<T, vector<std::remove_const_t<T>, Elems>, Size, false>;
template <typename T, unsigned Elems, size_t Size, aie_dm_resource = aie_dm_resource::none>
using vector_random_circular_iterator =
    detail::Ring<T, vector<std::remove_const_t<T>, Elems>, Size, true>;

template <typename T, size_t Size, aie_dm_resource = aie_dm_resource::none>
using const_circular_iterator = circular_iterator<const T, Size>;
template <typename T, size_t Size, aie_dm_resource = aie_dm_resource::none>
using const_random_circular_iterator = random_circular_iterator<const T, Size>;
template <typename T, unsigned Elems, size_t Size, aie_dm_resource = aie_dm_resource::none>
using const_vector_circular_iterator = vector_circular_iterator<const T, Elems, Size>;
template <typename T, unsigned Elems, size_t Size, aie_dm_resource = aie_dm_resource::none>
using const_vector_random_circular_iterator = vector_random_circular_iterator<const T, Elems, Size>;

// Each takes the array, or a place in it and the array. The size in elements follows, unless it is
// the template's last number.

#define TESSERA_PLACE const char *file = __builtin_FILE(), int line = __builtin_LINE()
#define TESSERA_RING(NAME, TYPE, ...)                                                              \
  template <__VA_ARGS__ size_t Size, aie_dm_resource = aie_dm_resource::none, typename T>          \
  auto NAME(T *base, TESSERA_PLACE) {                                                              \
    return TYPE(base, file, line);                                                                 \
  }                                                                                                \
  template <__VA_ARGS__ size_t Size, aie_dm_resource = aie_dm_resource::none, typename T>          \
  auto NAME(T *start, T *base, TESSERA_PLACE) {                                                    \
    return TYPE(start, base, file, line);                                                          \
  }                                                                                                \
  template <__VA_ARGS__ aie_dm_resource = aie_dm_resource::none, typename T,                       \
            size_t Size = dynamic_extent>                                                          \
  auto NAME(T *base, size_t size, TESSERA_PLACE) {                                                 \
    return TYPE(base, size, file, line);                                                           \
  }                                                                                                \
  template <__VA_ARGS__ aie_dm_resource = aie_dm_resource::none, typename T,                       \
            size_t Size = dynamic_extent>                                                          \
  auto NAME(T *start, T *base, size_t size, TESSERA_PLACE) {                                       \
    return TYPE(start, base, size, file, line);                                                    \
  }
#define TESSERA_COMMA ,
#define TESSERA_RINGS(PREFIX, ELEMENT, KIND)                                                       \
  TESSERA_RING(PREFIX##_##KIND, KIND##_iterator<ELEMENT TESSERA_COMMA Size>)                       \
  TESSERA_RING(PREFIX##_vector_##KIND,                                                             \
               vector_##KIND##_iterator<ELEMENT TESSERA_COMMA Elems TESSERA_COMMA Size>,           \
               unsigned Elems, )
TESSERA_RINGS(begin, T, circular)
TESSERA_RINGS(cbegin, const T, circular)
TESSERA_RINGS(begin, T, random_circular)
TESSERA_RINGS(cbegin, const T, random_circular)
#undef TESSERA_RINGS
#undef TESSERA_COMMA
#undef TESSERA_RING
#undef TESSERA_PLACE

} // namespace aie
