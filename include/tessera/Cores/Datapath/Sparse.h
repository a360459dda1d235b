// Operands without their zeros.
#pragma once

#include "tessera/Cores/Datapath/Lanes.h"

#include <optional>

namespace tessera::datapath {

constexpr unsigned kSparseMaskBytes = 16;

/// A sparse register keeps two of each four elements. Which of the four each of the two is, or -1.
using SparsePair = std::array<int8_t, 2>;

/// For a group of four elements of one or two bytes, whose mask has a bit for each byte. Nothing if
/// it has more than two.
std::optional<SparsePair> sparsePairAt(Bytes mask, unsigned group, unsigned elementBytes);

/// In memory, a record is a bit for each byte, then the bytes whose bit is set, up to a whole word.
struct CompressedRecord {
  static constexpr unsigned kMostBytes = 40;

  unsigned bytes = 0;
  bool isTooDense = false;
};

/// Gives all 32 bytes.
CompressedRecord decompress(Bytes record, Result vector);
/// Gives the 32 bytes that a sparse register keeps of 64, and then their mask.
CompressedRecord decompressSparse(Bytes record, unsigned elementBytes, Result half);

} // namespace tessera::datapath
