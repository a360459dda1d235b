// What each kind of agent says about itself in a hang report.
#include "Tile.h"

#include "llvm/ADT/Sequence.h"

namespace tessera::sim {

using llvm::formatv;

Wait Agent::explain() const { return {}; }

static void append(Wait &wait, const llvm::Twine &text) { wait.finding.message += text.str(); }

static void addStarvation(const Link &input, Wait &wait) {
  llvm::append_range(wait.on, input.feeders);
  wait.need = {.kind = Need::Kind::StreamData, .link = &input};
  if (input.feeders.empty() && !wait.finding.message.empty()) {
    append(wait, ", but no route leads to it");
    wait.isEnd = true;
    wait.fix = "add a flow that ends at " + wait.subject;
    wait.finding.kind = Finding::Kind::UnroutedData;
  }
}

static void addBackPressure(const Link &output, Wait &wait) {
  wait.need = {Need::Kind::StreamRoom};
  if (output.reader)
    return wait.on.push_back(output.reader);
  if (wait.finding.message.empty())
    append(wait, "a stream is stalled");
  append(wait, formatv(": its route ends at {0} of tile {1}, where nothing receives it",
                       output.endPort, output.endTile));
  wait.isEnd = true;
  wait.fix = "continue that route to a channel or core that takes the data";
  wait.finding.kind = Finding::Kind::UnroutedData;
}

void Mover::addStreamBlockers(Wait &wait) const {
  if (input && input->nextArrival() == kNever)
    return addStarvation(*input, wait);
  for (const Link *output : outputs)
    if (output->nextRoom() == kNever)
      addBackPressure(*output, wait);
}

Wait PacketSender::explain() const {
  Wait wait;
  if (inBurst())
    addStreamBlockers(wait);
  else
    wait.dependsOnAll = expectsMore;
  return wait;
}

bool Channel::mayRelease(LockRef lock) const {
  auto releases = [&](const Transfer &transfer) {
    return transfer.releaseValue && lockNamed(transfer.releaseId) == lock;
  };
  auto chainReleases = [&](const Task &which) {
    llvm::SmallVector<int, 8> ids;
    if (isOutOfOrder())
      llvm::append_range(ids, llvm::seq(tile.spec.bds));
    else
      tile.descriptors.chain(which.firstBd, ids);
    return llvm::any_of(ids, [&](int id) { return releases(tile.descriptors.transfer(id)); });
  };
  return (phase != Phase::Idle && (releases(current) || chainReleases(task))) ||
         llvm::any_of(queue, chainReleases);
}

bool Channel::owesToken() const {
  auto sends = [](const Task &which) { return which.sendsToken && !which.loops; };
  return (phase != Phase::Idle && sends(task)) || llvm::any_of(queue, sends);
}

std::string Channel::fixForIdle() const {
  std::string name = array.reporter.shortName(unit);
  if (tasksDone && task.isStatic)
    return formatv("the DMA program of {0} has ended; make its descriptors loop, or raise its "
                   "iter_count or repeat_count",
                   name);
  if (receives())
    return tasksDone ? formatv("take more from {0} before this wait, or produce less for it", name)
                     : formatv("start the transfer that drains {0} before this wait", name);
  return tasksDone ? formatv("send more through {0} before this wait, or wait for less", name)
                   : formatv("start the transfer that fills {0} before this wait", name);
}

bool Channel::isMidTransfer() const {
  return phase == Phase::Data && wordsDone > 0 && !isScheduled() &&
         (receives() ? !isShim(tile.spec.kind) : !task.loops);
}

Wait Channel::explain() const {
  Wait wait;
  wait.subject = array.reporter.describe(unit);
  wait.finding = {Finding::Kind::Wait, wait.subject + " ", place(), tile.coord};
  if (phase == Phase::Failed) {
    wait.finding.message = failure;
    wait.isEnd = true;
  } else if (isIdle()) {
    append(wait, tasksDone ? formatv("has no task left, after {0} {1} in {2}",
                                     receives() ? "receiving" : "sending",
                                     counted(totalWords, "word"), counted(tasksDone, "task"))
                                 .str()
                           : "was never given a task");
    if (intake.size())
      append(wait, ", and data waits for it");
    wait.isEnd = true;
    wait.isOutOfWork = tasksDone > 0;
    wait.finding.isPlannedEnd = tasksDone > 0 && task.isStatic;
    wait.fix = fixForIdle();
  } else if (phase == Phase::Acquiring) {
    LockRef lock = *lockNamed(current.acquireId);
    array.tile(lock.tile).locks.explain(lock.id, current.acquireValue, *this, wait);
  } else if (isScheduled()) {
    wait.finding.message.clear();
  } else if (phase == Phase::ChoosingBd) {
    append(wait, "waits for a packet to name its next descriptor");
    addStreamBlockers(wait);
  } else {
    append(wait,
           formatv("has {0} {1} of {2} of descriptor {3}, and ", receives() ? "received" : "sent",
                   wordsDone, counted(current.length, "word"), bd));
    append(wait, isHeld            ? "is paused"
                 : receives()      ? "waits for data"
                 : outputs.empty() ? "the shim mux does not connect it to the switch"
                                   : "waits for room in the stream");
    addStreamBlockers(wait);
  }
  wait.hasServed = totalWords > 0;
  if (wait.isEnd && wait.finding.kind == Finding::Kind::Wait)
    wait.finding.kind = Finding::Kind::Cause;
  else if (!queue.empty() && !wait.finding.message.empty())
    append(wait, formatv(" ({0} queued)", counted(queue.size(), "more task")));
  return wait;
}

bool Junction::holdsOnlyTokens() const {
  return link.endPort.bundle == Bundle::TileControl && link.wordsToLast() == 1;
}

Finding Junction::describeUnrouted() const {
  namespace header_bits = fields::packet_header;
  TileCoord here = owner.tile.coord;
  Finding finding{Finding::Kind::UnroutedData, {}, {}, here};
  if (!owner.isPacketSlave(slave)) {
    finding.message = formatv("data is stuck at input {0} of the switch of tile {1}, which is not "
                              "connected; add a flow for it",
                              link.endPort, here);
    return finding;
  }
  int id = header_bits::kId.get(header);
  TileCoord source{static_cast<int>(header_bits::kSourceCol.get(header)) -
                       array.device.firstPhysicalCol,
                   static_cast<int>(header_bits::kSourceRow.get(header))};
  finding.place = array.reporter.placeOf(NamedPart::Kind::PacketFlow, source, id);
  if (finding.place.file.empty() && array.device.contains(source))
    for (const Channel &channel : array.tile(source).channels)
      if (channel.sendsPacketsWith(id))
        finding.place = channel.place();
  finding.message =
      formatv("a packet with id {0} has no route at input {1} of the switch of tile {2}: {3}; give "
              "it the id of a packet flow that passes there",
              id, link.endPort, here,
              owner.match(slave, id) ? "its rule leads to no output" : "no rule matches it");
  return finding;
}

Wait Junction::explain() const {
  Wait wait;
  wait.finding.kind = Finding::Kind::Wait;
  wait.finding.tile = owner.tile.coord;
  if (isUnrouted()) {
    wait.finding = describeUnrouted();
    wait.isEnd = true;
  } else if (phase == Phase::Queued) {
    wait.subject = formatv("the packet with id {0} in tile {1}",
                           fields::packet_header::kId.get(header), owner.tile.coord);
    const Junction *holder = owner.holderOf(route.arbiter);
    append(wait, formatv("a packet with id {0} at input {1} of tile {2} waits for arbiter {3}",
                         fields::packet_header::kId.get(header), link.endPort, owner.tile.coord,
                         route.arbiter));
    if (holder) {
      append(wait, formatv(", which an unfinished packet with id {0} from input {1} holds",
                           fields::packet_header::kId.get(holder->header), holder->link.endPort));
      wait.on.push_back(holder);
      wait.finding.waitsForArbiter = true;
      wait.fix = formatv("the packets with ids {0} and {1} share an arbiter in tile {2}; make one "
                         "of them a circuit flow, or send a packet only once its receiver is ready",
                         fields::packet_header::kId.get(header),
                         fields::packet_header::kId.get(holder->header), owner.tile.coord);
    } else {
      append(wait, ", whose fixed order calls for another input");
      for (const auto &[index, other] : owner.junctions)
        wait.perhapsOn.push_back(&other);
    }
  } else {
    addStreamBlockers(wait);
    if (phase == Phase::Header || phase == Phase::Body)
      wait.need.packetIds = uint32_t{1} << fields::packet_header::kId.get(header);
  }
  return wait;
}

std::optional<Finding> CoreUnit::staleRead() const {
  const std::optional<StaleRead> read = program ? program->staleRead() : std::nullopt;
  const NamedPart *buffer =
      read ? array.reporter.names.find(NamedPart::Kind::Buffer, read->owner, read->address)
           : nullptr;
  // A later read may have been right for an earlier phase of the sequence.
  if (!buffer || read->time > array.sequencer.settledAt() ||
      !array.tile(read->owner).wasWrittenByHost(read->address))
    return std::nullopt;
  return Finding{Finding::Kind::Cause,
                 formatv("core {0} read {1} from `{2}` before the sequence wrote {3} there",
                         home.coord, read->was, buffer->name, read->is),
                 read->place, home.coord};
}

Wait CoreUnit::explain() const {
  Wait wait;
  wait.subject = array.reporter.describe(Unit{home.coord});
  wait.finding = {Finding::Kind::Wait, wait.subject + describeAddress() + " ", place(), home.coord};
  if (!isActive()) {
    append(wait, isDone ? "has reached the end of its program" : "is not enabled");
    wait.fix = isDone ? formatv("make the loops of {0} run as often as the transfers need, or for "
                                "ever, and release all that it acquires",
                                wait.subject)
                            .str()
                      : formatv("give tile {0} a core with a program", home.coord).str();
    wait.finding.kind = Finding::Kind::Cause;
    wait.isEnd = true;
    wait.hasServed = wait.finding.isPlannedEnd = isDone;
    return wait;
  }
  auto addCascade = [&](Need::Kind need, Bundle direction, const CoreUnit *other) {
    const bool reads = need == Need::Kind::CascadeData;
    append(wait, formatv("waits to {0} its cascade, on the {1} side", reads ? "read" : "write",
                         nameOf(direction)));
    wait.need = {need};
    if (other)
      wait.perhapsOn.push_back(other);
    // Without a flow, a cascade faces north and south, whether there is a program or not.
    if (other && (other->hasStarted() || array.reporter.isNamed(Unit{other->home.coord})))
      return wait.on.push_back(other);
    append(wait, ", but no core's cascade faces it");
    wait.isEnd = true;
    wait.fix = formatv("add an aie.cascade_flow between {0} and the core that {1} its cascade",
                       wait.subject, reads ? "writes" : "reads");
  };
  switch (stall) {
  case Stall::None:
  case Stall::Memory:
    append(wait, program && program->course() == Course::Repeats
                     ? "is still running, and comes back to the same state again and again"
                     : "is still running");
    wait.isEnd = true;
    wait.fix = "check the bounds and exit conditions of the loops of " + wait.subject;
    break;
  case Stall::Lock:
    array.tile(awaitedLock.tile).locks.explain(awaitedLock.id, awaitedValue, *this, wait);
    break;
  case Stall::StreamIn:
    append(wait, "waits for a word from its input stream");
    addStarvation(streamIn, wait);
    break;
  case Stall::StreamOut:
    append(wait, "waits for room in its output stream");
    if (streamOut)
      addBackPressure(*streamOut, wait);
    break;
  case Stall::CascadeIn:
    addCascade(Need::Kind::CascadeData, cascadeInput(), cascadeSource());
    break;
  case Stall::CascadeOut:
    addCascade(Need::Kind::CascadeRoom, cascadeOutput(), cascadeTarget());
    break;
  case Stall::Bus:
    append(wait, formatv("waits to access a register; enable its processor bus by writing 1 to "
                         "offset {0:x}",
                         home.spec.processorBus));
    break;
  }
  if (wait.isEnd && wait.finding.kind == Finding::Kind::Wait)
    wait.finding.kind = Finding::Kind::Cause;
  wait.hasServed = eventsDone != 0;
  return wait;
}

} // namespace tessera::sim
