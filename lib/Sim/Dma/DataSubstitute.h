// Stands in for the data that channels move, in a run that only counts words.
#pragma once

#include "tessera/Device/Device.h"

namespace tessera::sim {

class DmaMemory;

class DataSubstitute {
public:
  /// These return whether they have dealt with the words, in place of the memory.
  virtual bool read(DmaMemory &memory, uint32_t *stream, uint32_t words) = 0;
  virtual bool write(DmaMemory &memory, uint32_t words) = 0;
  /// How many of the next `limit` words have no effect but on the address.
  virtual uint32_t passableWords(const DmaMemory &memory, uint32_t limit) const = 0;
  virtual void passOver(DmaMemory &memory, uint32_t words) = 0;
  /// The hardware is about to take `use` from a word or, without one, from a whole transfer.
  /// Returns whether the run has had to stop there.
  virtual bool stopsAt(std::optional<uint32_t> word, TileCoord tile, llvm::StringRef use) = 0;

protected:
  ~DataSubstitute() = default;
};

} // namespace tessera::sim
