// Arithmetic on complex integers. A vector or an accumulator holds their two parts in turn.
#pragma once

#include "multiply.hpp"
#include "reshape.hpp"

namespace aie {
namespace detail {

template <typename X>
using PartOf = decltype(ElementOf<X>::real);

template <ComplexVector V>
auto bothParts(const V &v) {
  return v.template cast_to<PartOf<V>>();
}

/// Complex numbers as wide as an accumulator holds them. They wrap.
template <unsigned N>
struct Planes {
  Lanes<int64_t, N> real, imag;

  Planes operator+(const Planes &other) const { return {real + other.real, imag + other.imag}; }
  Planes operator-(const Planes &other) const { return {real - other.real, imag - other.imag}; }
  Planes operator*(const Planes &other) const {
    return {real * other.real - imag * other.imag, real * other.imag + imag * other.real};
  }
  Planes conjugated(bool conjugates = true) const { return {real, conjugates ? -imag : imag}; }
};

template <typename X>
struct Conjugated {
  using value_type = ElementOf<X>;
  X operand;
};

template <typename X>
concept ComplexOperand = ComplexVector<X> || ComplexElem<X>;
/// A complex factor beside another, or beside integers of 16 or 32 bits.
template <typename A, typename B>
concept ComplexFactors =
    (Complex<ElementOf<A>> || Complex<ElementOf<B>>) &&
    (Complex<ElementOf<A>> || OneOf<ElementOf<A>, int16, uint16, int32, uint32>) &&
    (Complex<ElementOf<B>> || OneOf<ElementOf<B>, int16, uint16, int32, uint32>);

/// The size of a factor, or 0 for a single element.
template <typename X>
constexpr unsigned kFactorSize = 0;
template <typename X>
  requires(Vector<X> || kIsModified<X>)
constexpr unsigned kFactorSize<X> = X::size();
template <typename X>
constexpr unsigned kFactorSize<Conjugated<X>> = kFactorSize<X>;

template <typename Tag, typename A, typename B>
using ComplexProductOf = accum<std::conditional_t<std::is_same_v<Tag, accauto>, cacc64, Tag>,
                               kFactorSize<A> != 0 ? kFactorSize<A> : kFactorSize<B>>;

} // namespace detail

template <unsigned Bits, unsigned Elems>
class accum<detail::ComplexTag<Bits>, Elems> {
  using Parts = accum<acc64, 2 * Elems>;

public:
  using value_type = detail::ComplexTag<Bits>;

  static constexpr unsigned size() { return Elems; }
  static constexpr unsigned accum_bits() { return 64; }
  static constexpr unsigned bits() { return Parts::bits(); }
  static constexpr bool is_floating_point() { return false; }
  static constexpr bool is_complex() { return true; }

  accum() = default;
  template <unsigned Other>
  accum(const accum<detail::ComplexTag<Other>, Elems> &other) : accum(other.planes()) {}
  template <detail::Complex T>
  explicit accum(const vector<T, Elems> &v, int shift = 0) : parts(detail::bothParts(v), shift) {}

  template <detail::Complex T>
  void from_vector(const vector<T, Elems> &v, int shift = 0) {
    *this = accum(v, shift);
  }
  template <detail::Complex T>
  vector<T, Elems> to_vector(int shift = 0) const {
    return parts.template to_vector<detail::PartOf<T>>(shift).template cast_to<T>();
  }

  template <unsigned Part>
  accum<value_type, Part> extract(unsigned index) const {
    return detail::partOf<accum<value_type, Part>>(*this, index);
  }
  template <unsigned Part, unsigned Other>
  accum &insert(unsigned index, const accum<detail::ComplexTag<Other>, Part> &part) {
    return *this = detail::withPart(*this, index, part);
  }

  // The rest is for the API's own use.

