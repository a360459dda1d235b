#include "Switch.h"

#include "Tile.h"

namespace tessera::sim {

namespace master_bits = fields::switch_master;
namespace slave_bits = fields::switch_slave;
namespace slot_bits = fields::switch_slot;

Switch::Switch(Tile &tile) : tile(tile), spec(tile.spec.streamSwitch) {}

bool Switch::routesWith(uint32_t offset) const {
  auto within = [&](uint32_t first, uint32_t end) { return offset >= first && offset < end; };
  if (!within(spec.base, spec.deterministicMergeOffset()))
    return false;
  int slaveCount = spec.total(PortSide::Slave);
  return within(spec.masterOffset(0), spec.masterOffset(spec.total(PortSide::Master))) ||
         within(spec.slaveOffset(0), spec.slaveOffset(slaveCount)) ||
         within(spec.slotOffset(0, 0), spec.slotOffset(slaveCount, 0));
}

void Switch::write(uint32_t offset, uint32_t value) {
  if (offset >= spec.slotOffset(0, 0)) {
    uint32_t index = (offset - spec.slotOffset(0, 0)) / kWordBytes;
    slots[index / kRulesPerSlave][index % kRulesPerSlave] = value;
    return;
  }
  if (offset >= spec.slaveOffset(0)) {
    slaves[(offset - spec.slaveOffset(0)) / kWordBytes] = value;
    return;
  }
  uint32_t master = (offset - spec.masterOffset(0)) / kWordBytes;
  PortSet bit = 1U << master;
  namedBy[master_bits::kSlave.get(masters[master])] &= ~bit;
  enabledPacketMasters &= ~bit;
  masters[master] = value;
  if (!master_bits::kEnable.get(value))
    return;
  if (master_bits::kPacketMode.get(value))
    enabledPacketMasters |= bit;
  else
    namedBy[master_bits::kSlave.get(value)] |= bit;
}

bool Switch::isPacketSlave(int slave) const {
  return slave_bits::kEnable.get(slaves[slave]) && slave_bits::kPacketMode.get(slaves[slave]);
}

PortSet Switch::circuitMasters(int slave) const {
  return slave_bits::kEnable.get(slaves[slave]) && !isPacketSlave(slave) ? namedBy[slave] : 0;
}

static PacketRoute routeOf(uint32_t slot) {
  return {static_cast<int>(slot_bits::kArbiter.get(slot)),
          static_cast<int>(slot_bits::kSelect.get(slot))};
}

std::optional<PacketRoute> Switch::match(int slave, uint32_t packetId) const {
  for (uint32_t slot : slots[slave])
    if (slot_bits::kEnable.get(slot) &&
        ((packetId ^ slot_bits::kId.get(slot)) & slot_bits::kMask.get(slot)) == 0)
      return routeOf(slot);
  return std::nullopt;
}

PortSet Switch::packetMasters(PacketRoute route) const {
  PortSet ports = 0;
  forEachPort(enabledPacketMasters, [&](int master) {
    if (static_cast<int>(master_bits::kArbiter.get(masters[master])) == route.arbiter &&
        master_bits::kSelects.get(masters[master]) >> route.select & 1)
      ports |= 1U << master;
  });
  return ports;
}

PortSet Switch::mastersOf(int slave) const {
  if (!isPacketSlave(slave))
    return circuitMasters(slave);
  PortSet ports = 0;
  for (uint32_t slot : slots[slave])
    if (slot_bits::kEnable.get(slot))
      ports |= packetMasters(routeOf(slot));
  return ports;
}

std::optional<llvm::SmallVector<uint8_t, 256>> Switch::turnsOf(int arbiter) const {
  constexpr int kMergingArbiters = 2, kEntries = 4;
  constexpr BitField kSlave{0, 5}, kPackets{8, 6};
  uint32_t block = spec.deterministicMergeOffset() + 0x10 * arbiter;
  if (arbiter >= kMergingArbiters || !(tile.stored(block + 8) & 1))
    return std::nullopt;
  llvm::SmallVector<uint8_t, 256> turns;
  for (int i = 0; i < kEntries; ++i) {
    uint32_t entry = tile.stored(block + kWordBytes * (i / 2)) >> 16 * (i % 2);
    turns.append(kPackets.get(entry), kSlave.get(entry));
  }
  return turns;
}

PortSet Switch::eligible(int arbiter) const {
  const auto turns = turnsOf(arbiter);
  if (!turns)
    return ~PortSet{0};
  return turns->empty() ? 0 : 1U << (*turns)[arbiters[arbiter].packets % turns->size()];
}

bool Switch::claim(int arbiter, int slave) {
  Arbiter &state = arbiters[arbiter];
  if (const PortSet users = state.users | 1U << slave;
      std::exchange(state.users, users) != users && std::popcount(users) > 1)
    tile.array.launchProbes.tell(&LaunchProbe::arbiterShared, tile.coord, users);
  if (state.holder < 0 && eligible(arbiter) >> slave & 1)
    state.holder = slave;
  if (state.holder != slave)
    state.queued |= 1U << slave;
  return state.holder == slave;
}

void Switch::leave(int arbiter, int slave, bool sentPacket) {
  Arbiter &state = arbiters[arbiter];
  state.queued &= ~(1U << slave);
  if (state.holder != slave)
    return;
  state.holder = -1;
  state.lastServed = slave;
  state.packets += sentPacket;
  grantNext(arbiter);
}

void Switch::grantNext(int arbiter) {
  Arbiter &state = arbiters[arbiter];
  PortSet candidates = state.queued ? state.queued & eligible(arbiter) : 0;
  if (!candidates)
    return;
  // The order of turns is not confirmed, so a schedule seed may start the round anywhere.
  int firstTurn = (state.lastServed + 1 + tile.array.variation.turnsSkipped(kMaxPorts)) % kMaxPorts;
  PortSet later = candidates & ~PortSet{0} << firstTurn;
  state.holder = std::countr_zero(later ? later : candidates);
  state.queued &= ~(1U << state.holder);
  Junction &next = junction(state.holder);
  next.wakeBy(next.now() + 1);
}

const Junction *Switch::holderOf(int arbiter) const {
  int holder = arbiters[arbiter].holder;
  return holder < 0 ? nullptr : &junctions.at(holder);
}

Junction &Switch::junction(int slave) {
  return junctions.try_emplace(slave, *this, slave).first->second;
}

} // namespace tessera::sim
