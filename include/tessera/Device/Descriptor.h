// Buffer descriptors (BDs): the one place that knows where their fields lie.
#pragma once

#include "tessera/Device/Fields.h"

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/SmallVector.h"
#include "llvm/Support/Error.h"

#include <array>
#include <initializer_list>

namespace tessera {

/// Values are as the hardware stores them: in words, and less one for steps and IterationWrap.
enum class BdField : uint8_t {
  Length,     ///< Less one on an AIE1 core tile.
  Address,    ///< In words. On a shim, the low 32 bits of the byte address.
  AddressMid, ///< Bits 47:32 of a shim's byte address.
  PacketEnable,
  PacketId,
  PacketType,
  OutOfOrderId,
  Compression,
  D0Step,
  D1Step,
  D2Step,
  D3Step,
  D0Wrap,
  D1Wrap,
  D2Wrap,
  D0PadBefore,
  D1PadBefore,
  D2PadBefore,
  D0PadAfter,
  D1PadAfter,
  D2PadAfter,
  IterationStep,
  IterationWrap,
  IterationCurrent,
  AcquireId,    ///< On AIE1, the one lock of the descriptor.
  AcquireValue, ///< Signed, except on AIE1.
  AcquireEnable,
  ReleaseId,
  ReleaseValue, ///< Signed, except on AIE1.
  Valid,
  UseNext,
  NextBd,
  SuppressTlast,
  Burst,
  AxCache,
  // AIE1 only.
  UseAcquireValue,
  UseReleaseValue,
  ReleaseEnable,
  XOffset,
  XWrap,
  XIncrement,
  YOffset,
  YWrap,
  YIncrement,
};
constexpr int kBdFieldCount = static_cast<int>(BdField::YIncrement) + 1;

/// The AxCache field unless a design gives another: normal, modifiable and not cached.
constexpr int kDefaultAxCache = 2;

/// The member of a run of per-dimension fields, as in `ofDimension(BdField::D0Step, 2)`.
constexpr BdField ofDimension(BdField first, int dimension) {
  return static_cast<BdField>(static_cast<int>(first) + dimension);
}

/// For prose, as in "dimension 1 step".
llvm::StringRef nameOf(BdField field);

/// The values of a descriptor's fields, wide enough to hold one that does not fit.
class Descriptor {
public:
  int64_t &operator[](BdField field) { return values[static_cast<int>(field)]; }
  int64_t operator[](BdField field) const { return values[static_cast<int>(field)]; }
  bool operator==(const Descriptor &) const = default;

private:
  std::array<int64_t, kBdFieldCount> values{};
};

using BdWords = llvm::SmallVector<uint32_t, 9>;

/// The descriptor format of one kind of tile.
class BdLayout {
public:
  struct Place {
    uint8_t word = 0;
    BitField bits;
    bool isSigned = false;
  };
  struct Row {
    BdField field;
    Place place;
  };

  constexpr BdLayout() = default;
  constexpr BdLayout(int words, std::initializer_list<Row> rows) : wordCount(words) {
    for (const Row &row : rows)
      places[static_cast<int>(row.field)] = row.place;
  }
  constexpr BdLayout withWords(int words) const {
    BdLayout resized = *this;
    resized.wordCount = words;
    return resized;
  }

  int words() const { return wordCount; }
  const Place &place(BdField field) const { return places[static_cast<int>(field)]; }
  bool has(BdField field) const { return place(field).bits.width != 0; }
  /// The range of a field. One that the tile lacks holds only 0.
  int64_t min(BdField field) const;
  int64_t max(BdField field) const;

  /// Fails, naming the field, its value and its limit, rather than truncate.
  llvm::Expected<BdWords> encode(const Descriptor &descriptor) const;
  Descriptor decode(llvm::ArrayRef<uint32_t> words) const;

private:
  int wordCount = 0;
  std::array<Place, kBdFieldCount> places{};
};

} // namespace tessera
