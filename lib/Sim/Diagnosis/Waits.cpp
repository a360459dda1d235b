#include "Diagnosis/Waits.h"

#include "Tile.h"

namespace tessera::sim {

using llvm::formatv;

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

/// Those whose action would let the burst go on.
static void addStreamBlockers(const Mover &mover, Wait &wait) {
  if (const Link *input = mover.inputLink(); input && input->nextArrival() == kNever)
    return addStarvation(*input, wait);
  for (const Link *output : mover.outputLinks())
    if (output->nextRoom() == kNever)
      addBackPressure(*output, wait);
}

static Wait waitOfSender(const PacketSender &sender) {
  Wait wait;
  if (sender.inBurst())
    addStreamBlockers(sender, wait);
  else
    wait.dependsOnAll = sender.expectsMore;
  return wait;
}

static std::string fixForIdle(const Channel &channel) {
  const std::string name = channel.tile.array.reporter.shortName(channel.unit);
  const bool hasWorked = channel.state().tasksDone > 0;
  if (hasWorked && channel.state().task.isStatic)
    return formatv("the DMA program of {0} has ended; make its descriptors loop, or raise its "
                   "iter_count or repeat_count",
                   name);
  if (channel.receives())
    return hasWorked ? formatv("take more from {0} before this wait, or produce less for it", name)
                     : formatv("start the transfer that drains {0} before this wait", name);
  return hasWorked ? formatv("send more through {0} before this wait, or wait for less", name)
                   : formatv("start the transfer that fills {0} before this wait", name);
}

static Wait waitOfChannel(const Channel &channel) {
  using Phase = ChannelState::Phase;
  const Array &array = channel.tile.array;
  const ChannelState &state = channel.state();
  const bool receives = channel.receives();
  Wait wait;
  wait.subject = array.reporter.describe(channel.unit);
  wait.finding = {Finding::Kind::Wait, wait.subject + " ", channel.place(), channel.unit.tile};
  if (state.phase == Phase::Failed) {
    wait.finding.message = state.failure;
    wait.isEnd = true;
  } else if (channel.isIdle()) {
    if (state.tasksDone)
      append(wait,
             formatv("has no task left, after {0} {1} in {2}", receives ? "receiving" : "sending",
                     counted(state.totalWords, "word"), counted(state.tasksDone, "task")));
    else
      append(wait, "was never given a task");
    if (channel.intake.size())
      append(wait, ", and data waits for it");
    wait.isEnd = true;
    wait.isOutOfWork = state.tasksDone > 0;
    wait.finding.isPlannedEnd = state.tasksDone > 0 && state.task.isStatic;
    wait.fix = fixForIdle(channel);
  } else if (state.phase == Phase::Acquiring) {
    addLockWait(array, *channel.lockNamed(state.current.acquireId), state.current.acquireValue,
                channel, wait);
  } else if (channel.isScheduled()) {
    wait.finding.message.clear();
  } else if (state.phase == Phase::ChoosingBd) {
    append(wait, "waits for a packet to name its next descriptor");
    addStreamBlockers(channel, wait);
  } else {
    append(wait,
           formatv("has {0} {1} of {2} of descriptor {3}, and ", receives ? "received" : "sent",
                   state.wordsDone, counted(state.current.length, "word"), state.bd));
    append(wait, channel.isPaused()              ? "is paused"
                 : receives                      ? "waits for data"
                 : channel.outputLinks().empty() ? "the shim mux does not connect it to the switch"
                                                 : "waits for room in the stream");
    addStreamBlockers(channel, wait);
  }
  wait.hasServed = state.totalWords > 0;
  if (wait.isEnd && wait.finding.kind == Finding::Kind::Wait)
    wait.finding.kind = Finding::Kind::Cause;
  else if (!state.queue.empty() && !wait.finding.message.empty())
    append(wait, formatv(" ({0} queued)", counted(state.queue.size(), "more task")));
  return wait;
}

Finding describeUnrouted(const Junction &junction) {
  namespace header_bits = fields::packet_header;
  const Switch &owner = junction.owner;
  const Array &array = owner.tile.array;
  const TileCoord here = owner.tile.coord;
  Finding finding{Finding::Kind::UnroutedData, {}, {}, here};
  if (!owner.isPacketSlave(junction.slave)) {
    finding.message = formatv("data is stuck at input {0} of the switch of tile {1}, which is not "
                              "connected; add a flow for it",
                              junction.link.endPort, here);
    return finding;
  }
  const uint32_t header = junction.state().header, id = junction.state().packetId();
  const TileCoord source{static_cast<int>(header_bits::kSourceCol.get(header)) -
                             array.device.firstPhysicalCol,
                         static_cast<int>(header_bits::kSourceRow.get(header))};
  finding.place = array.reporter.placeOf(NamedPart::Kind::PacketFlow, source, static_cast<int>(id));
  if (finding.place.file.empty() && array.device.contains(source))
    for (const Channel &channel : array.tile(source).channels)
      if (const std::optional<uint32_t> sent = channel.state().current.header;
          !channel.receives() && sent && header_bits::kId.get(*sent) == id)
        finding.place = channel.place();
  finding.message = formatv(
      "a packet with id {0} has no route at input {1} of the switch of tile {2}: {3}; give "
      "it the id of a packet flow that passes there",
      id, junction.link.endPort, here,
      owner.match(junction.slave, id) ? "its rule leads to no output" : "no rule matches it");
  return finding;
}

static void addArbiterWait(const Junction &junction, Wait &wait) {
  const Switch &owner = junction.owner;
  const uint32_t id = junction.state().packetId();
  const int arbiter = junction.state().route.arbiter;
  wait.subject = formatv("the packet with id {0} in tile {1}", id, owner.tile.coord);
  append(wait, formatv("a packet with id {0} at input {1} of tile {2} waits for arbiter {3}", id,
                       junction.link.endPort, owner.tile.coord, arbiter));
  const Junction *holder = owner.holderOf(arbiter);
  if (!holder) {
    append(wait, ", whose fixed order calls for another input");
    for (const auto &[index, other] : owner.junctions)
      wait.perhapsOn.push_back(&other);
    return;
  }
  append(wait, formatv(", which an unfinished packet with id {0} from input {1} holds",
                       holder->state().packetId(), holder->link.endPort));
  wait.on.push_back(holder);
  wait.finding.waitsForArbiter = true;
  wait.fix = formatv("the packets with ids {0} and {1} share an arbiter in tile {2}; make one "
                     "of them a circuit flow, or send a packet only once its receiver is ready",
                     id, holder->state().packetId(), owner.tile.coord);
}

static Wait waitOfJunction(const Junction &junction) {
  using Phase = JunctionState::Phase;
  const Phase phase = junction.state().phase;
  Wait wait;
  wait.finding.kind = Finding::Kind::Wait;
  wait.finding.tile = junction.owner.tile.coord;
  if (junction.isUnrouted()) {
    wait.finding = describeUnrouted(junction);
    wait.isEnd = true;
  } else if (phase == Phase::Queued) {
    addArbiterWait(junction, wait);
  } else {
    addStreamBlockers(junction, wait);
    if (phase == Phase::Header || phase == Phase::Body)
      wait.need.packetIds = uint32_t{1} << junction.state().packetId();
  }
  return wait;
}

static void addCascadeWait(const CoreUnit &core, bool reads, Wait &wait) {
  const CoreUnit *other = reads ? core.cascadeSource() : core.cascadeTarget();
  append(wait, formatv("waits to {0} its cascade, on the {1} side", reads ? "read" : "write",
                       nameOf(reads ? core.cascadeInput() : core.cascadeOutput())));
  wait.need = {reads ? Need::Kind::CascadeData : Need::Kind::CascadeRoom};
  if (other)
    wait.perhapsOn.push_back(other);
  // Without a flow, a cascade faces north and south, whether there is a program or not.
  if (other && (other->hasStarted() || core.home.array.reporter.isNamed(Unit{other->home.coord})))
    return wait.on.push_back(other);
  append(wait, ", but no core's cascade faces it");
  wait.isEnd = true;
  wait.fix = formatv("add an aie.cascade_flow between {0} and the core that {1} its cascade",
                     wait.subject, reads ? "writes" : "reads");
}

static Wait waitOfCore(const CoreUnit &core) {
  using Stall = CoreState::Stall;
  const Tile &home = core.home;
  const CoreState &state = core.state();
  Wait wait;
  wait.subject = home.array.reporter.describe(Unit{home.coord});
  wait.finding = {Finding::Kind::Wait, wait.subject + core.describeAddress() + " ", core.place(),
                  home.coord};
  if (!core.isActive()) {
    append(wait, state.isDone ? "has reached the end of its program" : "is not enabled");
    if (state.isDone)
      wait.fix = formatv("make the loops of {0} run as often as the transfers need, or for ever, "
                         "and release all that it acquires",
                         wait.subject);
    else
      wait.fix = formatv("give tile {0} a core with a program", home.coord);
    wait.finding.kind = Finding::Kind::Cause;
    wait.isEnd = true;
    wait.hasServed = wait.finding.isPlannedEnd = state.isDone;
    return wait;
  }
  switch (state.stall) {
  case Stall::None:
  case Stall::Memory:
    append(wait, core.loadedProgram() && core.loadedProgram()->course() == Course::Repeats
                     ? "is still running, and comes back to the same state again and again"
                     : "is still running");
    wait.isEnd = true;
    wait.fix = "check the bounds and exit conditions of the loops of " + wait.subject;
    break;
  case Stall::Lock:
    addLockWait(home.array, state.awaitedLock, state.awaitedValue, core, wait);
    break;
  case Stall::StreamIn:
    append(wait, "waits for a word from its input stream");
    addStarvation(core.streamIn, wait);
    break;
  case Stall::StreamOut:
    append(wait, "waits for room in its output stream");
    if (state.streamOut)
      addBackPressure(*state.streamOut, wait);
    break;
  case Stall::CascadeIn:
  case Stall::CascadeOut:
    addCascadeWait(core, state.stall == Stall::CascadeIn, wait);
    break;
  case Stall::Bus:
    append(wait, formatv("waits to access a register; enable its processor bus by writing 1 to "
                         "offset {0:x}",
                         home.spec.processorBus));
    break;
  }
  if (wait.isEnd && wait.finding.kind == Finding::Kind::Wait)
    wait.finding.kind = Finding::Kind::Cause;
  wait.hasServed = state.eventsDone != 0;
  return wait;
}

Wait waitOf(const Agent &agent) {
  if (const auto *channel = dynamic_cast<const Channel *>(&agent))
    return waitOfChannel(*channel);
  if (const auto *core = dynamic_cast<const CoreUnit *>(&agent))
    return waitOfCore(*core);
  if (const auto *junction = dynamic_cast<const Junction *>(&agent))
    return waitOfJunction(*junction);
  if (const auto *sender = dynamic_cast<const PacketSender *>(&agent))
    return waitOfSender(*sender);
  // The others take whatever comes.
  return {};
}

} // namespace tessera::sim