  accum(const detail::Planes<Elems> &planes)
      : parts(detail::pick<2 * Elems, [](unsigned i) { return i / 2 + i % 2 * Elems; }>(
            planes.real, planes.imag)) {}
  detail::Planes<Elems> planes() const {
    return {detail::pick<Elems, [](unsigned i) { return 2 * i; }>(parts.lanes()),
            detail::pick<Elems, [](unsigned i) { return 2 * i + 1; }>(parts.lanes())};
  }

private:
  Parts parts;
};

namespace detail {

template <typename X>
concept ComplexAccum = requires(X sums) { sums.planes(); };

template <unsigned N, typename X>
Planes<N> planesOf(const X &operand) {
  static_assert(kFactorSize<X> == 0 || kFactorSize<X> == N, "the operands differ in size");
  if constexpr (ComplexOperand<X>)
    return accum<cacc64, N>(spread<vector<ElementOf<X>, N>>(operand)).planes();
  else if constexpr (Complex<ElementOf<X>>)
    return planesOf<N>(operand.operand).conjugated();
  else
    return {factor<accum<acc64, N>>(operand), {}};
}

template <unsigned N, typename A, typename B>
Planes<N> complexProduct(const A &a, const B &b) {
  spend<divideUp(N, kAccessBytes / 4)>();
  return planesOf<N>(a) * planesOf<N>(b);
}

template <typename A, typename B>
concept ComplexAlike =
    ComplexOperand<A> && ComplexOperand<B> && std::is_same_v<ElementOf<A>, ElementOf<B>> &&
    (Vector<A> != Vector<B> || (Vector<A> && std::is_same_v<A, B>));

template <typename A, typename B, typename Operation, typename V = VectorAmong<A, B>>
V onParts(const A &a, const B &b, Operation operation) {
  return onNumbers(bothParts(spread<V>(a)), bothParts(spread<V>(b)), operation)
      .template cast_to<ElementOf<V>>();
}

} // namespace detail

template <detail::ComplexOperand X>
auto real(const X &x) {
  if constexpr (Vector<X>)
    return filter_even(detail::bothParts(x));
  else
    return detail::ElementOf<X>(x).real;
}
template <detail::ComplexOperand X>
auto imag(const X &x) {
  if constexpr (Vector<X>)
    return filter_odd(detail::bothParts(x));
  else
    return detail::ElementOf<X>(x).imag;
}

/// The lowest imaginary part has no negative, and stays. op_conj() is exact.
template <detail::ComplexOperand X, typename T = detail::ElementOf<X>>
auto conj(const X &x) {
  if constexpr (Vector<X>) {
    const auto parts = detail::bothParts(x);
    return detail::chosen(detail::laneNumbers<2 * X::size()>() % 2 != 0, parts, neg(parts))
        .template cast_to<T>();
  } else {
    return T{real(x), detail::PartOf<X>(-uint32(imag(x)))};
  }
}
template <detail::ComplexOperand X>
auto op_conj(const X &x) {
  if constexpr (Vector<X>)
    return detail::Conjugated<X>{x};
  else
    return detail::Conjugated<detail::ElementOf<X>>{x};
}

template <detail::OneOf<int16, int32> Result = int32, ComplexVector V>
vector<Result, V::size()> abs_square(const V &v, int shift = 0) {
  // Half of the smallest vector would be too small for one.
  const auto wide = v.template grow<2 * V::size()>();
  return mac_square(mul_square(real(wide)), imag(wide))
      .template to_vector<Result>(shift)
      .template extract<V::size()>(0);
}

template <typename A, typename B>
  requires detail::ComplexAlike<A, B>
auto add(const A &a, const B &b) {
  return detail::onParts(a, b, detail::kPlus);
}
template <typename A, typename B>
  requires detail::ComplexAlike<A, B>
auto sub(const A &a, const B &b) {
  return detail::onParts(a, b, detail::kMinus);
}
template <ComplexVector V>
V neg(const V &v) {
  return sub(V(), v);
}

template <detail::OneOf<cacc32, cacc40, cacc48, cacc56, cacc64> Tag, unsigned Elems>
accum<Tag, Elems> zeros() {
  return {};
}

template <typename Tag = accauto, typename A, typename B>
  requires detail::ComplexFactors<A, B>
auto mul(const A &a, const B &b) {
  return mac(detail::ComplexProductOf<Tag, A, B>(), a, b);
}
template <typename Tag = accauto, typename A, typename B>
  requires detail::ComplexFactors<A, B>
auto negmul(const A &a, const B &b) {
  return msc(detail::ComplexProductOf<Tag, A, B>(), a, b);
}
template <detail::ComplexAccum Sums, typename A, typename B>
  requires detail::ComplexFactors<A, B>
Sums mac(const Sums &sums, const A &a, const B &b) {
  return sums.planes() + detail::complexProduct<Sums::size()>(a, b);
}
template <detail::ComplexAccum Sums, typename A, typename B>
  requires detail::ComplexFactors<A, B>
Sums msc(const Sums &sums, const A &a, const B &b) {
  return sums.planes() - detail::complexProduct<Sums::size()>(a, b);
}

} // namespace aie
