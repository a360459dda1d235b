// aie::accum: wide sums, and their way from and to vectors.
#pragma once

#include "operand.hpp"

namespace aie {

template <typename T, unsigned Elems>
class block_vector;

template <typename Tag, unsigned Elems>
class __attribute__((may_alias)) accum {
  static_assert(detail::Tag<Tag>, "Tessera's aie::accum does not have this tag");

public:
  using value_type = Tag;
  using Lane = typename Tag::Sum;
  using Lanes = detail::Lanes<Lane, Elems>;
  using native_type = detail::Lanes<typename Tag::Native, Elems>;

  static constexpr unsigned size() { return Elems; }
  static constexpr unsigned accum_bits() { return 8 * sizeof(Lane); }
  static constexpr unsigned bits() { return Elems * accum_bits(); }
  static constexpr bool is_floating_point() { return std::is_same_v<Lane, float>; }
  static constexpr bool is_complex() { return false; }

  static_assert((Elems & (Elems - 1)) == 0 && bits() >= (is_floating_point() ? 128 : 256),
                "an accumulator's size is a power of two: from 8 for acc32, else from 4");

  accum() = default;
  template <detail::HostVector Native>
    requires(sizeof(Native) == sizeof(Lanes))
  accum(Native native) : sums(__builtin_bit_cast(Lanes, native)) {}
  template <typename Other>
    requires std::is_same_v<Lane, typename Other::Sum>
  accum(const accum<Other, Elems> &other) : sums(other.lanes()) {}
  template <typename T>
  explicit accum(const vector<T, Elems> &v, int shift = 0) {
    from_vector(v, shift);
  }
  template <typename T>
  explicit accum(const block_vector<T, Elems> &blocks) {
    from_vector(blocks);
  }
  template <typename T>
  accum &operator=(const vector<T, Elems> &v) {
    return from_vector(v), *this;
  }

  native_type to_native() const { return __builtin_bit_cast(native_type, lanes()); }
  operator native_type() const { return to_native(); }
  /// For the API's own use.
  Lanes lanes() const { return sums; }

  // The device converts on the way from and to memory, so that alone costs nothing. As there, the
  // shift has no effect on floating point. No instruction leads between an acc32 and elements of 32
  // bits either, so these keep their bits, and are neither shifted nor saturated.

  template <typename T = void, typename From>
  void from_vector(const vector<From, Elems> &v, int shift = 0) {
    static_assert(!detail::Complex<From>, "complex numbers need a complex tag, such as cacc64");
    static_assert(detail::Float<From> == is_floating_point() || kKeepsBitsOf<From>,
                  "accfloat holds floating point, and the other accumulators hold integers");
    if constexpr (detail::Float<From> || kKeepsBitsOf<From>)
      sums = detail::reinterpret<Lane>(v.numbers());
    else
      sums = detail::shiftUp<Lane>(v.lanes(), shift);
  }
  template <typename From>
  void from_vector_sign(const vector<From, Elems> &v, bool isSigned, int shift = 0) {
    static_assert(!detail::Float<From> && !is_floating_point(),
                  "only integers have a choice of sign");
    constexpr unsigned kBits = detail::type_bits_v<From>;
    if (isSigned)
      from_vector(v.template cast_to<detail::Integer<kBits, true>>(), shift);
    else
      from_vector(v.template cast_to<detail::Integer<kBits, false>>(), shift);
  }
  template <typename T>
  void from_vector(const block_vector<T, Elems> &blocks) {
    detail::spend<1>();
    sums = blocks.numbers();
  }

  /// Shifts right, rounds and saturates by the core's modes.
  template <typename T = std::conditional_t<is_floating_point(), float, void>>
  auto to_vector(int shift = 0) const {
    static_assert(!std::is_void_v<T>, "name the type of the integers, as in to_vector<int16>()");
    static_assert(!detail::Complex<T>, "complex numbers need a complex tag, such as cacc64");
    if constexpr (!detail::Element<T>) {
      return block_vector<T, Elems>::ofNumbers(sums);
    } else {
      static_assert(detail::Float<T> == is_floating_point() || kKeepsBitsOf<T>,
                    "accfloat gives floating point, and the other accumulators give integers");
      if constexpr (kKeepsBitsOf<T>)
        return vector<T, Elems>(lanes());
      else if constexpr (detail::Float<T>)
        return vector<T, Elems>::ofNumbers(lanes());
      else
        return vector<T, Elems>::ofLanes(
            detail::narrow<detail::Held<T>, detail::type_bits_v<T>>(lanes(), shift));
    }
  }
  /// `isSigned` chooses the range to saturate to, whatever the sign of `T` is.
  template <typename T>
  vector<T, Elems> to_vector_sign(bool isSigned, int shift = 0) const {
    static_assert(!detail::Float<T>, "only integers have a choice of sign");
    constexpr unsigned kBits = detail::type_bits_v<T>;
    return isSigned ? to_vector<detail::Integer<kBits, true>>(shift).template cast_to<T>()
                    : to_vector<detail::Integer<kBits, false>>(shift).template cast_to<T>();
  }
  template <typename T>
    requires(detail::Float<T> && is_floating_point() && Elems <= 32)
  operator vector<T, Elems>() const {
    return to_vector<T>();
  }

