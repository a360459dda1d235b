#include "Diagnosis.h"

#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

namespace tessera::routing {
namespace {

using llvm::formatv;

constexpr size_t kMostPlacesNamed = 4;
constexpr llvm::StringLiteral kWaysOut =
    "move their tiles closer together, spread them over more rows and columns, or turn circuits "
    "into packet flows, which share wires";

/// How far a tile lies in a direction.
int progress(TileCoord tile, Bundle direction) {
  TileCoord step = neighbour({0, 0}, direction);
  return tile.col * step.col + tile.row * step.row;
}

/// The links that leave the tiles of one row or column in one direction.
struct Cut {
  int wires = 0;
  bool hasShareableWire = false;
  std::vector<int> circuits;
  std::optional<int> packetNet;

  /// Packet flows might all fit one wire.
  int demand() const { return circuits.size() + (packetNet && !hasShareableWire); }
};

std::map<int, Cut> cutsToward(const Fabric &fabric, llvm::ArrayRef<Net> nets, int compassIndex) {
  Bundle direction = kCompass[compassIndex];
  std::map<int, Cut> cuts;
  for (int tile = 0; tile < fabric.device.tileCount(); ++tile) {
    const Fabric::Switch &here = fabric.at(tile);
    Cut &cut = cuts[progress(here.coord, direction)];
    cut.wires += llvm::popcount(here.open & here.crossbar->toward[compassIndex]);
    cut.hasShareableWire |= (here.shareable & here.crossbar->toward[compassIndex]) != 0;
  }
  auto place = [&](PortId port) { return progress(fabric.at(tileOf(port)).coord, direction); };
  for (auto [index, net] : llvm::enumerate(nets)) {
    int from = *llvm::min_element(llvm::map_range(net.sources, place));
    int to = *llvm::max_element(llvm::map_range(net.sinks, place));
    for (auto cut = cuts.find(from); cut->first < to; ++cut) {
      if (net.isPacket())
        cut->second.packetNet = index;
      else
        cut->second.circuits.push_back(index);
    }
  }
  return cuts;
}

} // namespace

llvm::Error checkCuts(const Fabric &fabric, llvm::ArrayRef<Net> nets) {
  for (auto [compassIndex, direction] : llvm::enumerate(kCompass)) {
    for (auto &[position, cut] : cutsToward(fabric, nets, compassIndex)) {
      if (cut.demand() <= cut.wires)
        continue;
      bool isVertical = direction == Bundle::North || direction == Bundle::South;
      std::string links =
          formatv("the {0} links from {1} {2} to {1} {3}", nameOf(direction),
                  isVertical ? "row" : "column", std::abs(position), std::abs(position + 1));
      std::vector<RoutingError::Note> notes;
      for (int net : cut.circuits)
        notes.push_back({nets[net].flow, "crosses " + links});
      if (cut.packetNet)
        notes.push_back({nets[*cut.packetNet].flow, "crosses " + links});
      int flow = notes.back().flow;
      return llvm::make_error<RoutingError>(
          flow,
          formatv("no routing exists: {0} have {1} free wires, and the flows that cross them need "
                  "at least {2}; {3}",
                  links, cut.wires, cut.demand(), kWaysOut),
          std::move(notes));
    }
  }
  return llvm::Error::success();
}

llvm::Error describeCongestion(const Traffic &traffic, const Congestion &congestion) {
  const Fabric &fabric = traffic.fabric;
  llvm::MapVector<std::string, llvm::SmallVector<int>, std::map<std::string, unsigned>> places;
  auto addUsers = [&](const std::string &place, PortId slave) {
    llvm::SmallVector<int> &flows = places[place];
    for (Traffic::User user : traffic.usersOf(slave))
      if (!llvm::is_contained(flows, traffic.nets[user.net].flow))
        flows.push_back(traffic.nets[user.net].flow);
  };

  for (PortId slave : congestion.wires) {
    llvm::SmallVector<PortId, 8> link = fabric.linkOf(slave);
    std::string place =
        formatv("the {0} free wires from tile {1} to tile {2}", link.size(),
                fabric.at(tileOf(fabric.departure(slave))).coord, fabric.at(tileOf(slave)).coord);
    addUsers(place, slave);
    for (PortId wire : link)
      addUsers(place, wire);
  }
  for (PortId slave : congestion.rules)
    addUsers(formatv("the {0} packet rules of switch port {1}", kRulesPerSlave,
                     fabric.nameOf(PortSide::Slave, slave)),
             slave);
  for (const Hop &hop : congestion.selects)
    addUsers(formatv("the arbiters and selects of tile {0}", fabric.at(tileOf(hop.slave)).coord),
             hop.slave);

  std::vector<std::string> names;
  std::vector<RoutingError::Note> notes;
  for (const auto &[place, flows] : places.getArrayRef().take_front(kMostPlacesNamed)) {
    names.push_back(place);
    for (int flow : flows)
      notes.push_back({flow, "competes for " + place});
  }
  if (places.size() > names.size())
    names.push_back(formatv("{0} more places", places.size() - names.size()));
  int flow = notes.front().flow;
  return llvm::make_error<RoutingError>(
      flow,
      formatv("found no routing: too many flows compete for {0}; {1}", llvm::join(names, ", "),
              congestion.wires.empty()
                  ? "send fewer ids from one port, or choose ids that differ in a common bit"
                  : kWaysOut),
      std::move(notes));
}

} // namespace tessera::routing
