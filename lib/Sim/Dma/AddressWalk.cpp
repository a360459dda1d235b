#include "AddressWalk.h"

#include "tessera/Device/Basics.h"

#include <cstring>

namespace tessera::sim {

AddressWalk::AddressWalk(const Descriptor &descriptor, int dimensions, bool pads) {
  for (int d = 0; d < dimensions; ++d) {
    auto field = [&](BdField first) {
      return static_cast<uint32_t>(descriptor[ofDimension(first, d)]);
    };
    bool isTop = d + 1 == dimensions;
    uint32_t wrap = isTop ? 0 : field(BdField::D0Wrap);
    Dimension dim;
    dim.step = field(BdField::D0Step) + 1;
    dim.before = pads && !isTop ? field(BdField::D0PadBefore) : 0;
    if (wrap) {
      dim.dataEnd = dim.before + wrap;
      dim.end = dim.dataEnd + (pads ? field(BdField::D0PadAfter) : 0);
    }

    // Fewer and longer dimensions make larger blocks.
    Dimension *inner = rank ? &dims[rank - 1] : nullptr;
    if (inner && !inner->pads() && !dim.pads() && uint64_t{inner->step} * inner->end == dim.step)
      inner->dataEnd = inner->end = wrap ? inner->end * wrap : UINT32_MAX;
    else if (dim.end != 1)
      dims[rank++] = dim;
    if (!wrap)
      break;
  }
}

Block AddressWalk::next(uint32_t limit) {
  Block block;
  block.address = base;
  for (int d = 0; d < rank; ++d) {
    block.isPadding |= !dims[d].inData();
    block.address += uint64_t{dims[d].position - dims[d].before} * dims[d].step;
  }
  const Dimension &row = dims[0];
  uint32_t boundary = row.position < row.before    ? row.before
                      : row.position < row.dataEnd ? row.dataEnd
                                                   : row.end;
  block.step = row.step;
  block.words = std::min(limit, boundary - row.position);
  if (block.words != row.end || block.isPadding) {
    advance(0, block.words);
    return block;
  }
  block.rows = std::min(limit / block.words, dims[1].dataEnd - dims[1].position);
  block.rowStep = dims[1].step;
  if (block.rows != dims[1].end) {
    advance(1, block.rows);
    return block;
  }
  block.planes = std::min(limit / block.size(), dims[2].dataEnd - dims[2].position);
  block.planeStep = dims[2].step;
  advance(2, block.planes);
  return block;
}

void AddressWalk::advance(int dimension, uint32_t positions) {
  dims[dimension].position += positions;
  for (int d = dimension; d + 1 < rank && dims[d].position == dims[d].end; ++d) {
    dims[d].position = 0;
    ++dims[d + 1].position;
  }
}

/// Calls `copy(memoryByte, streamWord, bytes)` for each stretch of consecutive words.
template <typename Copy>
static void forEachStretch(Block block, Copy copy) {
  auto forEachRow = [=](auto copyRow) {
    size_t word = 0;
    for (size_t plane = 0; plane < block.planes; ++plane)
      for (size_t row = 0; row < block.rows; ++row, word += block.words)
        copyRow((plane * block.planeStep + row * block.rowStep) * kWordBytes, word);
  };
  auto copyRows = [=](auto words) {
    forEachRow([=](size_t byte, size_t word) { copy(byte, word, size_t{words} * kWordBytes); });
  };
  if (block.step != 1)
    return forEachRow([=](size_t byte, size_t word) {
      for (size_t i = 0; i < block.words; ++i)
        copy(byte + i * block.step * kWordBytes, word + i, kWordBytes);
    });
  // Matrix tiles have short rows, which a constant size turns from calls into moves.
  switch (block.words) {
  case 2:
    return copyRows(std::integral_constant<size_t, 2>());
  case 4:
    return copyRows(std::integral_constant<size_t, 4>());
  case 8:
    return copyRows(std::integral_constant<size_t, 8>());
  default:
    return copyRows(size_t{block.words});
  }
}

void gather(const Block &block, const uint8_t *memory, uint32_t *stream) {
  forEachStretch(block, [=](size_t byte, size_t word, size_t bytes) {
    std::memcpy(stream + word, memory + byte, bytes);
  });
}

void scatter(const Block &block, const uint32_t *stream, uint8_t *memory) {
  forEachStretch(block, [=](size_t byte, size_t word, size_t bytes) {
    std::memcpy(memory + byte, stream + word, bytes);
  });
}

} // namespace tessera::sim
