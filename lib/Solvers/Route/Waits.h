// Which streams can stall at a receiver, and which streams that receiver can be waiting for.
// This depends on the design alone, and not on its routes.
#pragma once

#include "tessera/Solvers/Route/Deadlock.h"

#include "llvm/ADT/BitVector.h"

namespace tessera::routing {

class EndWaits {
public:
  /// Keeps references to both arguments.
  EndWaits(const Workload &workload, llvm::ArrayRef<Stream> streams);

  /// Whether the stream's sender is known to send nothing on it.
  bool isSilent(int stream) { return wordsOn(stream) == 0; }
  /// The streams that `port` may wait for while a packet stands at it. None if it always has room.
  const llvm::BitVector &awaitedAt(const Endpoint &port);

private:
  using Indices = llvm::SmallVector<int, 2>;
  using Runs = std::vector<uint64_t>;

  const Runs &mostRunsOf(int actor);
  uint64_t supplyOf(int lock);
  uint64_t wordsOn(int stream);
  uint64_t wordsInto(const Endpoint &port);
  uint64_t roomOf(int actor) const;
  llvm::BitVector awaitedBy(int receiver) const;

  const Workload &workload;
  llvm::ArrayRef<Stream> streams;
  std::vector<Indices> acquirers, releasers; ///< Actors, by lock.
  std::map<Endpoint, int> senders, receivers;
  std::map<Endpoint, Indices> streamsFrom, streamsTo;
  std::vector<std::optional<Runs>> mostRuns;
  std::map<Endpoint, llvm::BitVector> awaited;
};

} // namespace tessera::routing
