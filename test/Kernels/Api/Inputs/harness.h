// Runs checks of the kernel headers as an ordinary program, each against a scalar definition.
#pragma once

#include <aie_api/aie.hpp>

#include <csetjmp>

extern "C" {
TesseraCoreState TESSERA_CORE;
std::jmp_buf afterFault;
bool faultExpected = false;

void __tessera_cost(uint32_t, uint32_t, uint32_t) {}
void __tessera_fault(const char *format, int32_t, int32_t, const char *, int32_t) {
  if (faultExpected)
    std::longjmp(afterFault, 1);
  printf("FAIL: the kernel %s\n", format);
  exit(1);
}
}

/// Holds every integer and float of the tests exactly.
using Exact = long double;
using Wide = __int128;

long checks = 0;

void expectEqual(Exact got, Exact wanted, int line, unsigned lane, const char *function,
                 Exact tolerance = 0) {
  ++checks;
  if (got == wanted || (got != got && wanted != wanted) ||
      fabsl(got - wanted) <= tolerance * fabsl(wanted))
    return;
  printf("FAIL: line %d of %s: lane %u is %.20Lg, not %.20Lg\n", line, function, lane, got, wanted);
  exit(1);
}

template <typename T>
Exact exact(T value) {
  if constexpr (std::is_same_v<T, bfloat16>)
    return float(value);
  else
    return value;
}
template <typename T, unsigned N>
Exact exact(aie::vector_elem_ref<T, N> element) {
  return exact(element.get());
}

template <typename X>
Exact laneOf(const X &x, unsigned lane) {
  if constexpr (aie::Accum<X>)
    return x.lanes()[lane];
  else if constexpr (aie::Vector<X>)
    return exact(x.get(lane));
  else if constexpr (aie::detail::HostVector<X>)
    return exact(aie::detail::numbersOf(x)[lane]);
  else
    return x.test(lane);
}
template <typename X>
constexpr unsigned sizeOf() {
  if constexpr (aie::detail::HostVector<X>)
    return aie::detail::kCount<X>;
  else
    return X::size();
}

#define EXPECT(got, wanted) expectEqual(exact(got), exact(wanted), __LINE__, 0, __PRETTY_FUNCTION__)
/// `wanted` is an expression in the lane number i.
#define EXPECT_LANES_NEAR(got, wanted, tolerance)                                                  \
  do {                                                                                             \
    const auto lanes = got;                                                                        \
    for (unsigned i = 0; i < sizeOf<std::remove_const_t<decltype(lanes)>>(); ++i)                  \
      expectEqual(laneOf(lanes, i), exact(wanted), __LINE__, i, __PRETTY_FUNCTION__, tolerance);   \
  } while (0)
#define EXPECT_LANES(got, wanted) EXPECT_LANES_NEAR(got, wanted, 0)
#define EXPECT_FAULT(statement)                                                                    \
  do {                                                                                             \
    faultExpected = true;                                                                          \
    if (setjmp(afterFault) == 0) {                                                                 \
      statement;                                                                                   \
      EXPECT(false, true);                                                                         \
    }                                                                                              \
    faultExpected = false;                                                                         \
  } while (0)

uint64_t randomBits() {
  static uint64_t state = 0x9E3779B97F4A7C15;
  state ^= state << 13;
  state ^= state >> 7;
  return state ^= state << 17;
}

template <typename T>
constexpr bool kIsFloat = aie::detail::Float<T>;
template <typename T>
constexpr int kBits = aie::detail::type_bits_v<T>;
template <typename T>
constexpr bool kIsSigned = std::is_signed_v<T> || std::is_same_v<T, int4>;
template <typename T>
constexpr Wide kHighest = (Wide(1) << (kBits<T> - kIsSigned<T>)) - 1;
template <typename T>
constexpr Wide kLowest = kIsSigned<T> ? -kHighest<T> - 1 : 0;

/// Half of the values lie at the edges of the type.
template <typename T>
T randomElement() {
  if constexpr (kIsFloat<T>) {
    using Limits = std::numeric_limits<T>;
    const float edges[] = {0.0F,          -0.0F,
                           1.0F,          -1.0F,
                           Limits::max(), Limits::lowest(),
                           Limits::min(), Limits::infinity()};
    return T(randomBits() % 4 ? ldexpf(int32_t(randomBits()), randomBits() % 12 - 36.0F)
                              : edges[randomBits() % 8]);
  } else {
    const Wide edges[] = {kLowest<T>, kLowest<T>, kLowest<T> + 1, kHighest<T>, kHighest<T> - 1, 0,
                          1,          -1};
    return T(int64_t(randomBits() % 2 ? randomBits() >> randomBits() % 2 * 58
                                      : edges[randomBits() % 8]));
  }
}

template <typename T, unsigned N>
aie::vector<T, N> randomVector() {
  aie::vector<T, N> v;
  for (unsigned i = 0; i < N; ++i)
    v[i] = randomElement<T>();
  return v;
}
/// Whole numbers, so that sums of products are exact in any order.
template <typename T, unsigned N>
aie::vector<T, N> randomFactors() {
  aie::vector<T, N> v = randomVector<T, N>();
  if constexpr (kIsFloat<T>)
    for (unsigned i = 0; i < N; ++i)
      v[i] = T(int(randomBits() % 511) - 255);
  return v;
}
template <typename Tag, unsigned N>
aie::accum<Tag, N> randomSums() {
  typename aie::accum<Tag, N>::Lanes sums;
  for (unsigned i = 0; i < N; ++i)
    sums[i] = randomElement<typename Tag::Sum>();
  return sums;
}

