// Functions of floating point. The multiplier takes bfloat16 and the adder float, so a float enters
// a product as two bfloat16, which keep 16 of its bits. AIE2P's own exp2 and tanh are not used:
// they can be several percent off, and AIE2 lacks them. All of this needs saturation off.
#pragma once

#include "vectors.h"

namespace aie_kernels {

/// The products of one instruction.
constexpr unsigned kFloatLanes = __AIE_ARCH__ == 20 ? 16 : 32;

template <unsigned N = kFloatLanes>
using Floats = aie::accum<accfloat, N>;
template <unsigned N = kFloatLanes>
using Bfloats = aie::vector<bfloat16, N>;

template <typename T, unsigned N>
__aie_inline inline Floats<N> widen(const aie::vector<T, N> &v) {
  Floats<N> wide;
  wide.from_vector(v);
  return wide;
}

template <unsigned N>
__aie_inline inline Bfloats<N> narrow(const Floats<N> &x) {
  return x.template to_vector<bfloat16>();
}

template <unsigned N = kFloatLanes>
__aie_inline inline Floats<N> spread(float x) {
  return widen(aie::broadcast<float, N>(x));
}

template <unsigned N>
__aie_inline inline aie::vector<int32_t, N> bitsOf(const Floats<N> &x) {
  return x.template to_vector<float>().template cast_to<int32_t>();
}

template <unsigned N>
__aie_inline inline Floats<N> ofBits(const aie::vector<int32_t, N> &bits) {
  return widen(bits.template cast_to<float>());
}

/// Finite floats, each as the sum of two bfloat16.
template <unsigned N>
struct Split {
  Bfloats<N> high, low;
};

template <unsigned N>
__aie_inline inline Split<N> split(const Floats<N> &x) {
  const Bfloats<N> high = narrow(x);
  return {high, narrow(aie::sub(x, widen(high)))};
}

/// The same for one number. A constant is split by the compiler.
struct Factor {
  bfloat16 high, low;

