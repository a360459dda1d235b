// The events that cores, channels, locks and ports raise.
#include "EventUnit.h"
#include "Tile.h"

#include "llvm/ADT/Sequence.h"

namespace tessera::sim {

namespace {
constexpr int kChannelSelectors = 2;
/// From the first DMA event. Each kind has four slots: two S2MM, then two MM2S.
constexpr int kStalledOnLock = 12, kStalledOnStream = 16, kStalledOnMemory = 20;
/// From MEMORY_STALL.
constexpr int kStreamStall = 1, kCascadeStall = 2, kLockStall = 3, kActive = 5, kDisabled = 6;
constexpr uint32_t kPcEventOffset = 0x32020;
constexpr int kPcEvents = 4;
enum PortEvent : uint8_t { Idle, Running, Stalled, EndOfPacket };
constexpr BitField kSelectedLock{16, 6};
} // namespace

void EventUnit::raise(CoreEvent event, Cycle begin, Cycle cycles) {
  pulse(layout.instruction + static_cast<int>(event), begin, cycles);
}

void EventUnit::raiseStall(Activity stall, Cycle begin, Cycle cycles) {
  pulse(layout.stall + (stall == Activity::LockStall ? kLockStall : 0), begin, cycles);
}

void EventUnit::raiseProgramCounter(uint32_t address, Cycle cycle) {
  constexpr uint32_t kValid = 1U << 31, kAddress = 0x3FFF;
  std::array<std::optional<uint32_t>, kPcEvents> watched;
  for (int i = 0; i < kPcEvents; ++i) {
    if (const uint32_t word = tile.stored(kPcEventOffset + i * kWordBytes); word & kValid)
      watched[i] = word & kAddress;
    if (watched[i] == address)
      pulse(layout.programCounter + i, cycle);
    if (i % 2 && watched[i - 1] && watched[i - 1] <= address && address <= watched[i])
      pulse(layout.programCounter + kPcEvents + i / 2, cycle);
  }
}

bool EventUnit::watchesProgramCounter() const {
  return llvm::any_of(llvm::seq(kPcEvents),
                      [&](int i) { return tile.stored(kPcEventOffset + i * kWordBytes) != 0; });
}

void EventUnit::sampleCore() {
  Activity activity = tile.core->log.current();
  active[layout.stall] = activity == Activity::MemoryStall;
  active[layout.stall + kStreamStall] = activity == Activity::StreamStall;
  active[layout.stall + kCascadeStall] = activity == Activity::CascadeStall;
  active[layout.stall + kLockStall] = activity == Activity::LockStall;
  active[layout.stall + (activity == Activity::Idle ? kDisabled : kActive)] = true;
}

std::optional<int> EventUnit::slotOf(DmaChannel channel, int selector) const {
  int slot = kChannelSelectors * static_cast<int>(channel.direction) + selector;
  int chosen = module == TileModule::MemTile
                   ? static_cast<int>(tile.stored(kChannelSelectionOffset) >> 8 * slot & 7)
                   : selector;
  return chosen == channel.index ? std::optional(slot) : std::nullopt;
}

void EventUnit::raise(DmaChannel channel, Activity event) {
  int kind = static_cast<int>(event) - static_cast<int>(Activity::StartTask);
  for (int selector = 0; selector < kChannelSelectors; ++selector)
    if (std::optional<int> slot = slotOf(channel, selector))
      pulse(layout.dma + 4 * kind + *slot, now());
}

void EventUnit::sampleChannels() {
  for (const Channel &channel : tile.channels) {
    Activity activity = channel.log.current();
    const int kind = activity == Activity::LockStall     ? kStalledOnLock
                     : activity == Activity::StreamStall ? kStalledOnStream
                     : activity == Activity::MemoryStall ? kStalledOnMemory
                                                         : 0;
    if (!kind)
      continue;
    for (int selector = 0; selector < kChannelSelectors; ++selector)
      if (std::optional<int> slot = slotOf(*channel.unit.channel, selector))
        active[layout.dma + kind + *slot] = true;
  }
}

uint32_t EventUnit::lockSelection(int selector) const {
  return tile.stored(tile.spec.lockEventSelection + kWordBytes * selector,
                     fields::lock::kValue.mask());
}

void EventUnit::raise(int lock, LockEvent event) {
  for (int selector = 0; selector < layout.lockSelectors; ++selector)
    if (static_cast<int>(kSelectedLock.get(lockSelection(selector))) == lock)
      pulse(layout.lock + 4 * selector + static_cast<int>(event), now());
}

void EventUnit::sampleLocks() {
  for (int selector = 0; selector < layout.lockSelectors; ++selector) {
    uint32_t selection = lockSelection(selector);
    int lock = kSelectedLock.get(selection);
    if (lock < tile.spec.locks &&
        tile.locks.value(lock) == static_cast<int>(fields::lock::kValue.get(selection)))
      active[layout.lock + 4 * selector + static_cast<int>(LockEvent::HoldsValue)] = true;
  }
}

const PortTap &EventUnit::tapOf(int selector) const {
  constexpr BitField kIndex{0, 5}, kIsMaster{5, 1};
  uint32_t offset = tile.spec.streamSwitch.portEventSelectionOffset() + selector / 4 * kWordBytes;
  uint32_t selection = tile.stored(offset) >> 8 * (selector % 4);
  PortSide side = kIsMaster.get(selection) ? PortSide::Master : PortSide::Slave;
  return tile.streamSwitch.taps[static_cast<int>(side)][kIndex.get(selection)];
}

void EventUnit::watchPorts() {
  for (int selector = 0; selector < kPortSelectors; ++selector)
    if (Link *link = tapOf(selector).link; link && !llvm::is_contained(link->watchers, this))
      link->watchers.push_back(this);
  resample();
}

void EventUnit::samplePorts() {
  for (int selector = 0; selector < kPortSelectors; ++selector) {
    int first = layout.port + 4 * selector;
    auto [link, atWriter] = tapOf(selector);
    if (!link) {
      active[first + Idle] = true;
      continue;
    }
    if (link->lastPacketEnd == now())
      active[first + EndOfPacket] = true;
    if (link->lastPacketEnd != kNever && link->lastPacketEnd >= now())
      wakeBy(now() + 1);

    const Progress &progress = atWriter ? link->written : link->read;
    if (progress.movesAt(now())) {
      active[first + Running] = true;
      if (!progress.isRunning())
        wakeBy(now() + 1);
      continue;
    }
    Cycle ready = atWriter ? link->nextRoom() : link->nextArrival();
    bool isStalled = atWriter ? ready > now() : ready <= now();
    active[first + (isStalled ? Stalled : Idle)] = true;
    if (ready > now())
      wakeBy(ready);
  }
}

} // namespace tessera::sim
