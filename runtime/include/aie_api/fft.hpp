// The stages of a Stockham FFT of complex integers, by decimation in time.
#pragma once

#include "complex.hpp"

namespace aie::detail {

/// The device computes so many butterflies at once.
template <unsigned Radix, unsigned Vectorization, typename Input>
constexpr unsigned kButterflies =
    Radix == 4 && Vectorization == 1 && sizeof(Input) == 8 ? 8 : kAccessBytes / 4;

/// The negative of exp(-2 pi i `power` / `Radix`), as the API rounds it to `shift` fractional bits.
template <unsigned Radix>
cint16 negatedRoot(unsigned power, unsigned shift) {
  const bool isMirrored = 2 * power > Radix;
  const cint16 root = Radix == 3                                  ? cint16{16384, 28378}
                      : (isMirrored ? Radix - power : power) == 1 ? cint16{-10126, 31164}
                                                                  : cint16{26510, 19261};
  const cint16 scaled{int16(root.real >> (15 - shift)), int16(root.imag >> (15 - shift))};
  return isMirrored ? conj(scaled) : scaled;
}

/// Output `k` of a butterfly, from its inputs times their twiddles.
template <unsigned Radix, unsigned N>
Planes<N> butterflyOutput(const Planes<N> (&terms)[Radix], unsigned k, unsigned twiddleShift,
                          bool isInverse) {
  Planes<N> sum = terms[0];
  for (unsigned r = 1; r < Radix; ++r) {
    const unsigned power = r * (isInverse ? Radix - k : k) % Radix;
    if (power == 0) {
      sum = sum + terms[r];
    } else if constexpr (Radix % 2 == 0) {
      const Planes<N> quarterTurn{terms[r].imag, -terms[r].real};
      sum = 2 * power == Radix ? sum - terms[r]
            : power == 1       ? sum + quarterTurn
                               : sum - quarterTurn;
    } else {
      // These roots take a second product, so the first is narrowed.
      const auto term = accum<cacc64, N>(terms[r]).template to_vector<cint32>(twiddleShift);
      sum = sum - planesOf<N>(term) * planesOf<N>(negatedRoot<Radix>(power, twiddleShift));
    }
  }
  return sum;
}

/// Computes N butterflies, from number `first`. `twiddles[r - 1]` is the table for input r.
template <unsigned Radix, unsigned Vectorization, unsigned N, typename Input, typename Twiddle,
          typename Output>
void butterflies(const Input *x, const Twiddle *const *twiddles, unsigned first, unsigned n,
                 unsigned twiddleShift, unsigned shift, bool isInverse, Output *out) {
  constexpr unsigned kProducts = Radix % 2 == 0 ? Radix * Radix / 2 : Radix * (Radix - 1);
  spend<kProducts, Radix * divideUp(N * sizeof(Input), kAccessBytes),
        Radix * divideUp(N * sizeof(Output), kAccessBytes)>();
  Planes<N> terms[Radix];
  for (unsigned r = 0; r < Radix; ++r) {
    Planes<N> input, twiddle;
    for (unsigned lane = 0; lane < N; ++lane) {
      const unsigned group = (first + lane) / Vectorization;
      const Input value = x[(group * Radix + r) * Vectorization + (first + lane) % Vectorization];
      input.real[lane] = value.real;
      input.imag[lane] = value.imag;
      twiddle.real[lane] = r == 0 ? int64_t(1) << twiddleShift : twiddles[r - 1][group].real;
      twiddle.imag[lane] = r == 0 ? 0 : twiddles[r - 1][group].imag;
    }
    terms[r] = input * twiddle.conjugated(isInverse);
  }
  for (unsigned k = 0; k < Radix; ++k) {
    const accum<cacc64, N> sums = butterflyOutput(terms, k, twiddleShift, isInverse);
    writeBytes(out + k * (n / Radix) + first, sums.template to_vector<Output>(shift));
  }
}

} // namespace aie::detail

