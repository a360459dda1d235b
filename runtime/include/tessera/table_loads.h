// How the hardware reads a table for four lanes at once, and the intrinsics that do so.
#pragma once

#include "intrinsic.h"

namespace aie::detail {

/// A table holds each run of so many bytes twice in a row, so that two banks have it.
constexpr int kTableRunBytes = kAccessBytes / 2;

/// Where a lane finds what would be at `byte` if nothing were repeated. Lanes take turns among the
/// copies, so that a table with a wrong copy gives wrong results.
constexpr int placeInTable(int byte, unsigned lane) {
  return byte + (byte & -kTableRunBytes) + int(lane % 2) * kTableRunBytes;
}

/// Each of eight offsets, from number `first`, gives 64 bits with an entry in the lowest.
template <typename Entry, typename Result, HostVector Offsets>
Result loadEntries(const void *ab, const void *cd, Offsets offsets, unsigned first) {
  const uintptr_t starts = reinterpret_cast<uintptr_t>(ab) | reinterpret_cast<uintptr_t>(cd);
  if (starts % kAccessBytes != 0)
    __tessera_fault("looks into a table that does not start at a multiple of {0} bytes; declare it "
                    "alignas(aie::vector_decl_align)",
                    kAccessBytes, 0, nullptr, 0);
  spend<2, 4>();
  Lanes<uint64_t, 8> entries;
  for (unsigned lane = 0; lane < 8; ++lane) {
    // An offset counts both copies of each entry.
    const int byte = int(offsets[first + lane]) >> 1 & -int(sizeof(Entry));
    entries[lane] =
        readBytes<Entry>(static_cast<const char *>(lane & 2 ? cd : ab) + placeInTable(byte, lane));
  }
  return Result(entries);
}

namespace intrinsics {

#define TESSERA_TABLE_LOADS(NAME, V, ENTRY)                                                        \
  TESSERA_LAZY void load_lut_##NAME(const void *ab, const void *cd, IN(v16int32) offsets,          \
                                    V &low) {                                                      \
    low = loadEntries<ENTRY, V>(ab, cd, offsets, 0);                                               \
  }                                                                                                \
  TESSERA_LAZY void load_lut_2x_##NAME(const void *ab, const void *cd, IN(v16int32) offsets,       \
                                       V &low, V &high) {                                          \
    low = loadEntries<ENTRY, V>(ab, cd, offsets, 0);                                               \
    high = loadEntries<ENTRY, V>(ab, cd, offsets, 8);                                              \
  }
// An entry is a slope and an offset, or one value of twice the width.
TESSERA_TABLE_LOADS(int8, v64int8, uint16_t)
TESSERA_TABLE_LOADS(int16, v32int16, uint32_t)
TESSERA_TABLE_LOADS(int32, v16int32, uint64_t)
TESSERA_TABLE_LOADS(float, v32bfloat16, uint64_t)
#undef TESSERA_TABLE_LOADS

} // namespace intrinsics
} // namespace aie::detail
