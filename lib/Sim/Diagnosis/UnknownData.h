// For Options::countsOnly: channels move kUnknownWord, except from host buffers that have bytes.
#pragma once

#include "Dma/DataSubstitute.h"
#include "Dma/DmaMemory.h"
#include "Probes.h"

#include <set>

namespace tessera::sim {

class UnknownData final : public DataSubstitute, public LaunchProbe {
public:
  explicit UnknownData(Array &array) : array(array) {}

  bool read(DmaMemory &memory, uint32_t *stream, uint32_t words) override;
  bool write(DmaMemory &memory, uint32_t words) override { return skip(memory, words); }
  uint32_t passableWords(const DmaMemory &memory, uint32_t limit) const override;
  void passOver(DmaMemory &memory, uint32_t words) override;
  bool stopsAt(std::optional<uint32_t> word, TileCoord tile, llvm::StringRef use) override;
  void arrayResets() override { overrunners.clear(); }

private:
  /// Passes over the words if it can, and makes those written to a core's memory unknown.
  bool skip(DmaMemory &memory, uint32_t words);
  void warnBeyondType(const DmaMemory &memory, const DmaMemory::Region &region, const Block &block);

  Array &array;
  std::set<Unit> overrunners; ///< One warning is enough for each.
};

} // namespace tessera::sim
