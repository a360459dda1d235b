// Integer products with every size a constant, in the host's vectors.
#pragma once

#include "ProductModes.h"
#include "tessera/Cores/Datapath/HostVectors.h"

#include <numeric>
#include <utility>

namespace tessera::datapath {

template <unsigned Bits>
using SignedOf = std::conditional_t<
    Bits <= 8, int8_t,
    std::conditional_t<Bits == 16, int16_t, std::conditional_t<Bits == 32, int32_t, int64_t>>>;

/// In a type that holds the lanes with either sign.
template <typename Wide, unsigned Bits, unsigned Count>
[[gnu::always_inline]] inline void widenFactor(const uint8_t *bytes, bool isSigned, Wide *lanes) {
  constexpr unsigned kAtOnce = std::gcd(Count, 16U);
  const auto kept = static_cast<Wide>(isSigned ? -1 : (int64_t{1} << Bits) - 1);
  if constexpr (Bits == 4)
    for (unsigned i = 0; i < Count; ++i)
      lanes[i] = static_cast<int8_t>(bytes[i / 2] << (i % 2 ? 0 : 4)) >> 4 & kept;
  else
    for (unsigned i = 0; i < Count; i += kAtOnce)
      storeVector(lanes + i,
                  __builtin_convertvector(loadVector<SignedOf<Bits>, kAtOnce>(bytes + i * Bits / 8),
                                          HostVector<Wide, kAtOnce>) &
                      kept);
}

/// The first `Period` lanes, over and over, as sums.
template <typename Sum, unsigned Count, unsigned Period, typename Wide>
[[gnu::always_inline]] inline HostVector<Sum, Count> repeatLanes(const Wide *lanes) {
  using Sums = HostVector<Sum, Count>;
  // A host broadcasts a lane from memory for nothing, but from a register with a shuffle.
  const volatile Wide *inMemory = lanes;
  if constexpr (Period == 1 && sizeof(Sum) == sizeof(Wide)) {
    return Sums{} + static_cast<Sum>(*inMemory);
  } else if constexpr (Period == 1) {
    // Both halves get the lane, since a host's widening multiplier ignores the upper one.
    constexpr int kBits = 8 * sizeof(Wide);
    using Signed = HostVector<std::make_signed_t<Sum>, Count>;
    return Sums(Signed(HostVector<Wide, 2 * Count>{} + *inMemory) << kBits >> kBits);
  } else {
    return [&]<size_t... Index>(std::index_sequence<Index...>) __attribute__((always_inline)) {
      const auto period = loadVector<Wide, Period>(lanes);
      return __builtin_convertvector(__builtin_shufflevector(period, period, (Index % Period)...),
                                     Sums);
    }(std::make_index_sequence<Count>());
  }
}

template <ProductShape Shape, unsigned ABits, unsigned BBits, typename Sum>
[[gnu::always_inline]] inline void multiplyShape(const uint8_t *aBytes, const uint8_t *bBytes,
                                                 ProductWord word, const uint8_t *firstSums,
                                                 uint8_t *sums) {
  using Wide = std::conditional_t<ABits == 32, int64_t, int32_t>;
  alignas(64) std::array<Wide, Shape.lanesOfA()> a;
  alignas(64) std::array<Wide, Shape.lanesOfB()> b;
  widenFactor<Wide, ABits, Shape.lanesOfA()>(aBytes, word.isASigned(), a.data());
  widenFactor<Wide, BBits, Shape.lanesOfB()>(bBytes, word.isBSigned(), b.data());

  // The rows of a sliding product lie side by side in A, so they count as one.
  constexpr bool kSlides = Shape.kind == ProductShape::Kind::Sliding;
  constexpr unsigned kTermLanes = Shape.columns * Shape.channels;
  constexpr unsigned kRowLanes = kSlides ? Shape.lanes() : kTermLanes;
#pragma unroll 4
  for (unsigned row = 0; row < Shape.lanes() / kRowLanes; ++row) {
    auto sum = loadVector<Sum, kRowLanes>(firstSums + row * kRowLanes * sizeof(Sum));
#pragma unroll 4
    for (unsigned term = 0; term < Shape.terms; ++term)
      sum += repeatLanes<Sum, kRowLanes, kSlides ? kRowLanes : Shape.channels>(
                 &a[Shape.indexOfA(row, term)]) *
             repeatLanes<Sum, kRowLanes, kTermLanes>(&b[term * kTermLanes]);
    storeVector(sums + row * sizeof sum, sum);
  }
}

} // namespace tessera::datapath
