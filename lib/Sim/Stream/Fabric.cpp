#include "Fabric.h"

#include "Tile.h"

namespace tessera::sim {

template <typename Path>
static void pass(Path &path, Buffering buffering) {
  path.capacity += buffering.words;
  path.latency += buffering.cycles;
}

/// The switch port of a DMA channel. On a shim there is none until the mux selects the channel.
static std::optional<int> portOf(const Tile &tile, DmaChannel channel) {
  PortSide side = channel.direction == DmaDirection::MM2S ? PortSide::Slave : PortSide::Master;
  Port port{Bundle::DMA, channel.index};
  if (isShim(tile.spec.kind)) {
    const ShimMuxPath *path = tile.array.device.shimMuxPath(side, port);
    if (path->field.get(tile.stored(path->offset)) != path->value)
      return std::nullopt;
    port = {Bundle::South, path->southChannel};
  }
  return tile.spec.streamSwitch.indexOf(side, port);
}

Fabric::Fabric(Array &array) : Agent(array.scheduler), array(array) {}

void Fabric::step() {
  // Stopping a run copies its words through the old links, so all stop before any link changes.
  for (Tile &tile : array.tiles())
    tile.forEachMover([](Mover &mover) { mover.interrupt(); });
  for (Tile &tile : array.tiles())
    disconnect(tile);

  reachedJunctions.clear();
  isReached.assign(array.device.tileCount(), 0);
  for (Tile &tile : array.tiles()) {
    connectSources(tile);
    for (auto &[slave, junction] : tile.streamSwitch.junctions)
      if (!junction.isEmpty())
        connectJunction({&tile, slave});
  }
  while (!reachedJunctions.empty()) {
    SlaveRef slave = reachedJunctions.back();
    reachedJunctions.pop_back();
    connectJunction(slave);
  }

  for (Tile &tile : array.tiles()) {
    for (auto &[slave, junction] : tile.streamSwitch.junctions)
      junction.reconnect();
    tile.controlPort.streamChanged();
    tile.tokenPort.streamChanged();
    if (tile.core)
      tile.core->streamChanged();
    if (EventUnit *events = tile.portEvents())
      events->watchPorts();
  }
}

static void forEachLinkInto(Tile &tile, llvm::function_ref<void(Link &)> visit) {
  for (auto &[slave, junction] : tile.streamSwitch.junctions)
    visit(junction.link);
  for (auto &[master, link] : tile.streamSwitch.deadEnds)
    visit(link);
  for (Channel &channel : tile.channels)
    visit(channel.intake);
  visit(tile.controlPort.link);
  visit(tile.tokenPort.link);
  if (tile.core)
    visit(tile.core->streamIn);
}

void Fabric::disconnect(Tile &tile) {
  tile.streamSwitch.masterLinks = {};
  tile.streamSwitch.taps = {};
  forEachLinkInto(tile, [](Link &link) {
    link.writer = nullptr;
    link.feeders.clear();
    link.watchers.clear();
  });
}

std::optional<TileCoord> Fabric::tileAwaitingWords() const {
  std::optional<TileCoord> found;
  for (Tile &tile : array.tiles())
    forEachLinkInto(tile, [&](Link &link) {
      if (link.size() || link.written.isRunning())
        found = tile.coord;
    });
  return found;
}

void Fabric::connectSources(Tile &tile) {
  auto connect = [&](auto &source, std::optional<int> slave) {
    Path path;
    Link *link = slave ? &fromSlave({&tile, *slave}, path) : nullptr;
    if (link)
      link->feeders.push_back(&source);
    source.connect(link);
  };
  auto slaveAt = [&](Port port) { return tile.spec.streamSwitch.indexOf(PortSide::Slave, port); };
  for (Channel &channel : tile.channels)
    if (channel.unit.channel->direction == DmaDirection::MM2S)
      connect(channel, portOf(tile, *channel.unit.channel));
  connect(tile.controlPort.sender, slaveAt({Bundle::TileControl, 0}));
  if (tile.core)
    connect(*tile.core, slaveAt({Bundle::Core, 0}));
  for (auto [index, events] : llvm::enumerate(tile.eventUnits))
    if (events)
      connect(events->trace.sender, slaveAt({Bundle::Trace, static_cast<int>(index)}));
}

void Fabric::connectJunction(SlaveRef slave) {
  PortSet &reached = isReached[array.device.indexOf(slave.tile->coord)];
  if (reached >> slave.index & 1)
    return;
  reached |= 1U << slave.index;
  Switch &streamSwitch = slave.tile->streamSwitch;
  forEachPort(streamSwitch.mastersOf(slave.index), [&](int master) {
    Link *&link = streamSwitch.masterLinks[master];
    Path path;
    if (!link)
      link = &fromMaster(*slave.tile, master, path);
    link->feeders.push_back(&streamSwitch.junction(slave.index));
  });
}

template <typename Path>
static Link &finish(const Path &path, Link &link, TileCoord tile, Port port) {
  // Nothing enters a dead end, so that no word is stranded if it is connected later.
  link.capacity = link.reader ? path.capacity : 0;
  link.latency = path.latency;
  link.endTile = tile;
  link.endPort = port;
  for (PortTap *tap : path.taps)
    *tap = {&link, tap == path.taps.front()};
  return link;
}

Link &Fabric::fromSlave(SlaveRef slave, Path &path) {
  Switch &streamSwitch = slave.tile->streamSwitch;
  pass(path, array.timing.stream.slavePort);
  path.taps.push_back(&streamSwitch.taps[static_cast<int>(PortSide::Slave)][slave.index]);
  PortSet masters = streamSwitch.circuitMasters(slave.index);
  auto junction = streamSwitch.junctions.find(slave.index);
  if (std::has_single_bit(masters) &&
      (junction == streamSwitch.junctions.end() || junction->second.isEmpty()))
    return fromMaster(*slave.tile, std::countr_zero(masters), path);
  reachedJunctions.push_back(slave);
  return finish(path, streamSwitch.junction(slave.index).link, slave.tile->coord,
                streamSwitch.portAt(PortSide::Slave, slave.index));
}

Link &Fabric::fromMaster(Tile &tile, int master, Path &path) {
  Switch &streamSwitch = tile.streamSwitch;
  Port port = streamSwitch.portAt(PortSide::Master, master);
  pass(path,
       isCompass(port.bundle) ? array.timing.stream.outerMaster : array.timing.stream.localMaster);
  path.taps.push_back(&streamSwitch.taps[static_cast<int>(PortSide::Master)][master]);
  if (port.bundle == Bundle::FIFO)
    pass(path, array.timing.stream.switchFifo);
  if (std::optional<SlaveRef> next = slaveAfter(tile, port))
    return fromSlave(*next, path);

  for (Channel &channel : tile.channels) {
    DmaChannel id = *channel.unit.channel;
    if (id.direction == DmaDirection::S2MM && portOf(tile, id) == master) {
      pass(path, array.timing.stream.dmaIntake);
      return finish(path, channel.intake, tile.coord, port);
    }
  }
  Link &end = port.bundle == Bundle::Core          ? tile.core->streamIn
              : port.bundle == Bundle::TileControl ? tile.controlPort.link
              : port == Port{Bundle::South, 0}     ? tile.tokenPort.link
                                                   : streamSwitch.deadEnds[master];
  return finish(path, end, tile.coord, port);
}

std::optional<Fabric::SlaveRef> Fabric::slaveAfter(Tile &tile, Port master) const {
  Tile *next = &tile;
  Port slave = master;
  if (isCompass(master.bundle)) {
    TileCoord coord = neighbour(tile.coord, master.bundle);
    if (!array.device.contains(coord))
      return std::nullopt;
    next = &array.tile(coord);
    slave.bundle = opposite(master.bundle);
  } else if (master.bundle != Bundle::FIFO) {
    return std::nullopt;
  }
  if (std::optional<int> index = next->spec.streamSwitch.indexOf(PortSide::Slave, slave))
    return SlaveRef{next, *index};
  return std::nullopt;
}

std::set<TileCoord> Fabric::controllableTiles() const {
  std::set<TileCoord> tiles;
  for (int col = 0; col < array.device.cols; ++col) {
    Tile &shim = array.tile({col, 0});
    for (int channel = 0; channel < static_cast<int>(shim.channels.size()) / 2; ++channel)
      if (std::optional<int> slave = portOf(shim, {DmaDirection::MM2S, channel}))
        addControllable({&shim, *slave}, ~0U, array.device.cols + array.device.rows + 8, tiles);
  }
  return tiles;
}

void Fabric::addControllable(SlaveRef slave, uint32_t packetIds, int hopsLeft,
                             std::set<TileCoord> &tiles) const {
  const Switch &streamSwitch = slave.tile->streamSwitch;
  std::array<uint32_t, kMaxPorts> idsByMaster{};
  forEachPort(streamSwitch.circuitMasters(slave.index),
              [&](int master) { idsByMaster[master] = packetIds; });
  if (streamSwitch.isPacketSlave(slave.index))
    forEachPort(packetIds, [&](int id) {
      if (std::optional<PacketRoute> route = streamSwitch.match(slave.index, id))
        forEachPort(streamSwitch.packetMasters(*route),
                    [&](int master) { idsByMaster[master] |= 1U << id; });
    });
  forEachPort(streamSwitch.mastersOf(slave.index), [&](int master) {
    if (!idsByMaster[master])
      return;
    Port port = streamSwitch.portAt(PortSide::Master, master);
    if (port.bundle == Bundle::TileControl)
      tiles.insert(slave.tile->coord);
    else if (std::optional<SlaveRef> next = slaveAfter(*slave.tile, port); next && hopsLeft)
      addControllable(*next, idsByMaster[master], hopsLeft - 1, tiles);
  });
}

} // namespace tessera::sim
