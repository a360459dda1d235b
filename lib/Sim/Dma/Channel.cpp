// The execution of one descriptor: load, acquire, header, data, release.
#include "Channel.h"

#include "Compression.h"
#include "Tile.h"

namespace tessera::sim {

namespace {

constexpr uint32_t kUnreachableLock = 1 << 8;
constexpr uint32_t kUnreachableMemory = 1 << 9;
constexpr uint32_t kUnavailableBd = 1 << 10;
constexpr uint32_t kInvalidBd = 1 << 11;
constexpr uint32_t kNoTlast = 1 << 12;

constexpr uint32_t kCountsInRegister = 3;
constexpr BitField kCountWords{0, 18}, kCountBd{24, 6}, kCountEndsTask{30, 1}, kCountValid{31, 1};
} // namespace

void Channel::proceed() {
  switch (phase) {
  case Phase::Idle:
    return beginTask();
  case Phase::ChoosingBd:
    if (array.stopsAt(staged.front(), tile.coord, "the choice of a descriptor"))
      return;
    return load(fields::packet_header::kOutOfOrderBd.get(staged.front()));
  case Phase::Acquiring:
    return acquire();
  case Phase::Starting:
    if (now() < readyAt)
      return scheduleAt(readyAt);
    if (receives() || !current.header)
      return beginData();
    staged = {tile.header(*current.header)};
    return stageBurst(Phase::Header, 1,
                      current.length || current.suppressesTlast ? Tlast::Ignore : Tlast::Mark);
  case Phase::Header:
    return beginData();
  case Phase::Data:
    return endData();
  case Phase::Compressed:
    return endDescriptor();
  case Phase::GroupMask:
    if (array.stopsAt(staged.front(), tile.coord, kCompressedLength))
      return;
    groupMask = Compressor::maskIn(staged);
    return groupMask ? stageBurst(Phase::GroupBytes,
                                  Compressor(array.device.archSpec()).packedWords(groupMask))
                     : endGroup();
  case Phase::GroupBytes:
    return endGroup();
  case Phase::Ending:
    return now() < readyAt ? scheduleAt(readyAt) : endDescriptor();
  case Phase::Failed:
    return;
  }
}

void Channel::load(int id) {
  bd = id;
  auto [first, end] = tile.spec.bdsOfChannel(unit.channel->index);
  if (id < first || id >= end)
    return fail(kUnavailableBd, llvm::formatv("is not among its own, {0} to {1}", first, end - 1));
  warnIfRewritten();
  current = tile.descriptors.transfer(id);
  if (!current.isValid)
    return fail(kInvalidBd, "is not marked valid; write it before the task starts");
  if ((current.acquires && !lockNamed(current.acquireId)) ||
      (current.releaseValue && !lockNamed(current.releaseId)))
    return fail(kUnreachableLock, "names a lock that the channel cannot reach");
  if (tile.spec.kind == TileKind::Mem && current.length && !checkWindow())
    return;
  memory.begin(tile.descriptors.beginWalk(id, unit.channel->direction), id, task.place);
  wordsDone = 0;
  phase = Phase::Acquiring;
  acquire();
}

bool Channel::checkWindow() {
  std::optional<TileCoord> owner = ownerOfData();
  uint64_t address = current.address * kWordBytes;
  if (!owner)
    fail(kUnreachableMemory,
         llvm::formatv("starts at address {0:x}, which the channel cannot reach", address));
  else if (!array.device.contains(*owner))
    array.reporter.warn(
        {Finding::Kind::ChannelError,
         llvm::formatv("descriptor {0} of {1} uses address {2:x}, in a mem tile beyond the edge of "
                       "{3} that may be missing or another program's; its own memory starts at "
                       "{4:x}",
                       bd, array.reporter.describe(unit), address, array.device.name,
                       array.device.dmaWindow(tile.coord, tile.coord)->addressBase),
         place(), tile.coord});
  return owner.has_value();
}

bool Channel::passData() { return array.substitute->skip(memory, current.length); }

void Channel::showProgress(uint32_t words) {
  phase = Phase::Data;
  totalWords += words - std::exchange(wordsDone, words);
}

void Channel::acquire() {
  if (array.channelsArePulled)
    return;
  if (current.acquires) {
    LockRef lock = *lockNamed(current.acquireId);
    if (!array.tile(lock.tile).locks.acquire(lock.id, current.acquireValue, this, unit))
      return;
  }
  phase = Phase::Starting;
  readyAt =
      std::max(readyAt, now() + array.timing.descriptorStart) + array.variation.transferDelay(unit);
  scheduleAt(readyAt);
}

void Channel::beginData() {
  if (!current.length)
    return endDescriptor();
  bool compresses = current.compresses && hasControl(fields::channel_control::kCompression);
  if (receives()) {
    if (compresses)
      return beginGroup();
    phase = Phase::Data;
    bool endsAtTlast = hasControl(fields::channel_control::kFinishOnTlast);
    return beginBurst(current.length, endsAtTlast ? Tlast::Follow : Tlast::Ignore);
  }
  Tlast mode = current.suppressesTlast ? Tlast::Ignore : Tlast::Mark;
  if (compresses) {
    staged.resize(current.length);
    memory.read(staged.data(), current.length);
    if (array.substitute && !array.substitute->standInForCompression(*this, staged))
      return;
    staged = Compressor(array.device.archSpec()).compress(staged);
    return stageBurst(Phase::Compressed, staged.size(), mode);
  }
  phase = Phase::Data;
  beginBurst(current.length, mode);
}

void Channel::beginGroup() {
  if (wordsDone == current.length)
    return endDescriptor();
  stageBurst(Phase::GroupMask, Compressor(array.device.archSpec()).maskWords);
}

void Channel::endGroup() {
  const auto group = Compressor(array.device.archSpec()).expand(groupMask, staged);
  auto words = std::min<uint32_t>(group.size(), current.length - wordsDone);
  memory.write(group.data(), words);
  wordsDone += words;
  beginGroup();
}

void Channel::endData() {
  uint32_t mode = receives() ? fields::channel_control::kFinishOnTlast.get(control) : 0;
  if (mode && !sawLast())
    return fail(kNoTlast, llvm::formatv("is to finish on TLAST, but filled all its {0} first",
                                        counted(current.length, "word")));
  if (mode == kCountsInRegister)
    counts.push_back(kCountValid.put(1) | kCountBd.put(bd) | kCountWords.put(wordsDone) |
                     kCountEndsTask.put(task.passes == 1 && (current.next < 0 || isOutOfOrder())));
  const Cycle delay = receives() ? array.variation.landingDelay(unit) : 0;
  if (!delay)
    return endDescriptor();
  phase = Phase::Ending;
  scheduleAt(readyAt = now() + delay);
}

void Channel::endDescriptor() {
  if (current.releaseValue) {
    LockRef lock = *lockNamed(current.releaseId);
    array.tile(lock.tile).locks.release(lock.id, current.releaseValue, this, unit);
  }
  leaveDescriptor();
}

void Channel::leaveDescriptor() {
  note(Activity::FinishedBd);
  if (current.next < 0 || isOutOfOrder())
    endPass();
  else
    load(current.next);
}

void Channel::stageBurst(Phase next, uint32_t words, Tlast mode) {
  phase = next;
  staged.resize(words);
  stagedDone = 0;
  beginBurst(words, mode);
}

void Channel::occupyBanks(Cycle cycles) {
  if (!isMoving() || phase != Phase::Data)
    return;
  flush();
  memory.occupyBanks(std::min(cycles, wordsOfBurst()));
}

void Channel::askForTurn() {
  const DmaMemory::Turn turn = phase == Phase::Data ? memory.claimNextLine() : DmaMemory::Turn();
  heldUntil = turn.cycle;
  longestRun = std::min<Cycle>(turn.words, array.options.wordByWord ? 1 : kLongestRun);
}

void Channel::transfer(const uint32_t *from, uint32_t *to, uint32_t words) {
  totalWords += words;
  if (phase != Phase::Data) {
    if (from)
      std::copy_n(from, words, &staged[stagedDone]);
    else
      std::copy_n(&staged[stagedDone], words, to);
    stagedDone += words;
    return;
  }
  if (from)
    memory.write(from, words);
  else
    memory.read(to, words);
  wordsDone += words;
  if (isShim(tile.spec.kind) && !task.loops)
    array.noteProgress();
}

void Channel::fail(uint32_t statusBit, const llvm::Twine &reason) {
  phase = Phase::Failed;
  stickyStatus |= statusBit;
  failure = llvm::formatv("{0} has stopped: descriptor {1} {2}", array.reporter.describe(unit), bd,
                          reason.str());
  array.reporter.warn({Finding::Kind::ChannelError, failure, place(), tile.coord});
}

std::optional<LockRef> Channel::lockNamed(int id) const {
  for (const Window &window : lockWindows)
    if (id >= window.lockBase && id < window.lockBase + tile.spec.locks)
      return LockRef{window.owner, id - window.lockBase};
  return std::nullopt;
}

void Channel::stepped() {
  Activity activity = isMoving()                       ? Activity::Running
                      : inBurst() && heldUntil > now() ? Activity::MemoryStall
                      : inBurst()                      ? Activity::StreamStall
                      : phase == Phase::Acquiring      ? Activity::LockStall
                                                       : Activity::Idle;
  if (log.set(activity, now()))
    if (EventUnit *events = tile.memoryEvents())
      events->resample();
}

void Channel::note(Activity event) {
  log.mark(event, now(), now() + 1);
  if (EventUnit *events = tile.memoryEvents())
    events->raise(*unit.channel, event);
}

} // namespace tessera::sim
