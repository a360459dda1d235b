// The addresses that one execution of a descriptor visits, in stream order.
#pragma once

#include "tessera/Device/Descriptor.h"

namespace tessera::sim {

/// Planes of rows of words. Addresses and steps count words.
struct Block {
  bool isPadding = false;
  uint64_t address = 0;
  uint32_t words = 0;
  uint32_t step = 1;
  uint32_t rows = 1;
  uint32_t rowStep = 0;
  uint32_t planes = 1;
  uint32_t planeStep = 0;

  uint32_t size() const { return words * rows * planes; }
  uint64_t addressOf(uint64_t word, uint64_t row, uint64_t plane) const {
    return address + word * step + row * rowStep + plane * planeStep;
  }
  uint64_t lastAddress() const { return addressOf(words - 1, rows - 1, planes - 1); }
};

/// Copies a block, which starts at `memory`, to consecutive words and from them.
void gather(const Block &block, const uint8_t *memory, uint32_t *stream);
void scatter(const Block &block, const uint32_t *stream, uint8_t *memory);

class AddressWalk {
public:
  AddressWalk() = default;
  /// Starts at address 0. Only a channel that reads memory pads.
  AddressWalk(const Descriptor &descriptor, int dimensions, bool pads);

  void startAt(uint64_t address) { base = address; }
  uint64_t start() const { return base; }
  /// The largest block of at most `limit` words that comes next.
  Block next(uint32_t limit);

private:
  /// Positions `before` to `dataEnd` of a dimension hold data, and the rest up to `end` padding.
  struct Dimension {
    uint32_t step = 1;
    uint32_t before = 0;
    uint32_t dataEnd = UINT32_MAX;
    uint32_t end = UINT32_MAX;
    uint32_t position = 0;

    bool pads() const { return before != 0 || dataEnd != end; }
    bool inData() const { return position >= before && position < dataEnd; }
  };

  void advance(int dimension, uint32_t positions);

  std::array<Dimension, 4> dims;
  int rank = 0;
  uint64_t base = 0;
};

} // namespace tessera::sim