// These are outside namespace `aie`, where the cost model would count the loop's body only once.
namespace tessera_fft {

template <unsigned Vectorization, typename Input, typename Twiddle, unsigned Tables,
          typename Output>
void stage(const Input *x, const Twiddle *const (&twiddles)[Tables], unsigned n,
           unsigned twiddleShift, unsigned shift, bool isInverse, Output *out, const char *file,
           int line) {
  using namespace aie::detail;
  constexpr unsigned kRadix = Tables + 1, kAtOnce = kButterflies<kRadix, Vectorization, Input>;
  static_assert(Complex<Input> && Complex<Output> && std::is_same_v<Twiddle, cint16>,
                "Tessera's FFT stages take cint16 or cint32, with twiddles of cint16");
  static_assert(Vectorization % kAtOnce == 0 || (kRadix == 2 && kAtOnce % Vectorization == 0) ||
                    (kRadix == 4 && (Vectorization == 1 || Vectorization == 4)),
                "the device has no FFT stage of this radix and vectorization; "
                "docs/reference/kernel-api.md lists them");
  if (n == 0 || n % (kRadix * kAtOnce) != 0 || n % (kRadix * Vectorization) != 0)
    __tessera_fault("runs an FFT stage on {0} points, which must be a multiple of {1}", n,
                    kRadix * (Vectorization > kAtOnce ? Vectorization : kAtOnce), file, line);
  if (twiddleShift > 15 || (twiddleShift == 0 && kRadix % 2 != 0))
    __tessera_fault("gives twiddles {0} fractional bits, but this FFT stage takes {1} to 15",
                    twiddleShift, kRadix % 2, file, line);
  checkAligned<kAccessBytes>(x, file, line);
  checkAligned<kAccessBytes>(out, file, line);
  for (const Twiddle *table : twiddles)
    checkAligned<kAccessBytes>(table, file, line);
  for (unsigned first = 0; first < n / kRadix; first += kAtOnce)
    butterflies<kRadix, Vectorization, kAtOnce>(x, twiddles, first, n, twiddleShift, shift,
                                                isInverse, out);
}

#define TESSERA_LIST(...) __VA_ARGS__
#define TESSERA_STAGE(NAME, PARAMETERS, ...)                                                       \
  template <unsigned Vectorization, typename Input, typename Output, typename Twiddle>             \
  void NAME(const Input *x, TESSERA_LIST PARAMETERS, unsigned n, unsigned twiddleShift,            \
            unsigned shift, bool isInverse, Output *out, const char *file = __builtin_FILE(),      \
            int line = __builtin_LINE()) {                                                         \
    const Twiddle *const twiddles[] = {__VA_ARGS__};                                               \
    stage<Vectorization>(x, twiddles, n, twiddleShift, shift, isInverse, out, file, line);         \
  }
TESSERA_STAGE(fft_dit_r2_stage, (const Twiddle *tw), tw)
TESSERA_STAGE(fft_dit_r3_stage, (const Twiddle *tw0, const Twiddle *tw1), tw0, tw1)
// The API takes the first two tables of radix 4 the other way round.
TESSERA_STAGE(fft_dit_r4_stage, (const Twiddle *tw0, const Twiddle *tw1, const Twiddle *tw2), tw1,
              tw0, tw2)
TESSERA_STAGE(fft_dit_r5_stage,
              (const Twiddle *tw0, const Twiddle *tw1, const Twiddle *tw2, const Twiddle *tw3), tw0,
              tw1, tw2, tw3)
#undef TESSERA_STAGE
#undef TESSERA_LIST

} // namespace tessera_fft

namespace aie {

using tessera_fft::fft_dit_r2_stage;
using tessera_fft::fft_dit_r3_stage;
using tessera_fft::fft_dit_r4_stage;
using tessera_fft::fft_dit_r5_stage;

} // namespace aie
