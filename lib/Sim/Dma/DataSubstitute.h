// Stands in for the data that channels move, in a run that only counts words.
#pragma once

#include "tessera/Device/Device.h"

namespace tessera::sim {

class Channel;
class DmaMemory;
struct State;

constexpr llvm::StringLiteral kCompressedLength = "the length of a compressed transfer";

class DataSubstitute {
public:
  /// These return whether they have dealt with the words, in place of the memory.
  virtual bool read(DmaMemory &memory, uint32_t *stream, uint32_t words) = 0;
  virtual bool write(DmaMemory &memory, const uint32_t *stream, uint32_t words) = 0;
  /// As either of those, without a stream.
  virtual bool skip(DmaMemory &memory, uint32_t words) = 0;
  /// How many of the next `limit` words have no effect but on the address.
  virtual uint32_t passableWords(const DmaMemory &memory, uint32_t limit) const = 0;
  virtual void passOver(DmaMemory &memory, uint32_t words) = 0;
  /// The hardware is about to take `use` from a word. Returns whether the run has had to stop
  /// there.
  virtual bool stopsAt(uint32_t word, TileCoord tile, llvm::StringRef use) = 0;
  /// Chooses the data that a channel is to compress. False if the run has had to stop instead.
  virtual bool standInForCompression(const Channel &sender,
                                     llvm::MutableArrayRef<uint32_t> data) = 0;
  virtual void addTo(State &state) const = 0;

protected:
  ~DataSubstitute() = default;
};

} // namespace tessera::sim