  template <unsigned Part>
  accum<Tag, Part> extract(unsigned index) const {
    return detail::partOf<accum<Tag, Part>>(*this, index);
  }
  template <unsigned Part, typename Other>
  accum &insert(unsigned index, const accum<Other, Part> &part) {
    return *this = detail::withPart(*this, index, accum<Tag, Part>(part));
  }
  template <detail::HostVector Native>
  accum &insert(unsigned index, Native part) {
    return *this = detail::withPart(*this, index, part);
  }
  template <unsigned Size>
  accum<Tag, Size> grow_extract(unsigned index = 0) const {
    return detail::resized<accum<Tag, Size>>(*this, index);
  }
  template <unsigned Part>
  auto split() const {
    return __builtin_bit_cast(std::array<accum<Tag, Part>, Elems / Part>, *this);
  }
  template <unsigned Whole>
  accum<Tag, Whole> grow(unsigned index = 0) const {
    return detail::withPart(accum<Tag, Whole>(), index, *this);
  }
  template <unsigned Whole>
  accum<Tag, Whole> grow_replicate() const {
    return detail::pick<Whole, [](unsigned i) { return i % Elems; }>(lanes());
  }
  template <detail::Tag To>
  accum<To, bits() / (8 * sizeof(typename To::Sum))> cast_to() const {
    return lanes();
  }

private:
  template <typename T>
  static constexpr bool kKeepsBitsOf = sizeof(T) == 4 && std::is_same_v<Lane, int32_t>;

  Lanes sums __attribute__((packed, aligned(detail::alignmentFor(sizeof(Lanes))))) = {};
};

template <detail::HostVector Native, typename Lane = detail::LaneOf<Native>>
accum(Native) -> accum<std::conditional_t<std::is_same_v<Lane, TesseraAccFloat>, accfloat,
                                          detail::IntegerTag<8 * sizeof(Lane)>>,
                       detail::kCount<Native>>;

namespace detail {

template <typename X>
constexpr bool kIsAccum = false;
template <Tag Real, unsigned N>
constexpr bool kIsAccum<accum<Real, N>> = true;

/// The accumulators' adder is twice as wide as a vector register, and four times on AIE2P.
template <typename Accum>
void spendOnSums() {
  spend<divideUp(Accum::bits(), 32 * kAccessBytes)>();
}

} // namespace detail

template <typename X>
concept Accum = detail::kIsAccum<X>;

template <detail::Tag Tag, unsigned Elems = native_vector_length_v<typename Tag::Sum>>
accum<Tag, Elems> zeros() {
  return {};
}

/// Takes an accumulator or an mmul.
template <typename T, typename Sums>
auto to_vector(const Sums &sums, int shift = 0) -> decltype(sums.template to_vector<T>(shift)) {
  return sums.template to_vector<T>(shift);
}
template <detail::Tag Tag, RealVector V>
accum<Tag, V::size()> from_vector(const V &v, int shift = 0) {
  return accum<Tag, V::size()>(v, shift);
}

// These keep the bits.

template <detail::Element To, Accum A>
vector<To, A::bits() / detail::type_bits_v<To>> vector_cast(const A &sums) {
  return sums.lanes();
}
template <detail::Tag To, typename X>
  requires(RealVector<X> || Accum<X>)
accum<To, X::bits() / (8 * sizeof(typename To::Sum))> accum_cast(const X &x) {
  return detail::reinterpret<typename To::Sum>(x.to_native());
}
template <detail::Tag To, RealVector V>
auto vector_cast(const V &v) {
  return accum_cast<To>(v);
}

} // namespace aie
