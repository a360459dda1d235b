// aie::mmul: the product of two small matrices, each held row by row in a vector.
#pragma once

#include "../tessera/matrix_product.h"
#include "block_vector.hpp"
#include "mmul_shapes.hpp"
#include "multiply.hpp"
#include "sparse_vector.hpp"

namespace aie {
namespace detail {

template <unsigned M, unsigned K, unsigned N, typename A, typename B, typename Wanted>
struct MatrixSums {
  static constexpr bool kIsFloat = Float<A> || !Element<A>;
  using Asked = std::conditional_t<kIsFloat, TagFor<Wanted, float, float>, TagFor<Wanted, A, B>>;
  static constexpr unsigned kAskedBits = 8 * sizeof(typename Asked::Sum);
  static constexpr unsigned kDenseBits =
      matrixSumBits(kFactorOf<A>, kFactorOf<B>, {M, K, N}, kAskedBits);
  static constexpr unsigned kSparseBits =
      SparseElement<B> ? matrixSumBits(kFactorOf<A>, kSparseFactorOf<B>, {M, K, N}, kAskedBits) : 0;
  static constexpr unsigned kBits = kDenseBits != 0 ? kDenseBits : kSparseBits;
  static_assert(!Complex<B>, "a complex right factor of an aie::mmul needs a complex left one");
  static_assert(kBits != 0,
                "the device has no aie::mmul of this shape for matrices of these "
                "types and this accumulator; docs/reference/kernel-api.md lists the shapes");
  using Tag = std::conditional_t<kIsFloat, accfloat, IntegerTag<kBits == 64 ? 64 : 32>>;
};

} // namespace detail

template <unsigned M_, unsigned K_, unsigned N_, typename TypeA, typename TypeB = TypeA,
          typename Tag = accauto>
class mmul {
  using Sums = detail::MatrixSums<M_, K_, N_, TypeA, TypeB, Tag>;

public:
  static constexpr unsigned M = M_, K = K_, N = N_;
  static constexpr unsigned size_A = M * K, size_B = K * N, size_C = M * N;
  using accum_type = accum<typename Sums::Tag, size_C>;
  static constexpr unsigned accum_bits = Sums::kAskedBits;

  /// Makes the next mac() start afresh. Until then the sums stay as they are.
  bool zero = false;

  static constexpr unsigned size() { return size_C; }

  mmul() = default;
  mmul(bool zero) : zero(zero) {}
  template <typename Other>
  mmul(const accum<Other, size_C> &start) : sums(start), low(lowOf(sums)) {}
  mmul(const detail::Directed<accum_type, false> &start) : mmul(start.sums) {}
  template <typename T>
  mmul(const vector<T, size_C> &start, int shift = 0) : mmul(accum_type(start, shift)) {}

  template <typename A, typename B>
  mmul &mul(const A &a, const B &b) {
    *this = mmul();
    return mac(a, b);
  }

  template <std::same_as<TypeA> A, std::same_as<TypeB> B>
  mmul &mac(const vector<A, size_A> &a, const vector<B, size_B> &b) {
#if __AIE_ARCH__ == 21 && AIE_API_EMULATE_BFLOAT16_MMUL_WITH_BFP16
    if constexpr (std::is_same_v<A, bfloat16> && K == detail::kBlockLanes && N == 8)
      return mac(a, op_transpose(block_vector<bfp16ebs8, size_B>::ofNumbers(
                        detail::transposed<K, N>(b.numbers()))));
    else
#endif
      return addProduct(a.numbers(), b.numbers());
  }

  template <detail::VectorFactor A, detail::VectorFactor B>
    requires(detail::kIsModified<A> || detail::kIsModified<B>)
  mmul &mac(const A &a, const B &b) {
    static_assert(std::is_same_v<detail::ElementOf<A>, TypeA> && A::size() == size_A &&
                      std::is_same_v<detail::ElementOf<B>, TypeB> && B::size() == size_B,
                  "a factor does not have the type and size that the mmul names");
    static_assert(detail::AtMostSigned<A> && detail::AtMostSigned<B>,
                  "the device's aie::mmul heeds only op_sign, and would multiply the unchanged "
                  "vector; use aie::neg, aie::abs, aie::min or aie::max");
    return addProduct(a.numbers(), b.numbers());
  }

