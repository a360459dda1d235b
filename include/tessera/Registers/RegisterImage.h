// The words that a list of writes leaves in an array, and what they mean.
#pragma once

#include "tessera/Device/Device.h"
#include "tessera/Formats/Stores.h"

#include <map>
#include <set>

namespace tessera {

class RegisterImage {
public:
  using End = std::pair<TileCoord, Port>;

  RegisterImage(const Device &device, llvm::ArrayRef<ConfigStep> steps);
  void store(const MaskWrite &write);

  PartialWord at(uint32_t address) const;
  Descriptor descriptor(TileCoord tile, int id) const;
  /// The ports at which words that enter a switch at `source` may leave the switches, whatever
  /// packet id they carry. A shim's channel counts as its `DMA` port.
  std::set<End> destinationsOf(End source) const;

  std::map<uint32_t, PartialWord> words;
  std::vector<Write> tasks; ///< Queue writes, in order. They are not among the words.

private:
  uint32_t valueAt(TileCoord tile, uint32_t offset) const;
  bool isOpen(TileCoord shim, const ShimMuxPath &path) const;
  llvm::SmallVector<Port> mastersFedBy(End slave, uint32_t packetId) const;
  End beyondMux(End master) const;

  const Device &device;
};

} // namespace tessera
