// Sliding products and matrix products of complex integers.
#pragma once

#include "complex.hpp"
#include "mmul.hpp"
#include "sliding_mul.hpp"

#include <algorithm>

namespace aie {
namespace detail {

template <typename A, typename B>
consteval bool multipliesComplex(MatrixShape wanted) {
  const auto among = [wanted](std::initializer_list<MatrixShape> shapes) {
    return std::find(shapes.begin(), shapes.end(), wanted) != shapes.end();
  };
  constexpr bool kIsAie2 = __AIE_ARCH__ == 20;
  if (std::is_same_v<A, cint16> && std::is_same_v<B, cint16>)
    return kIsAie2 ? among({{1, 4, 8}, {2, 4, 8}}) : among({{1, 4, 8}, {2, 2, 16}});
  if (std::is_same_v<A, cint16> && sizeof(B) == 2)
    return kIsAie2 ? among({{2, 4, 8}, {4, 4, 4}}) : among({{2, 4, 8}, {4, 4, 8}});
  if (std::is_same_v<A, cint16>)
    return kIsAie2 && !Complex<B> && among({{2, 4, 8}, {4, 4, 4}});
  if (std::is_same_v<B, cint16>)
    return kIsAie2 ? among({{1, 2, 4}, {1, 2, 8}, {2, 2, 8}, {1, 4, 8}, {2, 4, 8}})
                   : among({{1, 2, 4}, {1, 2, 8}, {1, 2, 16}});
  if (std::is_same_v<B, cint32>)
    return among({{1, 2, 8}});
  return kIsAie2 && (among({{4, 2, 4}}) || (sizeof(B) == 2 && among({{4, 4, 4}})));
}

/// Lane i of the result is lane `Source`(i, `step`) of the operand.
template <unsigned N, auto Source, unsigned Size>
Planes<N> gathered(const Planes<Size> &from, unsigned step) {
  Planes<N> to;
  for (unsigned lane = 0; lane < N; ++lane) {
    to.real[lane] = from.real[Source(lane, step) % Size];
    to.imag[lane] = from.imag[Source(lane, step) % Size];
  }
  return to;
}

} // namespace detail

template <unsigned M_, unsigned K_, unsigned N_, detail::Complex TypeA, typename TypeB,
          typename Tag>
class mmul<M_, K_, N_, TypeA, TypeB, Tag> {
  static_assert(detail::ComplexFactors<TypeA, TypeB> &&
                    detail::multipliesComplex<TypeA, TypeB>({M_, K_, N_}),
                "the device has no aie::mmul of this shape for these complex types; "
                "docs/reference/kernel-api.md lists the shapes");

public:
  static constexpr unsigned M = M_, K = K_, N = N_;
  static constexpr unsigned size_A = M * K, size_B = K * N, size_C = M * N;
  using accum_type = accum<cacc64, size_C>;

  static constexpr unsigned size() { return size_C; }

  mmul() = default;
  mmul(const accum_type &start) : sums(start) {}
  template <typename T>
  mmul(const vector<T, size_C> &start, int shift = 0) : sums(start, shift) {}

  mmul &mul(const vector<TypeA, size_A> &a, const vector<TypeB, size_B> &b) {
    *this = mmul();
    return mac(a, b);
  }
  mmul &mac(const vector<TypeA, size_A> &a, const vector<TypeB, size_B> &b) {
    detail::spend<detail::productCycles<TypeA, TypeB>(M * K * N, M * K * N)>();
    const auto left = detail::planesOf<size_A>(a);
    const auto right = detail::planesOf<size_B>(b);
    constexpr auto kInLeft = [](unsigned i, unsigned k) { return i / N * K + k; };
    constexpr auto kInRight = [](unsigned i, unsigned k) { return k * N + i % N; };
    for (unsigned k = 0; k < K; ++k)
      sums = sums.planes() + detail::gathered<size_C, kInLeft>(left, k) *
                                 detail::gathered<size_C, kInRight>(right, k);
    return *this;
  }

  accum_type to_accum() const { return sums; }
  operator accum_type() const { return sums; }
  template <typename T>
  vector<T, size_C> to_vector(int shift = 0) const {
    return sums.template to_vector<T>(shift);
  }

private:
  accum_type sums;
};

template <unsigned Lanes, unsigned Points, int CoeffStep, int DataStepX, int DataStepY,
          typename CoeffType, typename DataType, typename Tag>
  requires detail::ComplexFactors<CoeffType, DataType>
struct sliding_mul_ops<Lanes, Points, CoeffStep, DataStepX, DataStepY, CoeffType, DataType, Tag> {
  static_assert(CoeffStep == 1 && DataStepX == 1 && DataStepY == 1,
                "a sliding product of complex numbers steps by 1");
  static constexpr unsigned lanes = Lanes, points = Points;
  using coeff_type = CoeffType;
  using data_type = DataType;
  using accum_type = accum<std::conditional_t<std::is_same_v<Tag, accauto>, cacc64, Tag>, Lanes>;

  template <unsigned Coeffs, unsigned Data>
  static accum_type mul(const vector<CoeffType, Coeffs> &coeff, unsigned coeffStart,
                        const vector<DataType, Data> &data, unsigned dataStart) {
    return mac(accum_type(), coeff, coeffStart, data, dataStart);
  }
  template <detail::ComplexAccum Sums, unsigned Coeffs, unsigned Data>
  static Sums mac(Sums sums, const vector<CoeffType, Coeffs> &coeff, unsigned coeffStart,
                  const vector<DataType, Data> &data, unsigned dataStart) {
    detail::spend<detail::productCycles<CoeffType, DataType>(Lanes * Points, 8 * Lanes)>();
    const auto weights = detail::planesOf<Coeffs>(coeff);
    const auto samples = detail::planesOf<Data>(data);
    constexpr auto kSame = [](unsigned, unsigned first) { return first; };
    constexpr auto kWindow = [](unsigned lane, unsigned first) { return first + lane; };
    for (unsigned point = 0; point < Points; ++point)
      sums = sums.planes() + detail::gathered<Lanes, kSame>(weights, coeffStart + point) *
                                 detail::gathered<Lanes, kWindow>(samples, dataStart + point);
    return sums;
  }
};

} // namespace aie
