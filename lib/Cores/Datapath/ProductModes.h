// Which lanes of two factors meet in each mode of the multiplier.
#pragma once

#include "tessera/Cores/Datapath/Product.h"

namespace tessera::datapath {

/// A is `rows` by `terms` and B is `terms` by `columns`, row by row, with `channels` independent
/// products interleaved. So a product lane by lane is one row and column of many channels.
struct ProductShape {
  enum class Kind : uint8_t {
    Matrix,
    Sliding,    ///< Each row of A starts one term after the last.
    Complex,    ///< Channels are real and imaginary parts in turn. Each has twice the terms.
    Transposed, ///< B lies column by column.
  };

  unsigned rows = 1, terms = 1, columns = 1, channels = 1;
  Kind kind = Kind::Matrix;

  constexpr unsigned lanes() const { return rows * columns * channels; }
  constexpr unsigned indexOfA(unsigned row, unsigned term) const {
    return (row * (kind == Kind::Sliding ? 1 : terms) + term) * channels;
  }
  /// Up to a multiple of eight.
  constexpr unsigned lanesOfA() const { return (indexOfA(rows - 1, terms) + 7) / 8 * 8; }
  constexpr unsigned lanesOfB() const { return terms * columns * channels; }
};

/// Each of the word's eight bits for negation serves some lanes, and in them some terms.
struct TermGroups {
  unsigned laneClasses = 0; ///< 0 if it is not known which.
  unsigned (*groupOf)(unsigned term) = nullptr;
};

enum class Factors : uint8_t { Integers, Bfloats, Blocks };

struct ProductMode {
  uint8_t amode = 0, bmode = 0, variant = 0;
  Factors factors = Factors::Integers;
  uint8_t aBits = 0, bBits = 0;
  ProductShape shape;
  TermGroups groups;
  bool isSparse = false; ///< B keeps two of each four terms.
  /// Most dense modes of integers have one.
  QuickProduct (*quickProduct)() = nullptr;
};

struct FactorKind {
  bool isWide = false; ///< Of two registers.
  bool hasExponents = false;
  bool isSparse = false;
};

/// Null if the word selects none. The mode's own three numbers may differ from the word's, since
/// AIE2 ignores some of their bits.
const ProductMode *productModeOf(Arch arch, ProductWord word, FactorKind b);

} // namespace tessera::datapath
