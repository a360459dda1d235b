// A DMA channel: its task queue, and the execution of descriptors.
#pragma once

#include "Dma/ChannelState.h"
#include "DmaMemory.h"
#include "Mover.h"

namespace tessera::sim {

class Tile;

class Channel final : public Mover, private ChannelState {
public:
  Channel(Tile &tile, DmaChannel id);

  void writeControl(uint32_t value);
  void push(uint32_t queueWord);
  uint32_t status() const;
  void clearStatus(uint32_t bits) { stickyStatus &= ~bits; }
  uint32_t wordsWritten() const { return ++progressReads, wordsDone; }
  /// The finish-on-TLAST count register.
  uint32_t peekCount() const { return counts.empty() ? 0 : counts.front(); }
  uint32_t popCount();
  void setPadWord(uint32_t word) { memory.padWord = word; }

  const ChannelState &state() const { return *this; }
  bool receives() const { return unit.channel->direction == DmaDirection::S2MM; }
  bool isOutOfOrder() const {
    return receives() && hasControl(fields::channel_control::kOutOfOrder);
  }
  /// The lock that a descriptor means by an id, if the channel reaches it.
  std::optional<LockRef> lockNamed(int id) const;
  /// The tile in whose memory the current descriptor starts. It may lie off the device.
  std::optional<TileCoord> ownerOfData() const { return memory.regionAt(current.address).owner; }
  SourcePlace place() const;
  bool isIdle() const { return phase == Phase::Idle && queue.empty(); }
  /// Whether a task that runs or waits has yet to read the descriptor.
  bool willRead(int id) const;
  void addTo(State &state);

  // For Array::channelsArePulled.
  void load(int id);
  /// Passes over all the current descriptor's data. False if that would need real data, or fault.
  bool passData();
  void showProgress(uint32_t words);
  /// Goes on to the next descriptor, pass or task.
  void leaveDescriptor();

  Tile &tile;
  const Unit unit;
  Link intake; ///< Unused by MM2S.
  ActivityLog log;
  uint64_t tokensSent = 0;
  /// For TileMemory::foreseeChannels.
  void occupyBanks(Cycle cycles);

private:
  // The queue.
  void reset();
  void faultIfNeeded(const Task &pushed) const;
  void warnIfRewritten();
  void beginTask();
  void beginPass();
  void endPass();

  // One descriptor.
  void proceed() override;
  void transfer(const uint32_t *from, uint32_t *to, uint32_t words) override;
  void askForTurn() override;
  void stepped() override;
  /// Whether a mem tile's descriptor starts in memory that the channel reaches.
  bool checkWindow();
  void acquire();
  void beginData();
  void beginGroup();
  void endGroup();
  void endData();
  void endDescriptor();
  void stageBurst(Phase next, uint32_t words, Tlast mode = Tlast::Ignore);
  void fail(uint32_t statusBit, const llvm::Twine &reason);

  void addTasksTo(State &state);
  void addTransferTo(State &state);

  uint32_t queueAddress() const;
  void note(Activity event);
  bool hasControl(BitField field) const { return field.get(control) != 0; }

  llvm::SmallVector<Window, 3> lockWindows;
  DmaMemory memory;
  uint32_t control = 0;
  uint32_t stickyStatus = 0;
  llvm::SmallVector<uint32_t, 0> counts;
  mutable uint64_t progressReads = 0;
  Cycle readyAt = 0;
  /// Stream words that are not a plain image of memory: headers and compressed data.
  std::vector<uint32_t> staged;
  size_t stagedDone = 0;
  uint64_t groupMask = 0;
};

} // namespace tessera::sim
