#include "Leftovers.h"

#include "HangReport.h"
#include "Tile.h"

#include "llvm/ADT/SetVector.h"

namespace tessera::sim {

bool Channel::receivesTrace() const {
  llvm::SetVector<const Agent *> sources(intake.feeders.begin(), intake.feeders.end());
  for (size_t next = 0; next < sources.size(); ++next)
    if (const Link *input = sources[next]->relayedLink())
      sources.insert_range(input->feeders);
  return llvm::any_of(array.eventUnits, [&](const EventUnit *events) {
    return sources.contains(&events->trace.sender);
  });
}

/// A trace buffer is not meant to fill. One whose trace never starts has no name and gets no word.
bool Channel::servesHost() const {
  return isShim(tile.spec.kind) && tasksPushed > 0 && !task.loops &&
         !(receives() &&
           (receivesTrace() || (!array.reporter.isNamed(unit) && !owesToken() && totalWords == 0)));
}

std::string Channel::describeProgress() const {
  return llvm::formatv("{0} has {1} only {2} of {3}", array.reporter.describe(unit),
                       receives() ? "received" : "sent", wordsDone,
                       counted(current.length, "word"));
}

/// A link receives an object by one descriptor for each of its parts.
std::optional<std::pair<uint64_t, uint64_t>> Channel::partOfObject() const {
  if (isMidTransfer())
    return std::pair(wordsDone, current.length);
  const std::optional<TileCoord> owner = memory.ownerOf(current.address);
  const std::optional<Window> window =
      owner ? array.device.dmaWindow(tile.coord, *owner) : std::nullopt;
  if (isIdle() || !task.loops || !window || !array.reporter.hasName(unit))
    return std::nullopt;
  const uint64_t address = current.address * kWordBytes - window->addressBase;
  const NamedPart *buffer =
      array.reporter.names.find(NamedPart::Kind::Buffer, *owner, static_cast<int>(address));
  const uint64_t before = buffer ? (address - buffer->index) / kWordBytes : 0;
  llvm::SmallVector<int, 8> ids;
  tile.descriptors.chain(task.firstBd, ids);
  const auto beginsObject = [&](int id) {
    return tile.descriptors.transfer(id).address == current.address - before;
  };
  if (before == 0 || llvm::none_of(ids, beginsObject))
    return std::nullopt;
  return std::pair(before, buffer->bytes / kWordBytes);
}

std::optional<Finding> Channel::leftover(llvm::StringRef when) const {
  if (isScheduled() || tasksPushed == 0)
    return std::nullopt;
  const auto found = [&](std::string text) {
    return Finding{Finding::Kind::Leftover, std::move(text), place(), tile.coord};
  };
  if (!isShim(tile.spec.kind)) {
    const auto part = receives() && array.reporter.isNamed(unit) ? partOfObject() : std::nullopt;
    if (!part)
      return std::nullopt;
    return found(
        llvm::formatv("{0} has {1} of {2} of an object when the launch ends; send whole objects",
                      array.reporter.describe(unit), part->first, counted(part->second, "word")));
  }
  if (!servesHost())
    return std::nullopt;
  if (phase == Phase::Data)
    return found(describeProgress() + " " + when.str() + "; " +
                 (receives() ? "the array produces less than the sequence asks for"
                             : "the sequence sends more than the array takes"));
  if (isIdle() && intake.size() && !array.sequencer.nextLaunchResets())
    return found(llvm::formatv("{0} has more data than the {1} that the sequence takes; the next "
                               "launch would get it first",
                               array.reporter.describe(unit),
                               counted(totalWords - earlierWords, "word")));
  return std::nullopt;
}

static auto hostChannelsOf(const Array &array) {
  llvm::SmallVector<const Channel *> channels;
  for (const Tile &tile : array.tiles())
    for (const Channel &channel : tile.channels)
      if (channel.servesHost())
        channels.push_back(&channel);
  return channels;
}

void Leftovers::beforeLaunch() {
  for (Tile &tile : array.tiles())
    for (Channel &channel : tile.channels)
      channel.beginLaunch();
}

void Leftovers::beforeReset() {
  array.flush();
  for (const Channel *channel : hostChannelsOf(array)) {
    if (channel->isIdle() && channel->receives() && array.sequencer.mayOutlastWaits(*channel))
      array.racers.insert(channel->unit);
    if (channel->isIdle())
      continue;
    // Nothing is cut off that could never have ended.
    if (isStuckForGood(array, *channel)) {
      if (std::optional<Finding> finding = channel->leftover("when a load resets the array");
          finding && array.options.findsLeftovers)
        array.reporter.warn(std::move(*finding));
      continue;
    }
    Finding finding{Finding::Kind::Unawaited,
                    channel->describeProgress() +
                        " when a load resets the array; wait for it first",
                    channel->place(), channel->unit.tile};
    // Without the rest of an input, the outputs may still be whole.
    if (channel->receives())
      array.reporter.fault(std::move(finding));
    else
      array.reporter.warn(std::move(finding));
  }
}

void Leftovers::beforeDrain() {
  unfinished.clear();
  for (const Channel *channel : hostChannelsOf(array)) {
    if (!channel->receives())
      continue;
    if (array.sequencer.mayOutlastWaits(*channel))
      array.racers.insert(channel->unit);
    if (!channel->isIdle())
      unfinished.emplace_back(
          channel, Finding{Finding::Kind::Unawaited,
                           "the sequence ends while " + array.reporter.describe(channel->unit) +
                               " still writes the host's buffer, so the host may read it too soon; "
                               "wait once for each of its transfers",
                           channel->place(), channel->unit.tile});
  }
}

void Leftovers::afterDrain() {
  // One that never ends is a leftover.
  for (auto &[channel, finding] : unfinished)
    if (channel->isIdle() || channel->isScheduled() || !array.options.findsLeftovers)
      array.reporter.warn(std::move(finding));
  if (!array.options.findsLeftovers)
    return;
  for (const Tile &tile : array.tiles())
    for (const Channel &channel : tile.channels)
      if (std::optional<Finding> finding = channel.leftover("when the launch ends"))
        array.reporter.warn(std::move(*finding));
  if (array.scheduler.isIdle())
    warnOfGrowth();
  else
    lockValues.clear();
}

/// Whole objects that nothing takes show only as a count that rises from launch to launch.
void Leftovers::warnOfGrowth() {
  const std::vector<int> earlier = std::exchange(lockValues, {});
  for (const Tile &tile : array.tiles())
    for (int id = 0; id < tile.spec.locks; ++id) {
      const int value = lockValues.emplace_back(tile.locks.value(id));
      if (earlier.empty() || value <= earlier[lockValues.size() - 1])
        continue;
      if (const std::optional<FifoLock> fifo = array.reporter.fifoOf({tile.coord, id});
          fifo && !fifo->countsFree)
        array.reporter.warn(
            {Finding::Kind::Leftover,
             llvm::formatv("`{0}` ends with {1}, up from {2} in the launch before, so a later "
                           "launch gets an earlier one's data; send only what the array takes",
                           fifo->fifo, counted(value, "filled object"),
                           earlier[lockValues.size() - 1]),
             array.reporter.placeOf(NamedPart::Kind::Lock, tile.coord, id), tile.coord});
    }
}

} // namespace tessera::sim
