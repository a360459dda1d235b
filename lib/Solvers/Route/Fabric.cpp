#include "Fabric.h"

#include "llvm/ADT/STLExtras.h"

namespace tessera::routing {

static Fabric::Crossbar crossbarOf(const SwitchSpec &spec) {
  Fabric::Crossbar crossbar;
  llvm::SmallVector<Port, kPortsPerTile> masters;
  for (int index = 0; index < spec.total(PortSide::Master); ++index)
    masters.push_back(*spec.portAt(PortSide::Master, index));
  for (auto [direction, wires] : llvm::zip(kCompass, crossbar.toward))
    for (auto [index, master] : llvm::enumerate(masters))
      wires |= master.bundle == direction ? only(index) : 0;

  for (int index = 0; index < spec.total(PortSide::Slave); ++index) {
    Port slave = *spec.portAt(PortSide::Slave, index);
    bool turnsFreely = isCompass(slave.bundle);
    for (auto [bit, master] : llvm::enumerate(masters)) {
      if (spec.connects(slave, master))
        crossbar.reach[index] |= only(bit);
      else if (master.bundle != slave.bundle)
        turnsFreely = false;
    }
    crossbar.turnsFreely |= turnsFreely ? only(index) : 0;
  }
  return crossbar;
}

Fabric::Fabric(const Device &device, const ArraySettings &existing)
    : device(device), switches(device.tileCount()),
      arrivals(device.tileCount() * kPortsPerTile, kNoPort), departures(arrivals) {
  for (auto [crossbar, spec] : llvm::zip(crossbars, device.archSpec().tiles))
    crossbar = crossbarOf(spec.streamSwitch);
  for (int tile = 0; tile < device.tileCount(); ++tile)
    addWires(tile);
  for (const auto &[tile, settings] : existing)
    addSettings(tile, settings);
  if (!existing.empty())
    for (int tile = 0; tile < device.tileCount(); ++tile)
      closeUsedWires(tile);
}

void Fabric::addWires(int tile) {
  Switch &here = switches[tile];
  here.coord = device.tileAt(tile);
  here.crossbar = &crossbars[static_cast<int>(device.kindOf(here.coord))];
  for (Bundle direction : kCompass) {
    TileCoord next = neighbour(here.coord, direction);
    if (!device.contains(next))
      continue;
    int wires = std::min(device.portCount(here.coord, PortSide::Master, direction),
                         device.portCount(next, PortSide::Slave, opposite(direction)));
    if (wires == 0)
      continue;
    PortId master = findPort(device, PortSide::Master, here.coord, {direction, 0});
    PortId slave = findPort(device, PortSide::Slave, next, {opposite(direction), 0});
    for (int channel = 0; channel < wires; ++channel) {
      arrivals[master + channel] = slave + channel;
      departures[slave + channel] = master + channel;
      here.open |= only(indexOf(master + channel));
    }
  }
}

void Fabric::addSettings(TileCoord tile, const SwitchSettings &settings) {
  Switch &here = switches[device.indexOf(tile)];
  auto bit = [&](PortSide side, Port port) {
    PortId id = findPort(device, side, tile, port);
    return id == kNoPort ? 0 : only(indexOf(id));
  };
  for (const Connection &circuit : settings.circuits) {
    here.circuitSlaves |= bit(PortSide::Slave, circuit.from);
    here.circuitMasters |= bit(PortSide::Master, circuit.to);
  }
  for (const PacketMaster &master : settings.masters)
    here.packetMasters |= bit(PortSide::Master, master.port);
  for (const PacketSlave &slave : settings.slaves)
    rules[findPort(device, PortSide::Slave, tile, slave.port)] = slave.rules;
}

void Fabric::closeUsedWires(int tile) {
  Switch &here = switches[tile];
  for (int index : Members{here.open}) {
    PortId slave = arrival(portId(tile, index));
    bool packetMaster = here.packetMasters & only(index);
    bool packetSlave = rules.contains(slave);
    bool circuit = (here.circuitMasters & only(index)) ||
                   (at(tileOf(slave)).circuitSlaves & only(indexOf(slave)));
    if (circuit || packetMaster || packetSlave)
      here.open &= ~only(index);
    if (packetMaster && packetSlave && rulesOf(slave).size() < kRulesPerSlave)
      here.shareable |= only(index);
  }
}

PortId findPort(const Device &device, PortSide side, TileCoord tile, Port port) {
  std::optional<int> index = device.spec(tile).streamSwitch.indexOf(side, port);
  return index ? portId(device.indexOf(tile), *index) : kNoPort;
}

Endpoint Fabric::nameOf(PortSide side, PortId port) const {
  TileCoord tile = at(tileOf(port)).coord;
  return {tile, *device.spec(tile).streamSwitch.portAt(side, indexOf(port))};
}

llvm::SmallVector<PortId, 8> Fabric::linkOf(PortId slave) const {
  PortId master = departure(slave);
  const Switch &from = at(tileOf(master));
  llvm::SmallVector<PortId, 8> link;
  for (PortSet wires : from.crossbar->toward)
    if (wires & only(indexOf(master)))
      for (int wire : Members{wires & from.open})
        link.push_back(arrival(portId(tileOf(master), wire)));
  return link;
}

void Fabric::close(PortId master) {
  switches[tileOf(master)].open &= ~only(indexOf(master));
  switches[tileOf(master)].shareable &= ~only(indexOf(master));
}

} // namespace tessera::routing