using Rounding = aie::rounding_mode;
constexpr aie::rounding_mode kRoundings[] = {Rounding::floor,           Rounding::ceil,
                                             Rounding::symmetric_floor, Rounding::symmetric_ceil,
                                             Rounding::negative_inf,    Rounding::positive_inf,
                                             Rounding::symmetric_zero,  Rounding::symmetric_inf,
                                             Rounding::conv_even,       Rounding::conv_odd};
constexpr aie::saturation_mode kSaturations[] = {
    aie::saturation_mode::none, aie::saturation_mode::saturate, aie::saturation_mode::symmetric};

/// The whole number that the current mode makes of x.
Exact rounded(Exact x) {
  const Exact below = floorl(x), above = ceill(x);
  const Exact inward = x < 0 ? above : below, outward = x < 0 ? below : above;
  const bool tie = x - below == 0.5L, belowIsEven = fmodl(below, 2) == 0;
  const Exact nearest = x - below < 0.5L ? below : above;
  switch (aie::get_rounding()) {
  case Rounding::floor:
    return below;
  case Rounding::ceil:
    return above;
  case Rounding::symmetric_floor:
    return inward;
  case Rounding::symmetric_ceil:
    return outward;
  case Rounding::negative_inf:
    return tie ? below : nearest;
  case Rounding::positive_inf:
    return tie ? above : nearest;
  case Rounding::symmetric_zero:
    return tie ? inward : nearest;
  case Rounding::symmetric_inf:
    return tie ? outward : nearest;
  case Rounding::conv_even:
    return !tie ? nearest : belowIsEven ? below : above;
  case Rounding::conv_odd:
    return !tie ? nearest : belowIsEven ? above : below;
  }
  abort();
}

template <typename T>
Exact clamped(Exact x, bool symmetric = false) {
  return std::clamp<Exact>(x, kLowest<T> + (symmetric && kIsSigned<T>), kHighest<T>);
}

/// What a lane of type T makes of the result x: it wraps, or rounds.
template <typename T>
Exact as(Exact x) {
  if constexpr (std::is_same_v<T, float>) {
    return float(x);
  } else if constexpr (std::is_same_v<T, bfloat16>) {
    x = float(x);
    if (x == 0 || !isfinite(x))
      return x;
    const int step = std::max(ilogbl(x), -126) - 7;
    return float(ldexpl(rounded(ldexpl(x, -step)), step));
  } else {
    return ((Wide(x) - kLowest<T>)&((Wide(1) << kBits<T>)-1)) + kLowest<T>;
  }
}

/// The bits of an integer of type T, read with a sign or without.
template <typename T>
Exact readAs(Exact x, bool isSigned) {
  return isSigned ? as<aie::detail::Integer<kBits<T>, true>>(x)
                  : as<aie::detail::Integer<kBits<T>, false>>(x);
}

/// The same as as() under the saturation mode.
template <typename T>
Exact saturated(Exact x) {
  const aie::saturation_mode mode = aie::get_saturation();
  return mode == aie::saturation_mode::none
             ? as<T>(x)
             : clamped<T>(x, mode == aie::saturation_mode::symmetric);
}

/// What the vector unit's adder makes of a sum of floats, and its multiplier of a factor.
Exact normal(float x) { return fabsf(x) < 0x1p-126F ? 0 : x; }

/// What an element of type T makes of a sum. Those of 4 bits are summed as bytes, and packed.
template <typename T>
Exact asSum(Exact x) {
  if constexpr (kIsFloat<T>)
    return as<T>(normal(x));
  else
    return kBits<T> == 4 ? saturated<T>(as<aie::detail::Held<T>>(x)) : as<T>(x);
}

/// x + y z in a lane of an accumulator.
template <typename Sums>
Exact plusProduct(Exact x, Exact y, Exact z) {
  if constexpr (Sums::is_floating_point())
    return normal(float(x) + float(normal(y)) * float(normal(z)));
  else
    return int64_t(as<typename Sums::Lane>(int64_t(Wide(x) + Wide(y) * Wide(z))));
}

/// Lane i of the product of an M by K and a K by N matrix, for a lane of `Sums`.
template <typename Sums, typename A, typename B>
Exact dotProduct(const A &a, const B &b, unsigned k, unsigned n, unsigned i, Exact sum = 0) {
  for (unsigned step = 0; step < k; ++step)
    sum = plusProduct<Sums>(sum, laneOf(a, i / n * k + step), laneOf(b, step * n + i % n));
  return sum;
}

void checkAll();

int main() {
  for (int round = 0; round < 2; ++round)
    for (const aie::rounding_mode rounding : kRoundings)
      for (const aie::saturation_mode saturation : kSaturations) {
        aie::set_rounding(rounding);
        aie::set_saturation(saturation);
        checkAll();
      }
  printf("PASS: %ld checks\n", checks);
}
