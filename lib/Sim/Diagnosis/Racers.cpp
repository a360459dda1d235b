#include "Diagnosis/Racers.h"

#include "Tile.h"

namespace tessera::sim {

/// A channel's first task never waits in the queue, so a lone descriptor of it is read at once.
void Racers::taskQueued(const Channel &channel, llvm::ArrayRef<int> descriptors) {
  if (!isShim(channel.tile.spec.kind))
    return;
  uint64_t used = 0;
  for (int id : descriptors)
    used |= uint64_t{1} << id;
  const ChannelState &state = channel.state();
  const bool mayBeLate =
      state.tasksPushed > 1 || state.queue.back().passes > 1 || descriptors.size() > 1;
  llvm::SmallVector<uint64_t, 4> &ofShim = readLate[channel.unit.tile];
  ofShim.resize(channel.tile.channels.size());
  for (auto [other, late] : llvm::zip_equal(channel.tile.channels, ofShim)) {
    if (late & used)
      add(other.unit);
    if (&other == &channel && mayBeLate)
      late |= used;
  }
  if (state.tasksPushed > kTaskQueueDepth + 1)
    add(channel.unit);
}

/// Repeated pushes use their descriptors again.
void Racers::tasksSkipped(const Channel &channel) {
  if (isShim(channel.tile.spec.kind))
    add(channel.unit);
}

void Racers::arbiterShared(TileCoord tile, uint32_t users) {
  forEachPort(users, [&](int user) { parts.insert(SwitchInput(tile, user)); });
}

} // namespace tessera::sim
