#include "ProductModes.h"

#include "QuickProducts.h"

#include <span>

namespace tessera::datapath {
namespace {

using ShapeKind = ProductShape::Kind;

constexpr ProductShape matrices(unsigned rows, unsigned terms, unsigned columns) {
  return {rows, terms, columns};
}
constexpr ProductShape transposed(unsigned rows, unsigned terms, unsigned columns) {
  return {rows, terms, columns, 1, ShapeKind::Transposed};
}
constexpr ProductShape laneWise(unsigned lanes, unsigned terms = 1) { return {1, terms, 1, lanes}; }
constexpr ProductShape sliding(unsigned outputs, unsigned taps, unsigned channels = 1) {
  return {outputs, taps, 1, channels, ShapeKind::Sliding};
}
constexpr ProductShape complexLanes(unsigned numbers, unsigned terms = 1) {
  return {1, terms, 1, 2 * numbers, ShapeKind::Complex};
}

/// Sums have 32 bits in amode 0, and 64 in amode 1.
template <uint8_t AMode, uint8_t ABits, uint8_t BBits, ProductShape Shape>
constexpr ProductMode dense(uint8_t bmode, uint8_t variant, TermGroups groups = {}) {
  ProductMode mode{AMode, bmode, variant, Factors::Integers, ABits, BBits, Shape, groups};
  if constexpr (Shape.kind != ShapeKind::Complex)
    mode.quickProduct =
        Widest<multiplyShape<Shape, ABits, BBits,
                             std::conditional_t<AMode == 0, uint32_t, uint64_t>>>::variant;
  return mode;
}

constexpr unsigned byTerm(unsigned term) { return term % 4; }
constexpr unsigned byPair(unsigned term) { return term / 2; }
constexpr unsigned byParity(unsigned term) { return term % 2 * 2; }
constexpr unsigned byEighths(unsigned term) { return term % 2 * 2 + term / 4; }
constexpr unsigned bySixteenths(unsigned term) { return (term & 2) + term / 8; }

constexpr auto kIntegers = Factors::Integers;
constexpr bool kSparse = true;

// clang-format off
constexpr ProductMode kAie2Modes[] = {
    // <amode, bits of A, bits of B, shape>(bmode, variant, groups)
    dense<0,  8,  4, matrices(4, 16, 8)>      (0, 0, {2, bySixteenths}),
    dense<0,  8,  8, matrices(4, 8, 8)>       (1, 0, {2, byEighths}),
    dense<0,  8,  8, laneWise(32, 2)>         (1, 1, {2, byPair}),
    dense<0,  8,  8, sliding(4, 4, 8)>        (1, 2, {2, byParity}),
    dense<0,  8,  8, sliding(8, 8, 4)>        (1, 3, {2, byEighths}),
    dense<0,  8,  8, sliding(32, 8)>          (1, 4, {2, byEighths}),
    dense<0, 16,  8, matrices(4, 4, 8)>       (2, 0, {4, byPair}),
    dense<0, 16,  8, ProductShape{4, 4, 4, 2}>(2, 1, {4, byPair}),
    dense<0, 16, 16, matrices(4, 2, 8)>       (3, 0, {4, byTerm}),
    dense<0, 16, 16, laneWise(32)>            (3, 1, {4, byTerm}),
    dense<1, 32, 16, matrices(4, 2, 4)>       (0, 0, {2, byTerm}),
    dense<1, 32, 16, complexLanes(8)>         (0, 1, {2, byTerm}),
    dense<1, 16,  8, matrices(2, 8, 8)>       (2, 0, {2, byPair}),
    dense<1, 16,  8, matrices(4, 8, 4)>       (2, 1, {2, byPair}),
    dense<1, 16, 16, matrices(2, 4, 8)>       (3, 0, {2, byTerm}),
    dense<1, 16, 16, matrices(4, 4, 4)>       (3, 1, {2, byTerm}),
    dense<1, 16, 16, laneWise(16, 2)>         (3, 2, {2, byTerm}),
    dense<1, 16, 16, sliding(16, 4)>          (3, 3, {2, byTerm}),
    dense<1, 16, 16, complexLanes(8, 2)>      (3, 4, {2, byTerm}),
    // amode, bmode, variant, factors, bits of A, bits of B, shape, groups
    {0, 0, 1, kIntegers,         8,  4, matrices(4, 32, 8), {2, bySixteenths}, kSparse},
    {0, 1, 5, kIntegers,         8,  8, matrices(4, 16, 8), {2, byEighths},    kSparse},
    {1, 2, 2, kIntegers,        16,  8, matrices(2, 16, 8), {2, byPair},       kSparse},
    {1, 3, 5, kIntegers,        16, 16, matrices(2, 8, 8),  {2, byTerm},       kSparse},
    {2, 3, 0, Factors::Bfloats, 16, 16, matrices(4, 8, 4),  {2, byTerm}},
    {2, 3, 1, Factors::Bfloats, 16, 16, laneWise(16, 2),    {2, byTerm}},
    {2, 3, 2, Factors::Bfloats, 16, 16, matrices(4, 16, 4), {2, byTerm},       kSparse},
};

constexpr ProductMode kAie2pModes[] = {
    dense<0,  8,  8, matrices(8, 8, 8)> (1, 0),
    dense<0,  8,  8, laneWise(64, 2)>   (1, 1),
    dense<0,  8,  8, sliding(8, 8, 8)>  (1, 2),
    dense<0,  8,  8, sliding(64, 8)>    (1, 3),
    dense<0,  8,  8, matrices(4, 8, 16)>(1, 6),
    dense<0, 16,  8, matrices(8, 4, 8)> (2, 0),
    dense<0, 16, 16, matrices(8, 2, 8)> (3, 0),
    dense<0, 16, 16, laneWise(64)>      (3, 1),
    dense<1, 32, 16, matrices(4, 2, 8)> (0, 0),
    dense<1, 32, 16, complexLanes(16)>  (0, 1, {2, byTerm}),
    dense<1, 16,  8, matrices(4, 8, 8)> (2, 0),
    dense<1, 16, 16, matrices(4, 4, 8)> (3, 0),
    dense<1, 16, 16, sliding(4, 4, 8)>  (3, 1),
    dense<1, 16, 16, laneWise(32, 2)>   (3, 2),
    dense<1, 16, 16, sliding(32, 4)>    (3, 3),
    dense<1, 16, 16, complexLanes(16, 2)>(3, 4, {2, byTerm}),
    {2, 3, 1, Factors::Bfloats, 16, 16, laneWise(64)},
    {2, 1, 0, Factors::Blocks,   8,  8, transposed(8, 8, 8)},
};

/// Their variants are not public, so the kind of registers and the amode choose among them.
constexpr ProductMode kAie2pModesByFactor[] = {
    {0, 1, 0, kIntegers,        8,  8, transposed(8, 16, 8),  {}, kSparse},
    {0, 1, 0, kIntegers,        8,  8, transposed(4, 16, 16), {}, kSparse},
    {1, 3, 0, kIntegers,       16, 16, transposed(4, 8, 8),   {}, kSparse},
    {2, 1, 0, Factors::Blocks,  8,  8, transposed(4, 8, 16)},
    {2, 1, 0, Factors::Blocks,  8,  8, transposed(8, 16, 8),  {}, kSparse},
    {2, 1, 0, Factors::Blocks,  8,  8, transposed(4, 16, 16), {}, kSparse},
};
// clang-format on

constexpr unsigned keyOf(unsigned amode, unsigned bmode, unsigned variant) {
  return amode | bmode << 2 | variant << 4;
}

using ModeIndex = std::array<const ProductMode *, keyOf(3, 3, 7) + 1>;

constexpr ModeIndex indexOf(std::span<const ProductMode> modes) {
  ModeIndex index{};
  for (const ProductMode &mode : modes)
    index[keyOf(mode.amode, mode.bmode, mode.variant)] = &mode;
  return index;
}

constexpr ModeIndex kAie2Index = [] {
  ModeIndex index = indexOf(kAie2Modes);
  for (unsigned variant = 0; variant < 8; ++variant) {
    index[keyOf(1, 1, variant)] = index[keyOf(1, 3, variant)];
    for (unsigned bmode = 0; bmode < 4; ++bmode)
      index[keyOf(3, bmode, variant)] = index[keyOf(2, bmode, variant)] =
          index[keyOf(2, 3, variant)];
  }
  return index;
}();
constexpr ModeIndex kAie2pIndex = indexOf(kAie2pModes);

} // namespace

const ProductMode *productModeOf(Arch arch, ProductWord word, FactorKind b) {
  if (arch != Arch::AIE2 && (b.isSparse || (b.hasExponents && b.isWide))) {
    for (const ProductMode &mode : kAie2pModesByFactor)
      if (mode.amode == word.amode() && mode.isSparse == b.isSparse &&
          (mode.shape.columns == 16) == b.isWide)
        return &mode;
    return nullptr;
  }
  return (arch == Arch::AIE2 ? kAie2Index
                             : kAie2pIndex)[keyOf(word.amode(), word.bmode(), word.variant())];
}

} // namespace tessera::datapath
