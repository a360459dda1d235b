#include "Diagnosis/Leftovers.h"

#include "Diagnosis/CorelessNames.h"
#include "Diagnosis/HangReport.h"
#include "Diagnosis/Racers.h"
#include "Diagnosis/Transfers.h"
#include "Tile.h"

namespace tessera::sim {

static std::string describeProgress(const Channel &channel) {
  return llvm::formatv("{0} has {1} only {2} of {3}",
                       channel.tile.array.reporter.describe(channel.unit),
                       channel.receives() ? "received" : "sent", channel.state().wordsDone,
                       counted(channel.state().current.length, "word"));
}

/// The words that it has of an unfinished object, and the object's. A link receives an object by
/// one descriptor for each of its parts.
static std::optional<std::pair<uint64_t, uint64_t>> partOfObject(const Channel &channel) {
  const ChannelState &state = channel.state();
  const Tile &tile = channel.tile;
  const Reporter &reporter = tile.array.reporter;
  if (isMidTransfer(channel))
    return std::pair(state.wordsDone, state.current.length);
  const std::optional<TileCoord> owner = channel.ownerOfData();
  const std::optional<Window> window =
      owner ? tile.array.device.dmaWindow(tile.coord, *owner) : std::nullopt;
  if (channel.isIdle() || !state.task.loops || !window || !reporter.hasName(channel.unit))
    return std::nullopt;
  const uint64_t address = state.current.address * kWordBytes - window->addressBase;
  const NamedPart *buffer =
      reporter.names.find(NamedPart::Kind::Buffer, *owner, static_cast<int>(address));
  const uint64_t before = buffer ? (address - buffer->index) / kWordBytes : 0;
  llvm::SmallVector<int, 8> ids;
  tile.descriptors.chain(state.task.firstBd, ids);
  const auto beginsObject = [&](int id) {
    return tile.descriptors.transfer(id).address == state.current.address - before;
  };
  if (before == 0 || llvm::none_of(ids, beginsObject))
    return std::nullopt;
  return std::pair(before, buffer->bytes / kWordBytes);
}

/// Whether another launch of this sequence would begin by resetting the array.
static bool nextLaunchResets(const Array &array) {
  const llvm::ArrayRef<Instruction> instructions = array.sequencer.instructions();
  const auto *load = instructions.empty() ? nullptr : std::get_if<LoadPdi>(&instructions.front());
  const auto first = load ? array.images.find(load->id) : array.images.end();
  return first != array.images.end() && first->second != array.image;
}

/// Whether the sequence has taken no token that shows the end of the channel's last task.
static bool mayOutlastWaits(const Channel &channel) {
  const ChannelState &state = channel.state();
  const Tokens *tokens = channel.tile.array.sequencer.tokensOf(channel.unit);
  return !(state.queue.empty() ? state.task : state.queue.back()).sendsToken || !tokens ||
         tokens->consumed < channel.tokensSent;
}

static llvm::SmallVector<const Channel *> hostChannelsOf(const Array &array) {
  llvm::SmallVector<const Channel *> channels;
  for (const Tile &tile : array.tiles())
    if (isShim(tile.spec.kind))
      for (const Channel &channel : tile.channels)
        if (servesHost(channel))
          channels.push_back(&channel);
  return channels;
}

std::optional<Finding> Leftovers::leftoverOf(const Channel &channel, llvm::StringRef when) const {
  const ChannelState &state = channel.state();
  const Reporter &reporter = array.reporter;
  if (channel.isScheduled() || state.tasksPushed == 0)
    return std::nullopt;
  const auto found = [&](std::string text) {
    return Finding{Finding::Kind::Leftover, std::move(text), channel.place(), channel.unit.tile};
  };
  if (!isShim(channel.tile.spec.kind)) {
    const auto part =
        channel.receives() && reporter.isNamed(channel.unit) ? partOfObject(channel) : std::nullopt;
    if (!part)
      return std::nullopt;
    return found(
        llvm::formatv("{0} has {1} of {2} of an object when the launch ends; send whole objects",
                      reporter.describe(channel.unit), part->first, counted(part->second, "word")));
  }
  if (!servesHost(channel))
    return std::nullopt;
  if (state.phase == ChannelState::Phase::Data)
    return found(describeProgress(channel) + " " + when.str() + "; " +
                 (channel.receives() ? "the array produces less than the sequence asks for"
                                     : "the sequence sends more than the array takes"));
  if (channel.isIdle() && channel.intake.size() && !nextLaunchResets(array))
    return found(llvm::formatv("{0} has more data than the {1} that the sequence takes; the next "
                               "launch would get it first",
                               reporter.describe(channel.unit),
                               counted(state.totalWords - earlierWords.lookup(&channel), "word")));
  return std::nullopt;
}

void Leftovers::launchBegins() {
  for (const Tile &tile : array.tiles())
    if (isShim(tile.spec.kind))
      for (const Channel &channel : tile.channels)
        earlierWords[&channel] = channel.state().totalWords;
}

void Leftovers::arrayResets() {
  // What an earlier launch left has been reported.
  if (!array.sequencer.instructions().empty() && array.sequencer.position() > 0)
    reportCutTransfers();
  earlierWords.clear();
  lockValues.clear();
}

void Leftovers::reportCutTransfers() {
  for (const Channel *channel : hostChannelsOf(array)) {
    if (channel->isIdle() && channel->receives() && mayOutlastWaits(*channel))
      racers.add(channel->unit);
    if (channel->isIdle())
      continue;
    // Nothing is cut off that could never have ended.
    if (isStuckForGood(array, *channel)) {
      if (std::optional<Finding> finding = leftoverOf(*channel, "when a load resets the array");
          finding && findsData)
        array.reporter.warn(std::move(*finding));
      continue;
    }
    Finding finding{Finding::Kind::Unawaited,
                    describeProgress(*channel) + " when a load resets the array; wait for it first",
                    channel->place(), channel->unit.tile};
    // Without the rest of an input, the outputs may still be whole.
    if (channel->receives())
      array.reporter.fault(std::move(finding));
    else
      array.reporter.warn(std::move(finding));
  }
}

void Leftovers::sequenceEnded() {
  // Objects are measured by their names, which may still be those of an earlier design.
  if (array.images.size() > 1)
    adoptCorelessNames(array);
  unfinished.clear();
  for (const Channel *channel : hostChannelsOf(array)) {
    if (!channel->receives())
      continue;
    if (mayOutlastWaits(*channel))
      racers.add(channel->unit);
    if (!channel->isIdle())
      unfinished.emplace_back(
          channel, Finding{Finding::Kind::Unawaited,
                           "the sequence ends while " + array.reporter.describe(channel->unit) +
                               " still writes the host's buffer, so the host may read it too soon; "
                               "wait once for each of its transfers",
                           channel->place(), channel->unit.tile});
  }
}

void Leftovers::launchDrained() {
  for (Finding &finding : findUnroutedData(array))
    array.reporter.warn(std::move(finding));
  // One that never ends is a leftover.
  for (auto &[channel, finding] : unfinished)
    if (channel->isIdle() || channel->isScheduled() || !findsData)
      array.reporter.warn(std::move(finding));
  if (!findsData)
    return;
  for (const Tile &tile : array.tiles())
    for (const Channel &channel : tile.channels)
      if (std::optional<Finding> finding = leftoverOf(channel, "when the launch ends"))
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