  /// A sparse matrix comes column by column.
  template <detail::AtMostSigned A, std::same_as<TypeB> B>
    requires(std::is_same_v<detail::ElementOf<A>, TypeA> && A::size() == size_A)
  mmul &mac(const A &a, const sparse_vector<B, size_B> &b) {
    return addProduct</*IsSparse=*/true>(a.numbers(), detail::transposed<N, K>(b.numbers()));
  }

#if __AIE_ARCH__ == 21
  /// Blocks run along K, so B comes transposed. As templates, these two ask nothing of a shape that
  /// is too small for blocks.
  template <unsigned Elems>
    requires(Elems == size_B)
  mmul &mac(const block_vector<bfp16ebs8, size_A> &a, const detail::Transposed<Elems> &b) {
    clearIfAsked();
    detail::spend<detail::divideUp(M * K * N, 512)>();
    sums = sums.lanes() + detail::matrixProduct<M, K, N>(
                              a.numbers(), detail::transposed<N, K>(b.blocks.numbers()));
    return *this;
  }
  template <unsigned Elems>
    requires(Elems == size_B)
  mmul &mac(const vector<bfloat16, size_A> &a, const detail::Transposed<Elems> &b) {
    return mac(block_vector<bfp16ebs8, size_A>::ofNumbers(a.numbers()), b);
  }
#endif

  /// Settles floating point only now, to keep that out of inner loops.
  accum_type to_accum() const { return detail::settled(sums.lanes()); }
  operator accum_type() const { return to_accum(); }

  template <typename T>
  auto to_vector(int shift = 0) const {
    if constexpr (kKeepsLow) {
      const bool lowSuffices = detail::saturation() == detail::kWrap && shift >= 0 &&
                               shift + detail::type_bits_v<T> <= 32 &&
                               (shift == 0 || !(detail::rounding() & detail::kFlipIfNegative));
      if (__builtin_constant_p(lowSuffices) && lowSuffices)
        return accum<acc32, size_C>(low).template to_vector<T>(shift);
    }
    return to_accum().template to_vector<T>(shift);
  }
  template <typename T>
  vector<T, size_C> to_vector_sign(bool isSigned, int shift = 0) const {
    return sums.template to_vector_sign<T>(isSigned, shift);
  }

private:
  using Lane = typename accum_type::Lane;
  static constexpr bool kKeepsLow = std::is_same_v<Lane, int64_t>;
  using Low = detail::Lanes<int32_t, size_C>;

  void clearIfAsked() {
    if (zero)
      *this = mmul();
  }

  template <bool IsSparse = false, typename A, typename B>
  mmul &addProduct(A a, B b) {
    static_assert(IsSparse || Sums::kDenseBits != 0,
                  "the device has this shape of aie::mmul only with an aie::sparse_vector");
    static_assert(!IsSparse || Sums::kSparseBits != 0,
                  "the device has this shape of aie::mmul only for dense matrices");
    constexpr unsigned kProducts = M * K * N / (IsSparse ? 2 : 1);
    detail::spend<detail::productCycles<TypeA, TypeB>(kProducts, kProducts)>();
    clearIfAsked();
    sums = sums.lanes() + detail::productAs<Lane, M, K, N>(detail::flushed(a), detail::flushed(b));
    if constexpr (kKeepsLow)
      low += detail::productAs<int32_t, M, K, N>(a, b);
    return *this;
  }

  static Low lowOf(const accum_type &sums) {
    if constexpr (kKeepsLow)
      return detail::convert<int32_t>(sums.lanes());
    else
      return {};
  }

  accum_type sums;
  /// The low halves of 64-bit sums, which the host forms several times faster. The optimiser drops
  /// whichever of the two to_vector() does not read.
  Low low = {};
};

} // namespace aie
