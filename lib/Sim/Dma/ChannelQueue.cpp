// A channel's registers and tasks.
#include "Channel.h"
#include "Tile.h"

namespace tessera::sim {

namespace control_bits = fields::channel_control;
namespace status_bits = fields::channel_status;

Channel::Channel(Tile &tile, DmaChannel id)
    : Mover(tile.array), tile(tile), unit{tile.coord, id}, log(array.options.timeline, unit),
      memory(array, unit) {
  if (receives()) {
    input = &intake;
    intake.reader = this;
  }
  if (isShim(tile.spec.kind))
    lockWindows.push_back({tile.coord});
  else
    for (const Window &window : array.device.dmaWindows(tile.coord))
      if (window.owner == tile.coord || tile.spec.reachesNeighbours(id.index))
        lockWindows.push_back(window);
}

void Channel::writeControl(uint32_t value) {
  control = value;
  if (!isShim(tile.spec.kind)) {
    if (hasControl(control_bits::kReset))
      reset();
    return;
  }
  bool pauses = hasControl(control_bits::kReset) || hasControl(control_bits::kPauseStream);
  if (pauses != isHeld) {
    interrupt();
    isHeld = pauses;
  }
}

void Channel::reset() {
  cancelBurst();
  queue.clear();
  counts.clear();
  stickyStatus &= status_bits::kQueueOverflow.mask();
  phase = Phase::Idle;
  stepped();
}

uint32_t Channel::queueAddress() const {
  return array.device.address(tile.coord, tile.spec.queueOffset(*unit.channel));
}

void Channel::push(uint32_t queueWord) {
  namespace queue_bits = fields::task_queue;
  Task pushed;
  pushed.firstBd = queue_bits::kFirstBd.get(queueWord) & (std::bit_ceil(0U + tile.spec.bds) - 1);
  pushed.passes = queue_bits::kRepeat.get(queueWord) + 1;
  pushed.sendsToken = queue_bits::kIssueToken.get(queueWord);
  pushed.place = array.reporter.instructionPlace;
  pushed.instruction = array.sequencer.position();
  pushed.isStatic = array.sequencer.isConfiguring();
  if (isShim(tile.spec.kind) && !pushed.isStatic)
    array.shimPacing.notePush(queueAddress(), isIdle(), now());

  bool isInReset = !isShim(tile.spec.kind) && hasControl(control_bits::kReset);
  // A configuration takes no time, so the first of its tasks has not left the queue yet.
  size_t room = kTaskQueueDepth + (phase == Phase::Idle);
  if (isInReset || queue.size() >= room) {
    const bool overflowedBefore = status_bits::kQueueOverflow.get(stickyStatus);
    stickyStatus |= status_bits::kQueueOverflow.put(!isInReset);
    array.launchProbes.tell(&LaunchProbe::taskLost, *this, pushed, isInReset, overflowedBefore);
    return;
  }

  llvm::SmallVector<int, 8> ids;
  pushed.loops = !isOutOfOrder() && tile.descriptors.chain(pushed.firstBd, ids);
  if (!pushed.loops)
    for (int id : ids)
      pushed.asPushed.emplace_back(id, tile.descriptors.content(id));
  for (const Channel &channel : tile.channels)
    channel.faultIfNeeded(pushed);
  queue.push_back(std::move(pushed));
  ++tasksPushed;
  array.launchProbes.tell(&LaunchProbe::taskQueued, *this, ids);
  array.accessProbes.tell(&AccessProbe::unitStarted, unit);
  if (phase == Phase::Idle)
    wakeBy(now() + 1);
}

/// Editing a waiting task's descriptor may be meant. Giving it to another task cannot be: the
/// transfer that it described will never happen.
void Channel::faultIfNeeded(const Task &pushed) const {
  const auto check = [&](const Task &earlier, auto needed, llvm::StringRef state) {
    for (const auto &[id, content] : needed)
      for (const auto &[pushedId, pushedContent] : pushed.asPushed)
        if (id == pushedId && content != pushedContent)
          return array.reporter.fault(
              {Finding::Kind::RewrittenDescriptor,
               llvm::formatv(
                   "descriptor {0} is rewritten for a new task while an earlier one{1} "
                   "that needs it still {2} {3}; use another descriptor id, or await the earlier "
                   "task first",
                   id, describeLine(earlier.place), state, array.reporter.describe(unit)),
               pushed.place, tile.coord});
  };
  if (phase != Phase::Idle) {
    // The current descriptor has been read, and is needed again only by another pass.
    llvm::ArrayRef needed(task.asPushed);
    if (task.passes == 1)
      needed = needed.drop_until([&](const auto &entry) { return entry.first == bd; });
    check(task, needed.drop_front(task.passes == 1 && !needed.empty()), "runs on");
  }
  for (const Task &waiting : queue)
    check(waiting, llvm::ArrayRef(waiting.asPushed), "waits in the queue of");
}

bool Channel::willRead(int id) const {
  const auto holds = [&](const Task &each) {
    return each.loops || llvm::is_contained(llvm::make_first_range(each.asPushed), id);
  };
  const bool hasReadAll = task.passes == 1 && !task.loops && current.next < 0;
  return llvm::any_of(queue, holds) || (phase != Phase::Idle && !hasReadAll && holds(task));
}

void Channel::warnIfRewritten() {
  for (auto &[id, content] : task.asPushed) {
    if (id != bd || content == tile.descriptors.content(id))
      continue;
    content = tile.descriptors.content(id);
    array.reporter.warn({Finding::Kind::RewrittenDescriptor,
                         llvm::formatv("descriptor {0} was rewritten while a task of {1} still "
                                       "needed it, so that task now runs the new descriptor",
                                       id, array.reporter.describe(unit)),
                         place(), tile.coord});
  }
}

void Channel::beginTask() {
  phase = Phase::Idle;
  if (queue.empty())
    return;
  task = std::move(queue.front());
  queue.erase(queue.begin());
  note(Activity::StartTask);
  readyAt = now();
  if (isShim(tile.spec.kind))
    readyAt += array.shimPacing.beginTask(queueAddress(), unit.channel->direction);
  beginPass();
}

void Channel::beginPass() {
  if (isOutOfOrder())
    stageBurst(Phase::ChoosingBd, 1);
  else
    load(task.firstBd);
}

void Channel::endPass() {
  if (--task.passes > 0)
    return beginPass();
  ++tasksDone;
  note(Activity::FinishedTask);
  if (task.sendsToken && !isOutOfOrder()) {
    ++tokensSent;
    tile.controlPort.sendToken(*unit.channel, control_bits::kControllerPacketId.get(control));
  }
  beginTask();
}

uint32_t Channel::status() const {
  constexpr uint32_t kStarting = 1, kRunning = 2;
  uint32_t word = stickyStatus | status_bits::kBusy.put(!isIdle()) |
                  status_bits::kTasksWaiting.put(queue.size()) | status_bits::kCurrentBd.put(bd);
  if (phase == Phase::Idle)
    return word;
  return word | status_bits::kState.put(phase == Phase::Starting ? kStarting : kRunning) |
         status_bits::kStalledOnAcquire.put(log.current() == Activity::LockStall) |
         status_bits::kStalledOnStream.put(log.current() == Activity::StreamStall);
}

uint32_t Channel::popCount() {
  uint32_t count = peekCount();
  if (!counts.empty())
    counts.erase(counts.begin());
  return count;
}

SourcePlace Channel::place() const {
  if (!task.place.file.empty())
    return task.place;
  SourcePlace named = array.reporter.placeOf(unit);
  return named.file.empty() ? array.reporter.placeOf(NamedPart::Kind::Descriptor, tile.coord, bd)
                            : named;
}

} // namespace tessera::sim
