// Complex arithmetic against std::complex, and FFTs against the definition of the transform.
#include "harness.h"

#include <complex>

using Number = std::complex<Exact>;

Number numberOf(auto z) { return {Exact(z.real), Exact(z.imag)}; }
/// Lane i of a vector that holds the two parts in turn.
Exact part(Number z, unsigned i) { return i % 2 ? z.imag() : z.real(); }

template <typename T, typename Part>
void checkArithmetic() {
  const auto a = randomVector<Part, 16>().template cast_to<T>();
  const auto b = randomVector<int16, 16>().cast_to<cint16>();
  const auto c = randomVector<Part, 16>().template cast_to<T>();
  const auto weights = randomVector<int16, 8>();
  const auto x = [&](unsigned i) { return numberOf(a[i / 2]); };
  const auto y = [&](unsigned i) { return numberOf(b[i / 2]); };
  const auto parts = [](const auto &v) { return aie::vector_cast<Part>(v); };
#define EXPECT_SUMS(sums, wanted)                                                                  \
  EXPECT_LANES(parts((sums).template to_vector<T>(15)),                                            \
               saturated<Part>(rounded(part(wanted, i) / 32768)))
  EXPECT_LANES(aie::real(a), aie::real(a[i]));
  EXPECT_LANES(aie::imag(a), a[i].imag);
  EXPECT(aie::conj(a[1]).imag, as<Part>(-x(2).imag()));
  EXPECT_LANES(parts(aie::conj(a)), as<Part>(part(std::conj(x(i)), i)));
  EXPECT_LANES(parts(aie::neg(a)), as<Part>(part(-x(i), i)));
  EXPECT_LANES(parts(aie::add(a, c)), as<Part>(part(x(i) + numberOf(c[i / 2]), i)));
  EXPECT_LANES(parts(aie::sub(c[3], a)), as<Part>(part(numberOf(c[3]) - x(i), i)));
  EXPECT_LANES(parts(aie::reverse(a)), part(x(15 - i), i));
  EXPECT_SUMS(aie::mul(a, b), x(i) * y(i));
  EXPECT_SUMS(aie::negmul<cacc48>(aie::op_conj(a), b[2]), -std::conj(x(i)) * y(4));
  EXPECT_SUMS(aie::mac(aie::mul(weights, a), a, aie::op_conj(b)),
              x(i) * (std::conj(y(i)) + Exact(weights[i / 2])));
  EXPECT_SUMS(aie::msc(aie::accum<cacc64, 8>(a, 3), a, int16(5)), x(i) * Exact(3));
  auto sums = aie::zeros<cacc64, 16>();
  EXPECT_SUMS(sums.insert(1, aie::mul(a, b)).template extract<8>(1), x(i) * y(i));
  EXPECT_LANES(aie::abs_square(b), as<int32>(std::norm(y(2 * i)) + 0.25L));
}

void checkSumsOfProducts() {
  const auto a = randomVector<int16, 8>().cast_to<cint16>();
  const auto b = randomVector<int16, 64>().cast_to<cint16>();
  const auto weights = randomVector<int16, 16>();
  const auto sumOf = [](auto term) { return term(0) + term(1) + term(2) + term(3); };
#define EXPECT_HIGH(sums, term)                                                                    \
  EXPECT_LANES((sums).template to_vector<cint32>(4).template cast_to<int32>(),                     \
               rounded(part(sumOf([&](unsigned k) { return term; }), i) / 16))
  EXPECT_HIGH((aie::mmul<1, 4, 8, cint16>().mul(a, b).mac(a, b)),
              numberOf(a[k]) * numberOf(b[8 * k + i / 2]) * Exact(2));
  EXPECT_HIGH((aie::sliding_mul<8, 4>(weights, 14, b, 27)),
              Exact(weights[(14 + k) % 16]) * numberOf(b[(27 + k + i / 2) % 32]));
  aie::partial_sliding_mul<8, 4, 1, 1, 1, cint16, cint16> filter;
  filter.mul(a, 0, b, 0);
  filter.mac(a, 0, b, 4);
  EXPECT_HIGH(filter, numberOf(a[k]) * (numberOf(b[k + i / 2]) + numberOf(b[4 + k + i / 2])));
}

