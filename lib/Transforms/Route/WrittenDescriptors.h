// The locks of the descriptors that sequences write by number or by address.
#pragma once

#include "tessera/Analysis/DeviceSequences.h"
#include "tessera/Device/AddressRole.h"
#include "tessera/Dialect/NpuOps.h"
#include "tessera/Targets/Sequence/InstructionOps.h"

#include <map>
#include <set>

namespace tessera {

/// A lock's tile, and its id there.
using LockPlace = std::pair<TileCoord, int>;

struct ChainLocks {
  std::set<LockPlace> acquired;
  std::set<LockPlace> released;
};

/// A descriptor may hold whatever any of the sequences writes to it, and a field that only a launch
/// can tell may hold anything.
class WrittenDescriptors {
public:
  WrittenDescriptors(aie::DeviceOp device, llvm::ArrayRef<SequenceSteps> sequences);

  /// Of the chain that starts at `first`, or at any descriptor of the tile.
  ChainLocks locksFrom(TileCoord tile, std::optional<int> first) const;

private:
  struct Contents {
    ChainLocks locks;
    std::set<int> next;
  };

  void visit(mlir::Operation *op, InstructionReader &reader);
  template <typename Word>
  void addWords(uint32_t address, llvm::ArrayRef<Word> words);
  void addValues(aiex::BlockWriteValuesOp block);
  void addUnknownWord(const AddressRole &role);
  void addFields(TileCoord tile, int id, const Descriptor &fields);

  const Device &target;
  std::map<TileCoord, std::map<int, Contents>> written;
};

} // namespace tessera
