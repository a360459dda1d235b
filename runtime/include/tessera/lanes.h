// The host's SIMD types, on which the intrinsics and the AIE API are both built.
//
// The cost model does not look at the instructions of a function in namespace `aie`. It adds up the
// function's calls of spend(), and those of its callees, wherever they stand.
#pragma once

#include "abi.h"
#include "native_types.h"

namespace aie::detail {

template <typename T, unsigned N>
using Lanes = T __attribute__((vector_size(N * sizeof(T))));

template <typename T, typename... Choices>
concept OneOf = (__is_same(T, Choices) || ...);

template <typename V>
concept HostVector = requires(V lanes) { __builtin_vectorelements(lanes); };
template <HostVector V>
constexpr unsigned kCount = sizeof(V) / sizeof(V{}[0]);
template <HostVector V>
using LaneOf = __remove_cvref(decltype(V{}[0]));

/// The widest access to memory, which is also the strictest alignment.
constexpr unsigned kAccessBytes = __AIE_ARCH__ == 20 ? 32 : 64;
constexpr unsigned kRegisterBits = 512;

constexpr unsigned divideUp(unsigned amount, unsigned unit) { return (amount + unit - 1) / unit; }

template <unsigned VectorCycles, unsigned Loads = 0, unsigned Stores = 0>
void spend() {
  __tessera_cost(VectorCycles, Loads, Stores);
}
/// One pass of the vector unit over so many bits.
template <unsigned Bits>
void spendOn() {
  spend<divideUp(Bits, kRegisterBits)>();
}

template <HostVector V>
V splat(LaneOf<V> value) {
  return value - V{};
}
/// Converts each lane as static_cast would.
template <typename T, HostVector V>
Lanes<T, kCount<V>> convert(V lanes) {
  return __builtin_convertvector(lanes, Lanes<T, kCount<V>>);
}
/// The same bytes as lanes of another type.
template <typename T, typename V>
Lanes<T, sizeof(V) / sizeof(T)> reinterpret(V lanes) {
  return __builtin_bit_cast(Lanes<T, sizeof(V) / sizeof(T)>, lanes);
}

template <typename T, T... I>
struct Indices {};
template <unsigned N>
using IndicesBelow = __make_integer_seq<Indices, unsigned, N>;

template <auto Source, typename V, unsigned... I>
Lanes<LaneOf<V>, sizeof...(I)> pickEach(V low, V high, Indices<unsigned, I...>) {
  return __builtin_shufflevector(low, high, Source(I)...);
}
/// Lane i of the result is lane Source(i) of the two operands, laid end to end.
template <unsigned N, auto Source, HostVector V>
Lanes<LaneOf<V>, N> pick(V low, V high = V()) {
  return pickEach<Source>(low, high, IndicesBelow<N>());
}

template <HostVector V>
auto join(V low, V high) {
  return pick<2 * kCount<V>, [](unsigned i) { return i; }>(low, high);
}
/// The same as pick() for lane numbers that only the optimiser, or the run, knows. They wrap.
template <HostVector V>
V gather(V lanes, Lanes<int32_t, kCount<V>> sources) {
  return __builtin_shufflevector(lanes, sources);
}
template <unsigned... I>
Lanes<int32_t, sizeof...(I)> numbered(Indices<unsigned, I...>) {
  return Lanes<int32_t, sizeof...(I)>{static_cast<int32_t>(I)...};
}
/// 0, 1, 2 and so on.
template <unsigned N>
Lanes<int32_t, N> laneNumbers() {
  return numbered(IndicesBelow<N>());
}

template <typename V>
V readBytes(const void *from) {
  V value;
  __builtin_memcpy(&value, from, sizeof value);
  return value;
}
template <typename V>
void writeBytes(void *to, const V &value) {
  __builtin_memcpy(to, &value, sizeof value);
}

/// N lanes in a row, from lane `first`, which must leave room for them.
template <unsigned N, HostVector V>
Lanes<LaneOf<V>, N> slice(V lanes, unsigned first) {
  return readBytes<Lanes<LaneOf<V>, N>>(reinterpret_cast<const LaneOf<V> *>(&lanes) + first);
}
/// Part number `index` of a value that is cut into equal parts. The number wraps.
template <typename Part, typename Whole>
Part partOf(const Whole &whole, unsigned index) {
  static_assert(sizeof(Part) <= sizeof(Whole), "the part is larger than the whole");
  return readBytes<Part>(reinterpret_cast<const char *>(&whole) +
                         index * sizeof(Part) % sizeof(Whole));
}
template <typename Part, typename Whole>
Whole withPart(Whole whole, unsigned index, const Part &part) {
  static_assert(sizeof(Part) <= sizeof(Whole), "the part is larger than the whole");
  writeBytes(reinterpret_cast<char *>(&whole) + index * sizeof(Part) % sizeof(Whole), part);
  return whole;
}

/// Lanes of `Bits` bits in a wider signed type, read as signed or not whatever their own type is.
template <typename Wide, unsigned Bits, HostVector V>
Lanes<Wide, kCount<V>> widenAs(V lanes, bool isSigned) {
  const Wide sign = Wide(1ULL << (Bits - 1));
  const auto bits = convert<Wide>(lanes) & Wide(~0ULL >> (64 - Bits));
  return isSigned ? (bits ^ sign) - sign : bits;
}

/// A lane for each half of each byte, the low half first.
template <HostVector V>
auto splitNibbles(V bytes) {
  return pick<2 * kCount<V>, [](unsigned i) { return i / 2 + i % 2 * kCount<V>; }>(bytes << 4 >> 4,
                                                                                   bytes >> 4);
}
template <HostVector V>
auto joinNibbles(V lanes) {
  constexpr unsigned kBytes = kCount<V> / 2;
  return (pick<kBytes, [](unsigned i) { return 2 * i; }>(lanes) & LaneOf<V>(0xF)) |
         pick<kBytes, [](unsigned i) { return 2 * i + 1; }>(lanes) << 4;
}

/// The lanes as a matrix, row by row, transposed.
template <HostVector V>
V transposed(V lanes, unsigned rows, unsigned columns) {
  const auto at = laneNumbers<kCount<V>>();
  return gather(lanes, at % int(rows) * int(columns) + at / int(rows));
}

/// The same for a shape that the front end knows, which spares the optimiser much work.
template <unsigned Rows, unsigned Columns, HostVector V>
V transposed(V lanes) {
  return pick<Rows * Columns, [](unsigned i) { return i % Rows * Columns + i / Rows; }>(lanes);
}

/// `condition` is the result of any comparison with as many lanes.
template <HostVector Condition, HostVector V>
V choose(Condition condition, V ifTrue, V ifFalse) {
  using Flag = LaneOf<decltype(ifTrue == ifTrue)>;
  return __builtin_convertvector(condition, Lanes<Flag, kCount<V>>) ? ifTrue : ifFalse;
}
template <HostVector V>
V limited(V lanes, LaneOf<V> low, LaneOf<V> high) {
  return __builtin_elementwise_min(__builtin_elementwise_max(lanes, splat<V>(low)), splat<V>(high));
}

} // namespace aie::detail
