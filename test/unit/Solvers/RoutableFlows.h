// Random routing problems that have a solution by construction.
#pragma once

#include "tessera/Device/Device.h"
#include "tessera/Solvers/Route/Model.h"

#include <deque>
#include <random>
#include <set>

namespace tessera::routing {

/// Lays random trees between DMA channels over wires that no other tree uses, then forgets the
/// wires. Once trees stop fitting, the problem is as dense as greedy routing can make it.
class RoutableFlows {
public:
  RoutableFlows(const Device &device, unsigned seed) : device(device), random(seed) {}

  std::vector<Flow> make(int attempts, int columnSpan, int packetPercent) {
    std::vector<Flow> flows;
    for (int attempt = 0; attempt < attempts; ++attempt) {
      int col = below(device.cols);
      auto source = freeChannel(PortSide::Slave, col);
      if (!source)
        continue;
      Flow flow{{source->named}, {}};
      std::vector<Endpoint> tree{source->onSwitch};
      for (int wanted = below(4) ? 1 : 2 + below(3); wanted > 0; --wanted) {
        auto sink = freeChannel(PortSide::Master, col - columnSpan + below(2 * columnSpan + 1));
        if (sink && extend(tree, sink->onSwitch))
          flow.destinations.push_back(sink->named);
      }
      if (flow.destinations.empty())
        continue;
      if (below(100) < packetPercent)
        flow.packetId = below(kPacketIdCount);
      used[0].insert(source->onSwitch);
      flows.push_back(flow);
    }
    return flows;
  }

private:
  struct Channel {
    Endpoint named;
    Endpoint onSwitch;
  };

  int below(int limit) { return static_cast<int>(random() % limit); }

  std::optional<Channel> freeChannel(PortSide side, int col) {
    TileCoord tile{col, below(device.rows)};
    if (!device.contains(tile) || device.spec(tile).channels == 0)
      return std::nullopt;
    Endpoint named{tile, {Bundle::DMA, below(device.spec(tile).channels)}};
    Endpoint onSwitch = named;
    if (tile.row == 0)
      onSwitch.port = {Bundle::South, device.shimMuxPath(side, named.port)->southChannel};
    if (used[static_cast<int>(side)].contains(onSwitch))
      return std::nullopt;
    return Channel{named, onSwitch};
  }

  bool extend(std::vector<Endpoint> &tree, const Endpoint &sink) {
    std::map<Endpoint, Endpoint> parents;
    for (std::deque<Endpoint> queue(tree.begin(), tree.end()); !queue.empty(); queue.pop_front()) {
      Endpoint slave = queue.front();
      const SwitchSpec &crossbar = device.spec(slave.tile).streamSwitch;
      if (slave.tile == sink.tile && crossbar.connects(slave.port, sink.port)) {
        for (; parents.contains(slave); slave = parents[slave]) {
          used[0].insert(slave);
          tree.push_back(slave);
        }
        used[1].insert(sink);
        return true;
      }
      for (int turn = 0, first = below(4); turn < 4; ++turn) {
        Bundle direction = kCompass[(first + turn) % 4];
        TileCoord tile = neighbour(slave.tile, direction);
        int wires =
            device.contains(tile) ? device.portCount(slave.tile, PortSide::Master, direction) : 0;
        for (int k = 0, shift = below(12); k < wires; ++k) {
          Endpoint next{tile, {opposite(direction), (k + shift) % wires}};
          if (crossbar.connects(slave.port, {direction, next.port.channel}) &&
              !used[0].contains(next) && parents.try_emplace(next, slave).second)
            queue.push_back(next);
        }
      }
    }
    return false;
  }

  const Device &device;
  std::mt19937 random;
  std::array<std::set<Endpoint>, 2> used; ///< By PortSide.
};

} // namespace tessera::routing
