// The task that last ran each descriptor of a straight-line sequence, and whether it has ended.
#pragma once

#include "Tasks.h"

#include "tessera/Targets/Sequence/ChannelEvents.h"

namespace tessera::sequence {

struct DescriptorUse {
  enum End : uint8_t {
    Observable, ///< A token or the channel's status shows it.
    AtReset,    ///< The chain loops.
    AtLoad,     ///< It is not known when, or on which channel, the descriptor runs.
  };

  mlir::Operation *by = nullptr;
  TaskLedger::Start start;
  End end = Observable;
  /// The compiler picked the id, so the author cannot have kept others off it.
  bool isChosen = false;
};

class DescriptorUses {
public:
  /// With `waitsForRoom`, each push is known to have found room in its queue.
  DescriptorUses(SequenceBuilder &builder, bool waitsForRoom)
      : builder(builder), waitsForRoom(waitsForRoom) {}

  DescriptorUse &of(DescriptorId descriptor) { return uses[descriptor]; }

  TaskLedger::Start start(Endpoint endpoint, bool issuesToken);
  void takeToken(Endpoint endpoint) { ledger.takeToken(channelOf(endpoint)); }
  /// Follows an op at the top of the sequence that is no task op, and whatever it holds.
  void follow(mlir::Operation *op);

  bool hasEnded(const DescriptorUse &use) const;
  TaskLedger::Risk riskOf(const DescriptorUse &use) const { return ledger.riskOf(use.start); }
  bool wasWaitedAfter(const DescriptorUse &use) const { return ledger.wasWaitedAfter(use.start); }
  /// Builds a poll for the end of an observable use, unless that end is known.
  void awaitEnd(const DescriptorUse &use);

private:
  uint32_t channelOf(Endpoint endpoint) const;
  std::optional<ChannelEvent> eventOf(mlir::Operation *op);
  void followNested(mlir::Operation *op);
  void endLoopsOn(uint32_t channel);

  SequenceBuilder &builder;
  bool waitsForRoom;
  TaskLedger ledger;
  std::map<DescriptorId, DescriptorUse> uses;
  /// The later pieces of a chain, which run in the next push.
  llvm::SmallVector<DescriptorId> laterPieces;
};

} // namespace tessera::sequence
