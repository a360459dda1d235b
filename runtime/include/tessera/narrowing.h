// How a core narrows a number: its rounding and saturation modes, and what they do.
#pragma once

#include "float_unit.h"

/// The values are the hardware's. The low three bits say which way to go, and the next one says
/// that this applies only to ties.
enum : unsigned {
  rnd_floor = 0,
  rnd_ceil = 1,
  rnd_sym_floor = 2,
  rnd_sym_ceil = 3,
  rnd_neg_inf = 8,
  rnd_pos_inf = 9,
  rnd_sym_zero = 10,
  rnd_sym_inf = 11,
  rnd_conv_even = 12,
  rnd_conv_odd = 13,
};

namespace aie::detail {

enum RoundingBit : unsigned { kUp = 1, kFlipIfNegative = 2, kFlipIfOdd = 4, kNearest = 8 };
enum Saturation : unsigned { kWrap = 0, kSaturate = 1, kSymmetric = 3 };

inline unsigned rounding() { return TESSERA_CORE.control[TESSERA_ROUNDING]; }
inline unsigned saturation() { return TESSERA_CORE.control[TESSERA_SATURATION]; }
inline void setRounding(unsigned mode) { TESSERA_CORE.control[TESSERA_ROUNDING] = mode; }
inline void setSaturation(unsigned mode) { TESSERA_CORE.control[TESSERA_SATURATION] = mode; }

/// Divides signed lanes by 2 to the `shift`, which is from 1 to their width less 1.
template <HostVector V>
V roundOff(V value, V shift, unsigned mode) {
  using Lane = LaneOf<V>;
  using Unsigned = Lanes<__type_pack_element<sizeof(Lane) / 8, uint32_t, uint64_t>, kCount<V>>;
  const auto flag = [mode](RoundingBit bit) { return splat<V>(mode & bit ? -1 : 0); };
  const V floor = value >> shift;
  const V up =
      flag(kUp) ^ (flag(kFlipIfNegative) & (value < 0)) ^ (flag(kFlipIfOdd) & -(floor & 1));
  const V fraction = ~(splat<V>(-1) << shift);
  const V bias = mode & kNearest ? (fraction >> 1) - up : fraction & up;
  return floor + V((Unsigned(value & fraction) + Unsigned(bias)) >> Unsigned(shift));
}

constexpr int kLongestShift = 59;
/// Narrowing starts from four bits below the accumulator's lowest, so it can shift that far left.
constexpr int kLeastShiftDown = -4;

inline void checkShift(int shift, int least) {
  if (shift < least || shift > kLongestShift)
    __tessera_fault("shifts an accumulator by {0} bits, but a core shifts it only by {1} to 59",
                    shift, least, nullptr, 0);
}

/// Multiplies signed lanes by 2 to the `shift`, under the saturation mode.
template <HostVector V>
V raised(V value, int shift) {
  using Lane = LaneOf<V>;
  constexpr int kWidest = 8 * sizeof(Lane) - 1;
  constexpr Lane kHigh = ~0ULL >> (64 - kWidest);
  const V wrapped = shift > kWidest ? V{} : value << Lane(shift);
  if (saturation() == kWrap)
    return wrapped;
  const V extreme = value < 0 ? splat<V>(-kHigh - 1) : splat<V>(kHigh);
  return wrapped >> Lane(shift > kWidest ? 0 : shift) == value ? wrapped : extreme;
}

template <HostVector V>
V shiftDown(V value, int shift) {
  using Lane = LaneOf<V>;
  constexpr int kWidest = 8 * sizeof(Lane) - 1;
  checkShift(shift, kLeastShiftDown);
  if (shift < 0)
    return raised(value, -shift);
  if (shift == 0)
    return value;
  if (shift > kWidest) {
    // Of the bits that go first, rounding needs to know only whether any was set.
    const Lane excess = shift - kWidest;
    value = (value >> excess) | (((value & ~(splat<V>(-1) << excess)) != 0) & 1);
    shift = kWidest;
  }
  return roundOff(value, splat<V>(shift), rounding());
}

template <typename Accumulator, HostVector V>
Lanes<Accumulator, kCount<V>> shiftUp(V value, int shift) {
  checkShift(shift, 0);
  const auto wide = convert<Accumulator>(value);
  constexpr int kSpareBits = 8 * (int(sizeof(Accumulator)) - int(sizeof value[0]));
  return shift == 0 || shift < kSpareBits ? wide << Accumulator(shift) : raised(wide, shift);
}

/// Brings signed lanes into the range of an integer of `Bits` bits, held in a `T`.
template <typename T, unsigned Bits = 8 * sizeof(T), HostVector V>
Lanes<T, kCount<V>> saturate(V value, unsigned mode) {
  using Lane = LaneOf<V>;
  constexpr Lane kWidest = ~0ULL >> (65 - 8 * sizeof(Lane));
  constexpr unsigned long long kTop = (1ULL << (Bits - __is_signed(T))) - 1;
  constexpr Lane kHigh = kTop < static_cast<unsigned long long>(kWidest) ? Lane(kTop) : kWidest;
  if (mode != kWrap)
    value = limited(value, !__is_signed(T) ? 0 : mode == kSymmetric ? -kHigh : -kHigh - 1, kHigh);
  return convert<T>(value);
}

/// The hardware's "shift, round, saturate".
template <typename T, unsigned Bits = 8 * sizeof(T), HostVector V>
Lanes<T, kCount<V>> narrow(V value, int shift) {
  return saturate<T, Bits>(shiftDown(value, shift), saturation());
}

// A bfloat16 lane is held as its bits, since hosts convert the type itself with a call per lane.

template <HostVector V>
Lanes<float, kCount<V>> widenBfloat(V bits) {
  return reinterpret<float>(convert<uint32_t>(bits) << 16);
}

template <HostVector V>
Lanes<uint16_t, kCount<V>> narrowToBfloat(V value) {
  using Words = Lanes<int32_t, kCount<V>>;
  constexpr int32_t kSign = 0x8000, kFraction = 0x7F;
  const Words bits = reinterpret<int32_t>(value);
  const Words magnitude = bits & INT32_MAX;
  const Words rounded = roundOff(bits < 0 ? -magnitude : magnitude, splat<Words>(16), rounding());
  const Words number = __builtin_elementwise_abs(rounded) | (bits >> 16 & kSign);
  // A NaN loses its low bits, and gets one back if it would be an infinity without.
  const Words nan = bits >> 16 | (((bits >> 16 & kFraction) == 0) & 1);
  return convert<uint16_t>(value == value ? number : nan);
}

/// Tessera puts a call of this in the place of each cast to bfloat16 in a kernel.
[[gnu::used]] inline uint16_t castToBfloat(float value) {
  return narrowToBfloat(splat<Lanes<float, 4>>(value))[0];
}

/// 2 to the `exponent`, which is held to the range of normal floats.
inline float powerOfTwo(int exponent) {
  constexpr int kBias = 127;
  exponent = exponent < 1 - kBias ? 1 - kBias : exponent > kBias ? kBias : exponent;
  return __builtin_bit_cast(float, (exponent + kBias) << 23);
}

/// Converts whole numbers, with saturation. NaN gives the highest.
template <HostVector V>
Lanes<int32_t, kCount<V>> wholeToInt(V value) {
  using Words = Lanes<int32_t, kCount<V>>;
  constexpr float kLimit = 0x1p31F;
  const V inside = value >= -kLimit && value < kLimit ? value : V{};
  return value < -kLimit  ? splat<Words>(INT32_MIN)
         : value < kLimit ? convert<int32_t>(inside)
                          : splat<Words>(INT32_MAX);
}

/// What a conversion from or to fixed point reads of its shift.
constexpr int sixBits(int shift) { return ((shift & 63) ^ 32) - 32; }

/// The floor of each lane times 2 to the `shift`.
template <HostVector V>
Lanes<int32_t, kCount<V>> flooredToInt(V value, int shift) {
  const V whole = __builtin_elementwise_floor(value * powerOfTwo(sixBits(shift)));
  // The product of a tiny negative number may have reached zero.
  return wholeToInt(value < 0 && whole == 0 ? splat<V>(-1) : whole);
}

} // namespace aie::detail
