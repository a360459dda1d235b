// Collects the parts whose lateness might have changed the launches so far.
#pragma once

#include "Probes.h"
#include "tessera/Sim/Simulator.h"

#include <set>

namespace tessera::sim {

class Racers final : public LaunchProbe {
public:
  void add(Unit channel) { parts.insert(channel); }
  std::vector<Laggard> all() const { return {parts.begin(), parts.end()}; }

  void taskQueued(const Channel &channel, llvm::ArrayRef<int> descriptors) override;
  void tasksSkipped(const Channel &channel) override;
  void arbiterShared(TileCoord tile, uint32_t users) override;
  void arrayResets() override { readLate.clear(); }

private:
  std::set<Laggard> parts;
  /// For each channel of a shim, one bit for each descriptor that it may read late.
  std::map<TileCoord, llvm::SmallVector<uint64_t, 4>> readLate;
};

} // namespace tessera::sim
