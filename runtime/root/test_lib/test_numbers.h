// The part of test_utils.h that makes, compares and prints numbers.
#pragma once

#include <algorithm>
#include <cfloat>
#include <cmath>
#include <cstdint>
#include <cstdlib>
#include <cstring>
#include <iomanip>
#include <iostream>
#include <vector>
#ifdef __STDCPP_BFLOAT16_T__
#include <stdfloat>
#endif

namespace test_utils {

#ifdef __STDCPP_BFLOAT16_T__
using bfloat16_t = std::bfloat16_t;
#else
/// Only the bits, so compute with the functions below.
using bfloat16_t = std::uint16_t;
#endif

template <typename To, typename From>
To same_bits(From from) {
  static_assert(sizeof(To) == sizeof(From), "the types differ in size");
  To to;
  std::memcpy(&to, &from, sizeof to);
  return to;
}

inline bfloat16_t bfloat16_from_bits(std::uint16_t bits) { return same_bits<bfloat16_t>(bits); }

inline float bfloat16_to_float(bfloat16_t value) {
  return same_bits<float>(std::uint32_t(same_bits<std::uint16_t>(value)) << 16);
}

/// Rounds to the nearest, with ties to even.
inline bfloat16_t bfloat16_from_float(float value) {
  const auto bits = same_bits<std::uint32_t>(value);
  const std::uint32_t rounded =
      std::isnan(value) ? bits | 0x400000 : bits + 0x7FFF + (bits >> 16 & 1);
  return bfloat16_from_bits(std::uint16_t(rounded >> 16));
}

inline bfloat16_t bfloat16_add(bfloat16_t a, bfloat16_t b) {
  return bfloat16_from_float(bfloat16_to_float(a) + bfloat16_to_float(b));
}
inline bfloat16_t bfloat16_mul(bfloat16_t a, bfloat16_t b) {
  return bfloat16_from_float(bfloat16_to_float(a) * bfloat16_to_float(b));
}
inline bfloat16_t bfloat16_div(bfloat16_t a, bfloat16_t b) {
  return bfloat16_from_float(bfloat16_to_float(a) / bfloat16_to_float(b));
}
inline bfloat16_t bfloat16_tanh(bfloat16_t value) {
  return bfloat16_from_float(std::tanh(bfloat16_to_float(value)));
}

// These follow srand.

inline std::int32_t random_int32_t(std::int32_t range = 0x10000) { return std::rand() % range; }
inline std::int16_t random_int16_t(std::int32_t range = 0x10000) {
  return std::int16_t(random_int32_t(range));
}
/// From `bias` to `bias + scale`.
inline bfloat16_t random_bfloat16_t(bfloat16_t scale, bfloat16_t bias) {
  const float fraction = float(std::rand()) / float(RAND_MAX);
  return bfloat16_from_float(bfloat16_to_float(bias) + fraction * bfloat16_to_float(scale));
}

/// Whether they are equal, or differ by less than `least` or than `relative` of |a| + |b|.
inline bool nearly_equal(float a, float b, float relative = 128 * FLT_EPSILON,
                         float least = FLT_MIN) {
  const float size = std::min(std::abs(a) + std::abs(b), FLT_MAX);
  return a == b || std::abs(a - b) < std::max(least, relative * size);
}
inline bool nearly_equal_bfloat16(bfloat16_t a, bfloat16_t b, float relative = 128 * FLT_EPSILON,
                                  float least = FLT_MIN) {
  return nearly_equal(bfloat16_to_float(a), bfloat16_to_float(b), relative, least);
}

/// Leaves out the middle of a large matrix.
template <typename T>
void print_matrix(const std::vector<T> &matrix, int columns, int shownRows = 10,
                  int shownColumns = 10, std::ostream &out = std::cout,
                  const char *separator = "  ", const char *gap = " ... ", int width = -1) {
  const auto forShown = [&](int count, int shown, const char *end, auto print) {
    const int first = count <= shown ? count : (shown + 1) / 2;
    for (int at = 0; at < first; ++at)
      print(at);
    if (first < count)
      out << gap << end;
    for (int at = std::max(first, count - shown / 2); at < count; ++at)
      print(at);
  };
  forShown(int(matrix.size()) / columns, shownRows, "\n", [&](int row) {
    forShown(columns, shownColumns, "", [&](int column) {
      out << std::setw(width < 0 ? 8 : width) << +matrix[size_t(row) * columns + column]
          << separator;
    });
    out << "\n";
  });
}

} // namespace test_utils
