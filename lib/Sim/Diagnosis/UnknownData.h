// For Options::countsOnly: channels move kUnknownWord, except from host buffers that have bytes.
#pragma once

#include "Diagnosis/KeptWords.h"
#include "Dma/DataSubstitute.h"
#include "Dma/DmaMemory.h"
#include "Probes.h"

#include <set>

namespace tessera::sim {

class UnknownData final : public DataSubstitute, public LaunchProbe, public WriteProbe {
public:
  explicit UnknownData(Array &array) : array(array) {}

  bool read(DmaMemory &memory, uint32_t *stream, uint32_t words) override;
  bool write(DmaMemory &memory, const uint32_t *stream, uint32_t words) override;
  /// Passes over the words if it can, and makes those written to a tile's memory unknown.
  bool skip(DmaMemory &memory, uint32_t words) override;
  uint32_t passableWords(const DmaMemory &memory, uint32_t limit) const override;
  void passOver(DmaMemory &memory, uint32_t words) override;
  bool stopsAt(uint32_t word, TileCoord tile, llvm::StringRef use) override;
  /// How long the packed form is matters only for how far the sender can get ahead, as long as a
  /// channel expands it again. So it is as short as can be, or with Options::slowest as long.
  bool standInForCompression(const Channel &sender, llvm::MutableArrayRef<uint32_t> data) override;
  void addTo(State &state) const override { kept.addTo(state); }
  void arrayResets() override;
  void memoryWritten(const Tile &tile, uint32_t offset, size_t bytes) override;

private:
  /// Where the next word lies, if it is the first of a mem tile's transfer. Only those are kept.
  const uint8_t *firstWordOf(const DmaMemory &memory) const;
  const Channel &channelOf(const DmaMemory &memory) const;
  void warnBeyondType(const DmaMemory &memory, const DmaMemory::Region &region, const Block &block);

  Array &array;
  std::set<Unit> overrunners; ///< One warning is enough for each.
  std::set<Unit> expanders;   ///< Those that have been sent a stand-in for compressed data.
  KeptWords kept;
};

} // namespace tessera::sim
