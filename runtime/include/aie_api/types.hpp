// Element types and accumulator tags, and how their lanes are held on the host.
#pragma once

#include "../tessera/prelude.h"

#include <array>
#include <concepts>
#include <cstdint>
#include <limits>
#include <type_traits>
#include <utility>

namespace aie::detail {

/// A vector holds two of these in a byte, the first in its low half. A pointer counts bytes.
template <typename Byte>
struct Nibble {
  Byte value : 4;
  Nibble() = default;
  constexpr Nibble(int value) : value(value) {}
  constexpr operator int() const { return value; }
};

/// A tag asks for at least so many bits, and gets 32 or 64.
template <unsigned Bits>
struct IntegerTag {
  using Sum = std::conditional_t<Bits <= 32, int32_t, int64_t>;
  using Native = std::conditional_t<Bits <= 32, TesseraAcc32, TesseraAcc64>;
};

template <typename Part>
struct alignas(4) ComplexOf {
  Part real, imag;
  bool operator==(const ComplexOf &) const = default;
};
/// Each part gets 64 bits.
template <unsigned Bits>
struct ComplexTag {};

} // namespace aie::detail

using cint16 = aie::detail::ComplexOf<int16>;
using cint32 = aie::detail::ComplexOf<int32>;
using cint16_t = cint16;
using cint32_t = cint32;
using cacc32 = aie::detail::ComplexTag<32>;
using cacc40 = aie::detail::ComplexTag<40>;
using cacc48 = aie::detail::ComplexTag<48>;
using cacc56 = aie::detail::ComplexTag<56>;
using cacc64 = aie::detail::ComplexTag<64>;

using int4 = aie::detail::Nibble<int8_t>;
using uint4 = aie::detail::Nibble<uint8_t>;
using int4_t = int4;
using uint4_t = uint4;

using acc16 = aie::detail::IntegerTag<16>;
using acc24 = aie::detail::IntegerTag<24>;
using acc32 = aie::detail::IntegerTag<32>;
using acc40 = aie::detail::IntegerTag<40>;
using acc48 = aie::detail::IntegerTag<48>;
using acc56 = aie::detail::IntegerTag<56>;
using acc64 = aie::detail::IntegerTag<64>;
struct accfloat {
  using Sum = float;
  using Native = TesseraAccFloat;
};
/// Leaves the choice to the operation.
struct accauto {};

template <>
struct std::numeric_limits<bfloat16> : std::numeric_limits<float> {
  static constexpr int digits = 8, digits10 = 2, max_digits10 = 4;
  static constexpr bool is_iec559 = false;
  static constexpr bfloat16 min() { return 0x1p-126F; }
  static constexpr bfloat16 max() { return 0x1.FEp127F; }
  static constexpr bfloat16 lowest() { return -0x1.FEp127F; }
  static constexpr bfloat16 epsilon() { return 0x1p-7F; }
  static constexpr bfloat16 round_error() { return 0.5F; }
  static constexpr bfloat16 denorm_min() { return 0x1p-133F; }
  static constexpr bfloat16 infinity() { return __builtin_inff(); }
  static constexpr bfloat16 quiet_NaN() { return __builtin_nanf(""); }
  static constexpr bfloat16 signaling_NaN() { return __builtin_nansf(""); }
};

/// Names memory banks. The simulator does not model their conflicts.
enum class aie_dm_resource { none, a, b, c, d, ab, ac, ad, bc, bd, cd, stack };

namespace aie::detail {

template <typename T>
concept Float = OneOf<T, float, bfloat16>;
template <typename T>
concept FourBit = OneOf<T, int4, uint4>;
template <typename T>
concept Element = Float<T> || FourBit<T> || OneOf<T, int8, uint8, int16, uint16, int32, uint32>;
template <typename T>
concept Complex = OneOf<T, cint16, cint32>;
template <typename T>
concept Number = std::is_arithmetic_v<T> || std::is_enum_v<T> || Element<T>;
template <typename T>
concept Tag = requires { typename T::Sum; };

template <typename T>
constexpr unsigned type_bits_v = FourBit<T> ? 4 : 8 * sizeof(T);

template <unsigned Bits, bool IsSigned>
using Integer = __type_pack_element<2 * (__builtin_ctz(Bits) - 2) + IsSigned, uint4, int4, uint8,
                                    int8, uint16, int16, uint32, int32, uint64_t, int64_t>;

/// The host lane that holds one element.
template <typename T>
using Held = std::conditional_t<
    std::is_same_v<T, bfloat16> || Complex<T>, Integer<8 * sizeof(T), false>,
    std::conditional_t<FourBit<T>, std::conditional_t<std::is_same_v<T, int4>, int8_t, uint8_t>,
                       T>>;

/// The lane of a native vector of such elements, and the reverse.
template <typename T>
using NativeLane =
    std::conditional_t<std::is_same_v<T, int4>, TesseraInt4Pair,
                       std::conditional_t<std::is_same_v<T, uint4>, TesseraUint4Pair,
                                          std::conditional_t<Complex<T>, Held<T>, T>>>;
template <typename Lane>
using ElementIn =
    std::conditional_t<std::is_same_v<Lane, TesseraInt4Pair>, int4,
                       std::conditional_t<std::is_same_v<Lane, TesseraUint4Pair>, uint4, Lane>>;

template <typename T>
Held<T> hold(T element) {
  if constexpr (FourBit<T>)
    return element.value;
  else
    return __builtin_bit_cast(Held<T>, element);
}
template <typename T>
T elementFrom(Held<T> lane) {
  if constexpr (FourBit<T>)
    return lane;
  else
    return __builtin_bit_cast(T, lane);
}

/// Floats of one type, or integers of which neither is more than twice as wide as the other.
template <typename A, typename B>
concept Multipliable = Element<A> && Element<B> &&
                       (Float<A> || Float<B> ? std::is_same_v<A, B>
                                             : type_bits_v<A> <= 2 * type_bits_v<B> &&
                                                   type_bits_v<B> <= 2 * type_bits_v<A>);

/// The narrowest accumulator that holds any product of the two.
template <typename A, typename B>
using DefaultTag =
    std::conditional_t<Float<A> || Float<B>, accfloat,
                       std::conditional_t<sizeof(A) <= 2 && sizeof(B) <= 2, acc32, acc64>>;
template <typename Wanted, typename A, typename B>
using TagFor = std::conditional_t<std::is_same_v<Wanted, accauto>, DefaultTag<A, B>, Wanted>;

} // namespace aie::detail

namespace aie {

struct arch {
  enum ArchVersion : unsigned { AIE = 10, AIE_ML = 20, XDNA2 = 21, AIE_MLv2 = 22 };
  enum ArchGeneration : unsigned { Gen1 = 1, Gen2 = 2 };
  static constexpr ArchVersion version = ArchVersion(__AIE_ARCH__);
  static constexpr ArchGeneration generation = Gen2;

  /// Whether the core is one of these versions or generations. Their numbers differ.
  static constexpr bool is(detail::OneOf<ArchVersion, ArchGeneration> auto... choices) {
    return ((unsigned(choices) == version || unsigned(choices) == generation) || ...);
  }
};

template <typename T>
concept ElemBaseType = detail::Element<T> || detail::Complex<T>;

/// Data with this alignment suits every vector access.
constexpr unsigned vector_decl_align = detail::kAccessBytes;

constexpr int min_shift = detail::kLeastShiftDown, max_shift = detail::kLongestShift;

template <typename T>
constexpr unsigned native_vector_length_v = detail::kRegisterBits / detail::type_bits_v<T>;

} // namespace aie
