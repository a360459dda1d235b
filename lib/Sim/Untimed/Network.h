// The cores and channels of a configured array, joined by its locks and routes but not by time.
#pragma once

#include "Untimed/PulledChannel.h"
#include "Untimed/PulledCore.h"

#include "llvm/ADT/DenseMap.h"

#include <deque>

namespace tessera::sim {

class Link;

class Network {
public:
  /// The array's channels must not have acquired anything, and `programs` run in place of its
  /// cores.
  Network(Allowance &allowance, Array &array, const std::map<TileCoord, CoreLoader> &programs);

  /// Takes a channel one step further, and all others as far as that needs.
  bool pull(const Channel &channel) { return byChannel.at(&channel)->pull(); }
  /// Takes every part as far as it can go, and makes the array show where that is.
  void drain();
  void addTo(State &state);

private:
  /// A channel that receives, and how many words fit on the way to it.
  struct Branch {
    PulledChannel *end;
    int64_t capacity;
  };
  using Branches = llvm::SmallVector<Branch, 4>;

  void connect(const Channel &source);
  /// Has those that a link leads to follow each other. Nothing unless they are all channels.
  std::optional<Branches> branchesOf(const Link &link);

  Array &array;
  Handovers locks;
  std::deque<PulledChannel> channels;
  std::deque<PulledCore> cores;
  std::vector<Part *> parts;
  llvm::DenseMap<const Channel *, PulledChannel *> byChannel;
};

} // namespace tessera::sim
