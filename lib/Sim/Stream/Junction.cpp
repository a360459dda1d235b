#include "Switch.h"
#include "Tile.h"

namespace tessera::sim {

Junction::Junction(Switch &owner, int slave) : Mover(owner.tile.array), owner(owner), slave(slave) {
  input = &link;
  link.reader = this;
}

void Junction::reconnect() {
  // Only a change of routes can trap words in a ring, and a TLAST among them bounds each run.
  mayLoop = !isEmpty();
  bool inPacket = phase == Phase::Header || phase == Phase::Body;
  // A packet that is under way goes on, or waits for its masters to come back.
  if (inPacket && !owner.circuitMasters(slave))
    return connectMasters();
  if (inPacket || phase == Phase::Queued)
    owner.leave(route.arbiter, slave, inPacket);
  cancelBurst();
  outputs.clear();
  phase = Phase::Idle;
  streamChanged();
}

void Junction::streamChanged() {
  if (phase == Phase::Idle)
    scheduleAt(std::max({link.nextArrival(), readyAt, now()}));
  else
    Mover::streamChanged();
}

void Junction::proceed() {
  mayLoop &= !sawLast();
  if (phase == Phase::Header && !sawLast()) {
    phase = Phase::Body;
    connectMasters();
    return beginBurst(kEndless, Tlast::Follow);
  }
  if (phase == Phase::Header || phase == Phase::Body) {
    owner.leave(route.arbiter, slave, true);
    // The next packet may go elsewhere, and these readers still plan on the run that has ended.
    for (Link *output : outputs)
      output->tellReader(now());
  }
  if (phase != Phase::Circuit)
    phase = Phase::Idle;

  if (phase == Phase::Idle && link.nextArrival() > now())
    return streamChanged();
  if (phase == Phase::Idle && owner.isPacketSlave(slave))
    return arrivesLate() ? streamChanged() : beginPacket();
  phase = Phase::Circuit;
  connectMasters();
  beginBurst(kEndless, Tlast::Follow);
}

bool Junction::arrivesLate() {
  const Cycle delay = array.variation.packetDelay({owner.tile.coord, slave});
  if (delay == 0)
    return false;
  if (!std::exchange(hasBeenLate, true))
    readyAt = now() + delay;
  return now() < readyAt;
}

void Junction::beginPacket() {
  Beat first = link.peek();
  header = first.word;
  if (array.stopsAt(header, owner.tile.coord, "the header of a packet"))
    return;
  idsSeen |= uint32_t{1} << packetId();
  std::optional<PacketRoute> found = owner.match(slave, packetId());
  if (!found || !owner.packetMasters(*found)) {
    phase = Phase::Unrouted;
    // A token that nobody awaits must not hold up the later ones.
    if (first.last && isToken(header) &&
        owner.portAt(PortSide::Slave, slave).bundle == Bundle::TileControl) {
      if (const std::optional<Unit> sender = senderOfToken(array.device, header)) {
        array.sequencer.noteDroppedToken(*sender);
        array.launchProbes.tell(&LaunchProbe::tokenDropped, *this, *sender);
      }
      link.pop(now());
      readyAt = now() + 1;
      phase = Phase::Idle;
      streamChanged();
    }
    return;
  }
  route = *found;
  phase = Phase::Queued;
  if (!owner.claim(route.arbiter, slave))
    return;
  phase = Phase::Header;
  hasBeenLate = false;
  connectMasters();
  beginBurst(1, Tlast::Follow);
}

void Junction::connectMasters() {
  PortSet masters = phase == Phase::Circuit      ? owner.circuitMasters(slave)
                    : owner.isPacketSlave(slave) ? owner.packetMasters(route)
                                                 : 0;
  isHeld = masters == 0;
  outputs.clear();
  forEachPort(masters, [&](int master) {
    Link *output = owner.masterLinks[master];
    // A register was written in this very cycle, and its link comes in the next.
    isHeld |= !output;
    if (output && !(phase == Phase::Header && owner.dropsHeader(master))) {
      outputs.push_back(output);
      output->writer = this;
    }
  });
}

bool Junction::isUnrouted() const {
  return !isEmpty() && (phase == Phase::Unrouted || (inBurst() && isHeld));
}

} // namespace tessera::sim
