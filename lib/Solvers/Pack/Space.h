// The free stretches of a memory, as the packers see them.
#pragma once

#include "tessera/Solvers/Pack/Packer.h"

#include "llvm/ADT/ArrayRef.h"

namespace tessera {

struct Stretch {
  int64_t begin = 0;
  int64_t end = 0;
  int64_t bytes() const { return end - begin; }
};

class PackSpace {
public:
  /// Everything but the pinned items is free.
  explicit PackSpace(const PackProblem &problem);

  /// By rising address.
  llvm::ArrayRef<Stretch> stretches() const { return free; }
  int64_t largestStretch() const;
  /// The lowest address at or above `from` where the item fits, inside its bank if it has one.
  std::optional<int64_t> lowestFit(const PackItem &item, int64_t from, BankCrossing crossing) const;
  /// The range lies inside one free stretch, or is empty.
  void take(int64_t address, int64_t bytes);

private:
  int64_t bankBytes;
  std::vector<Stretch> free;
};

/// A packing that holds the given addresses, and for other items the start of their bank.
Packing startPacking(const PackProblem &problem);

/// The items that need an address, largest first and otherwise in order.
std::vector<int> unpinnedBySize(const PackProblem &problem);

} // namespace tessera
