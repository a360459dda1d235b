// What sends and receives on the flows, as far as that decides who can wait for whom.
#pragma once

#include "tessera/Solvers/Route/Model.h"

#include <limits>

namespace tessera::routing {

/// Stands for any count that has no known bound.
constexpr uint64_t kUnbounded = std::numeric_limits<uint64_t>::max();

struct LockUse {
  int lock = 0; ///< An index into Workload::initialCounts.
  uint64_t amount = 1;
};

/// One descriptor, or all that a core does.
struct ActorStep {
  llvm::SmallVector<LockUse, 1> acquires = {};
  llvm::SmallVector<LockUse, 1> releases = {};
  uint64_t words = 0;
  std::optional<int> packetId = std::nullopt; ///< Without one, the data may hold any header.
};

/// A DMA channel, a core, or anything else that works by itself and can be held up.
struct Actor {
  llvm::SmallVector<Endpoint, 1> sends = {};
  llvm::SmallVector<Endpoint, 1> receives = {};
  std::vector<ActorStep> steps = {};
  /// How often the steps run, in order. Nothing if they only list what it may do, in which case
  /// acquires and words have no meaning, and a release gives the most that it ever adds.
  std::optional<uint64_t> passes = std::nullopt;
  /// The actors that can hold it up other than by a lock or a flow.
  llvm::SmallVector<int, 0> waitsFor = {};
};

/// A port that no actor has may send anything, and takes whatever comes.
struct Workload {
  std::vector<uint64_t> initialCounts;
  std::vector<Actor> actors;
};

} // namespace tessera::routing