  constexpr Factor(float x) : high(bfloat16(x)), low(bfloat16(x - float(high))) {}
};

template <unsigned N = kFloatLanes>
__aie_inline inline Split<N> split(const Factor &x) {
  return {aie::broadcast<bfloat16, N>(x.high), aie::broadcast<bfloat16, N>(x.low)};
}

template <unsigned N>
__aie_inline inline Floats<N> product(const Split<N> &a, const Bfloats<N> &b) {
  return aie::mac(aie::mul(a.low, b), a.high, b);
}

template <unsigned N>
__aie_inline inline Floats<N> product(const Split<N> &a, const Split<N> &b) {
  return aie::mac(product(a, b.high), a.high, b.low);
}

template <unsigned N>
__aie_inline inline Bfloats<N> limited(const Bfloats<N> &x, bfloat16 least, bfloat16 most) {
  return aie::min(aie::max(x, least), most);
}

inline float sumOf(int count, const bfloat16 *in) {
  const auto add = [](const Floats<> &sums, const Bfloats<> &x) {
    return aie::add(sums, widen(x));
  };
  const Floats<> sums = foldVectors<kFloatLanes>(count, in, bfloat16(0.0F), spread(0), add);
  return aie::reduce_add(sums.to_vector<float>());
}

constexpr int32_t kInfinityBits = 0x7F800000;

/// Two to the power of t, for t from -250 to 128. Subnormal results are 0.
template <unsigned N>
__aie_inline inline Floats<N> powerOfTwo(const Floats<N> &t) {
  // This sum keeps no fraction, and holds t's nearest integer in its lowest bits.
  const Floats<N> rounder = spread<N>(0x1.8p23F), whole = aie::add(t, rounder);
  const Split<N> f = split(aie::sub(t, aie::sub(whole, rounder)));
  // The cubic that is 1 at 0 and closest to 2^f from -1/2 to 1/2.
  const Bfloats<N> curve = narrow(aie::mac(spread<N>(0.242211F), f.high, bfloat16(0.055009F)));
  const Floats<N> slope = aie::mac(spread<N>(0.693282F), f.high, curve);
  const Floats<N> power = aie::add(spread<N>(1), product(split(slope), f));
  const auto bits = aie::add(bitsOf(power), aie::upshift(bitsOf(whole), 23));
  return ofBits(aie::select(bits, int32_t(0), aie::lt(bits, int32_t(1 << 23))));
}

constexpr Factor kLog2OfE = 1.44269504F, kLog2OfInverseE = -1.44269504F;

template <unsigned N>
__aie_inline inline Floats<N> exponential(const Bfloats<N> &x) {
  constexpr bfloat16 kVanishing = -100.0F, kLastFinite = 88.5F;
  const Floats<N> power =
      powerOfTwo(product(split<N>(kLog2OfE), limited(x, kVanishing, kLastFinite)));
  return ofBits(aie::select(bitsOf(power), kInfinityBits, aie::gt(x, kLastFinite)));
}

/// e to the power of -|x|.
template <unsigned N>
__aie_inline inline Floats<N> decay(const Floats<N> &x) {
  // Magnitudes are in the order of their bits.
  const auto magnitude = aie::bit_and(int32_t(INT32_MAX), bitsOf(x));
  const Floats<N> finite = ofBits(aie::min(magnitude, __builtin_bit_cast(int32_t, 100.0F)));
  return powerOfTwo(product(split(finite), split<N>(kLog2OfInverseE)));
}

/// 1 / (1 + x) for x from 0 to 1: a straight line, and two of Newton's steps.
template <unsigned N>
__aie_inline inline Floats<N> inverseOfOnePlus(const Floats<N> &x) {
  const Floats<N> one = spread<N>(1);
  const Split<N> d = split(aie::add(one, x));
  Bfloats<N> guess = narrow(aie::msc(spread<N>(24.0F / 17), d.high, bfloat16(8.0F / 17)));
  guess = narrow(aie::mac(widen(guess), guess, narrow(aie::msc(one, d.high, guess))));
  return aie::mac(widen(guess), guess, narrow(aie::sub(one, product(d, guess))));
}

/// 1 / (1 + e^-x).
template <unsigned N>
__aie_inline inline Floats<N> logistic(const Floats<N> &x) {
  const Floats<N> small = decay(x), above = inverseOfOnePlus(small);
  const Floats<N> below = product(split(small), split(above));
  return ofBits(aie::select(bitsOf(above), bitsOf(below), aie::lt(bitsOf(x), int32_t(0))));
}

/// Beyond this the gates of SiLU and GELU are fully open, or in GELU's case shut.
constexpr bfloat16 kGateLimit = 20.0F;

/// x times the logistic function of `gate`.
template <unsigned N>
__aie_inline inline Bfloats<N> gated(const Bfloats<N> &x, const Floats<N> &gate) {
  const Bfloats<N> result = narrow(product(split(logistic(gate)), x));
  return aie::select(result, x, aie::gt(x, kGateLimit));
}

template <unsigned N>
__aie_inline inline Bfloats<N> hyperbolicTangent(const Bfloats<N> &x) {
  const Floats<N> small = decay(aie::mul(x, bfloat16(2.0F)));
  const Bfloats<N> magnitude =
      narrow(product(split(aie::sub(spread<N>(1), small)), split(inverseOfOnePlus(small))));
  const auto sign = aie::bit_and(int16_t(INT16_MIN), x.template cast_to<int16_t>());
  const auto bits = aie::bit_or(sign, magnitude.template cast_to<int16_t>());
  // Near 0 the difference loses its bits, and the answer is x.
  return aie::select(bits.template cast_to<bfloat16>(), x, aie::lt(aie::abs(x), bfloat16(0x1p-5F)));
}

/// As mapVectors, but a NaN goes through, which the functions above would take for a large number.
template <typename Function>
__aie_inline inline void mapNumbers(int count, bfloat16 *out, Function function,
                                    const bfloat16 *in) {
  const auto onNumbers = [&](const Bfloats<> &x) __aie_inline {
    const auto magnitude = aie::bit_and(int16_t(INT16_MAX), x.cast_to<int16_t>());
    return aie::select(function(x), x, aie::gt(magnitude, int16_t(0x7F80)));
  };
  mapVectors<kFloatLanes>(count, out, onNumbers, in);
}

} // namespace aie_kernels