/// Runs stages of these radices, the last of which has a vectorization of `Last`. That leaves so
/// many transforms side by side.
template <unsigned Last, unsigned... Radix>
void checkTransform(bool isInverse) {
  constexpr unsigned kPoints = (Radix * ...), kN = kPoints * Last, kShift = 14;
  const Exact turn = 2 * M_PIl;
  alignas(64) cint32 input[kN], from[kN], to[kN];
  for (cint32 &z : input)
    z = {int16(randomBits()), int16(randomBits())};
  std::copy_n(input, kN, from);
  const auto runStages = [&]<unsigned Done, unsigned R, unsigned... Rest>(auto self) {
    constexpr unsigned kV = kN / Done / R;
    alignas(64) cint16 tw[4][kN];
    for (unsigned r = 1; r < R; ++r)
      for (unsigned j = 0; j < Done; ++j) {
        const Number w = std::polar<Exact>(1 << kShift, -turn * r * j / (Done * R));
        tw[r - 1][j] = {int16(lroundl(w.real())), int16(lroundl(w.imag()))};
      }
    if constexpr (R == 2)
      aie::fft_dit_r2_stage<kV>(from, tw[0], kN, kShift, kShift, isInverse, to);
    else if constexpr (R == 3)
      aie::fft_dit_r3_stage<kV>(from, tw[0], tw[1], kN, kShift, kShift, isInverse, to);
    else if constexpr (R == 4)
      aie::fft_dit_r4_stage<kV>(from, tw[1], tw[0], tw[2], kN, kShift, kShift, isInverse, to);
    else
      aie::fft_dit_r5_stage<kV>(from, tw[0], tw[1], tw[2], tw[3], kN, kShift, kShift, isInverse, to);
    std::copy_n(to, kN, from);
    if constexpr (sizeof...(Rest) > 0)
      self.template operator()<Done * R, Rest...>(self);
  };
  runStages.template operator()<1, Radix...>(runStages);
  Number roots[kPoints];
  for (unsigned k = 0; k < kPoints; ++k)
    roots[k] = std::polar<Exact>(1, (isInverse ? turn : -turn) * k / kPoints);
  for (unsigned k = 0; k < kN; ++k) {
    Number wanted;
    for (unsigned j = 0; j < kPoints; ++j)
      wanted += numberOf(input[j * Last + k % Last]) * roots[j * (k / Last) % kPoints];
    // Results are about 200000, and twiddles have 14 bits.
    EXPECT(std::abs(numberOf(to[k]) - wanted) < 100, true);
  }
}

/// One stage rounds once, by the core's modes.
void checkStage() {
  const auto x = randomVector<int16, 64>().cast_to<cint16>();
  const auto tw = randomVector<int16, 32>().cast_to<cint16>();
  alignas(64) cint16 in[32], twiddles[16], out[32];
  aie::store_v(in, x), aie::store_v(twiddles, tw);
  aie::fft_dit_r2_stage<1>(in, twiddles, 32, 15, 16, false, out);
  const auto wanted = [&](unsigned k) {
    return numberOf(x[k % 16 * 2]) * Exact(32768) +
           numberOf(x[k % 16 * 2 + 1]) * numberOf(tw[k % 16]) * Exact(k < 16 ? 1 : -1);
  };
  EXPECT_LANES(aie::load_v<32>(out).cast_to<int16>(),
               saturated<int16>(rounded(part(wanted(i / 2), i) / 65536)));
  EXPECT_FAULT(aie::fft_dit_r2_stage<1>(in, twiddles, 24, 15, 15, false, out));
  EXPECT_FAULT(aie::fft_dit_r2_stage<1>(in, twiddles, 32, 16, 15, false, out));
  EXPECT_FAULT(aie::fft_dit_r2_stage<1>(in, twiddles + 1, 32, 15, 15, false, out));
}

void checkAll() {
  checkArithmetic<cint16, int16>();
  checkArithmetic<cint32, int32>();
  checkSumsOfProducts();
  checkStage();
  static unsigned round = 0;
  if (round++ < 2) {
    checkTransform<1, 2, 2, 4, 4>(round == 2);
    checkTransform<16, 2, 3, 5>(round == 2);
  }
}
