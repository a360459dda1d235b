#include "tessera/Cores/Datapath/Sparse.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/MathExtras.h"

namespace tessera::datapath {
namespace {

bool bitAt(Bytes mask, unsigned index) { return mask[index / 8] >> (index % 8) & 1; }

} // namespace

std::optional<SparsePair> sparsePairAt(Bytes mask, unsigned group, unsigned elementBytes) {
  SparsePair pair{-1, -1};
  unsigned count = 0;
  for (int8_t i = 0; i < 4; ++i) {
    const unsigned bit = (4 * group + i) * elementBytes;
    if (!bitAt(mask, bit) && !bitAt(mask, bit + elementBytes - 1))
      continue;
    if (count == 2)
      return std::nullopt;
    pair[count++] = i;
  }
  // One that is alone stays in its own half.
  if (count == 1 && pair[0] >= 2)
    std::swap(pair[0], pair[1]);
  return pair;
}

CompressedRecord decompress(Bytes record, Result vector) {
  size_t next = vector.size() / 8;
  for (unsigned i = 0; i < vector.size(); ++i)
    vector[i] = bitAt(record, i) && next < record.size() ? record[next++] : 0;
  return {static_cast<unsigned>(llvm::alignTo(next, sizeof(uint32_t)))};
}

CompressedRecord decompressSparse(Bytes record, unsigned elementBytes, Result half) {
  std::array<uint8_t, kVectorBytes> whole;
  CompressedRecord read = decompress(record, whole);
  const Bytes mask = record.take_front(kSparseMaskBytes / 2);
  uint8_t *next = half.data();
  for (unsigned group = 0; group < kVectorBytes / 4 / elementBytes; ++group) {
    const std::optional<SparsePair> pair = sparsePairAt(mask, group, elementBytes);
    read.isTooDense |= !pair;
    for (const int8_t place : pair.value_or(SparsePair{-1, -1}))
      for (unsigned byte = 0; byte < elementBytes; ++byte)
        *next++ = place < 0 ? 0 : whole[(4 * group + place) * elementBytes + byte];
  }
  llvm::copy(mask, next);
  return read;
}

} // namespace tessera::datapath
