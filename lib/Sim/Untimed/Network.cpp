#include "Untimed/Network.h"

#include "Tile.h"

namespace tessera::sim {

Network::Network(Allowance &allowance, Array &array,
                 const std::map<TileCoord, CoreLoader> &programs)
    : array(array), locks(array) {
  for (Tile &tile : array.tiles())
    for (Channel &channel : tile.channels)
      parts.push_back(byChannel[&channel] = &channels.emplace_back(allowance, locks, channel));
  for (const auto &[coord, loader] : programs)
    parts.push_back(&cores.emplace_back(allowance, locks, array, coord, loader));
  locks.pairUp();
  for (const Tile &tile : array.tiles())
    for (const Channel &channel : tile.channels)
      if (!channel.outputLinks().empty())
        connect(channel);
  // Events can start and stop cores, and trace takes routes and transfers of its own.
  if (!array.eventUnits.empty())
    allowance.revoke();
}

void Network::connect(const Channel &source) {
  const std::optional<Branches> branches = branchesOf(*source.outputLinks().front());
  for (const auto &[receiver, capacity] : branches.value_or(Branches()))
    byChannel.at(&source)->feed(*receiver, capacity);
}

std::optional<Network::Branches> Network::branchesOf(const Link &link) {
  const Tile &tile = array.tile(link.endTile);
  for (const Channel &channel : tile.channels)
    if (&channel.intake == &link)
      return Branches{{byChannel.at(&channel), link.capacity}};

  const Switch &fork = tile.streamSwitch;
  const auto junction =
      llvm::find_if(fork.junctions, [&](const auto &entry) { return &entry.second.link == &link; });
  if (junction == fork.junctions.end() || !fork.circuitMasters(junction->first))
    return std::nullopt;
  Branches all;
  for (PortSet left = fork.circuitMasters(junction->first); left; left &= left - 1) {
    const std::optional<Branches> more = branchesOf(*fork.masterLinks[std::countr_zero(left)]);
    if (!more)
      return std::nullopt;
    // A word passes a fork only when every branch has room for it.
    for (const Branch &one : all)
      for (const Branch &other : *more) {
        one.end->follow(*other.end, other.capacity);
        other.end->follow(*one.end, one.capacity);
      }
    all.append(*more);
  }
  for (Branch &branch : all)
    branch.capacity += link.capacity;
  return all;
}

void Network::drain() {
  for (bool hasMoved = true; std::exchange(hasMoved, false);)
    for (Part *part : parts)
      while (part->pull())
        hasMoved = true;
  for (PulledChannel &channel : channels)
    channel.publish();
  locks.publish();
}

void Network::addTo(State &state) {
  locks.addTo(state);
  for (Part *part : parts)
    part->addTo(state);
}

} // namespace tessera::sim
