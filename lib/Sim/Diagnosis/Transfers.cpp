#include "Diagnosis/Transfers.h"

#include "Tile.h"

#include "llvm/ADT/Sequence.h"
#include "llvm/ADT/SetVector.h"

namespace tessera::sim {

bool mayRelease(const Channel &channel, LockRef lock) {
  const Descriptors &descriptors = channel.tile.descriptors;
  const auto releases = [&](const Transfer &transfer) {
    return transfer.releaseValue && channel.lockNamed(transfer.releaseId) == lock;
  };
  const auto chainReleases = [&](const Task &task) {
    llvm::SmallVector<int, 8> ids;
    if (channel.isOutOfOrder())
      llvm::append_range(ids, llvm::seq(channel.tile.spec.bds));
    else
      descriptors.chain(task.firstBd, ids);
    return llvm::any_of(ids, [&](int id) { return releases(descriptors.transfer(id)); });
  };
  const ChannelState &state = channel.state();
  return (state.phase != ChannelState::Phase::Idle &&
          (releases(state.current) || chainReleases(state.task))) ||
         llvm::any_of(state.queue, chainReleases);
}

bool owesToken(const Channel &channel) {
  const auto sends = [](const Task &task) { return task.sendsToken && !task.loops; };
  const ChannelState &state = channel.state();
  return (state.phase != ChannelState::Phase::Idle && sends(state.task)) ||
         llvm::any_of(state.queue, sends);
}

bool isMidTransfer(const Channel &channel) {
  const ChannelState &state = channel.state();
  return state.phase == ChannelState::Phase::Data && state.wordsDone > 0 &&
         !channel.isScheduled() &&
         (channel.receives() ? !isShim(channel.tile.spec.kind) : !state.task.loops);
}

bool receivesTrace(const Channel &channel) {
  llvm::SetVector<const Agent *> sources;
  sources.insert_range(channel.intake.feeders);
  for (size_t next = 0; next < sources.size(); ++next)
    if (const Link *input = sources[next]->relayedLink())
      sources.insert_range(input->feeders);
  return llvm::any_of(channel.tile.array.eventUnits, [&](const EventUnit *events) {
    return sources.contains(&events->trace.sender);
  });
}

bool servesHost(const Channel &channel) {
  const ChannelState &state = channel.state();
  if (!isShim(channel.tile.spec.kind) || state.tasksPushed == 0 || state.task.loops)
    return false;
  if (!channel.receives())
    return true;
  // A trace buffer is not meant to fill. One whose trace never starts has no name and gets no word.
  return !receivesTrace(channel) && (channel.tile.array.reporter.isNamed(channel.unit) ||
                                     owesToken(channel) || state.totalWords > 0);
}

} // namespace tessera::sim
