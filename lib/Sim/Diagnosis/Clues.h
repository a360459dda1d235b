// Notes what may later explain a hang, but will not show in the array's state by then.
#pragma once

#include "Probes.h"
#include "tessera/Sim/Outcome.h"

#include "llvm/ADT/DenseSet.h"

#include <set>

namespace tessera::sim {

class Array;

class Clues final : public LaunchProbe, public WriteProbe {
public:
  Clues(Array &array, bool knowsTraceLengths)
      : array(array), knowsTraceLengths(knowsTraceLengths) {}

  /// Whether the first task that was lost met a queue that could never have drained.
  bool lostToStuckQueue() const { return metStuckQueue; }
  /// Of the latest token that was dropped, which there must be.
  const std::string &whyDropped(Unit sender) const { return dropReasons.at(sender); }
  /// The changes after which a tile could no longer be reached, if it still cannot.
  std::vector<Finding> cutRoutes() const;
  /// A run-time parameter that the core read too soon.
  std::optional<Finding> staleRead(const CoreUnit &core) const;

  void jobEnded() override { metStuckQueue = false; }
  void arrayResets() override;
  void taskLost(const Channel &channel, const Task &task, bool isInReset,
                bool overflowedBefore) override;
  void tokenDropped(const Junction &junction, Unit sender) override;
  void packetWillReroute() override;
  void packetRerouted(const Tile &tile, uint32_t offset, uint32_t old) override;
  void memoryWritten(const Tile &tile, uint32_t offset, size_t bytes) override;

private:
  Array &array;
  const bool knowsTraceLengths;
  bool metStuckQueue = false;
  std::map<Unit, std::string> dropReasons;
  std::set<TileCoord> controllableBefore;
  std::map<TileCoord, Finding> cuts;  ///< By the tile that was cut off.
  llvm::DenseSet<uint32_t> hostWords; ///< The array addresses of data that a sequence wrote.
};

} // namespace tessera::sim
