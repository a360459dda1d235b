#include "tessera/View/Resources.h"

#include "llvm/ADT/STLExtras.h"

namespace json = llvm::json;

namespace tessera::view {
namespace {

json::Value describeCoord(TileCoord tile) { return json::Array{tile.col, tile.row}; }
json::Value describePort(Port port) { return json::Array{nameOf(port.bundle), port.channel}; }

json::Value describeEnd(const routing::Endpoint &end) {
  return json::Object{{"tile", describeCoord(end.tile)}, {"port", describePort(end.port)}};
}

template <typename Range, typename Function>
json::Array describeEach(const Range &range, Function describeOne) {
  json::Array array;
  for (const auto &element : range)
    array.push_back(describeOne(element));
  return array;
}

json::Value describeHolders(const Holders &holders, int limit) {
  auto describeOne = [](const Holders::value_type &holder) {
    return json::Object{{"id", holder.first}, {"name", json::fixUTF8(holder.second)}};
  };
  return json::Object{
      {"used", holders.size()}, {"limit", limit}, {"items", describeEach(holders, describeOne)}};
}

json::Value describeMemory(const TileUse &use, const TileSpec &spec) {
  json::Array banks;
  for (int64_t bank = 0; bank < spec.banks; ++bank)
    banks.push_back(use.bytesUsed(bank * spec.bankBytes(), (bank + 1) * spec.bankBytes()));
  auto describeOne = [](const MemoryRegion &region) {
    return json::Object{{"name", json::fixUTF8(region.name)},
                        {"address", region.address},
                        {"bytes", region.bytes},
                        {"stack", region.isStack},
                        {"fifo", json::fixUTF8(region.fifo)}};
  };
  return json::Object{{"used", use.bytesUsed(0, spec.memoryBytes)},
                      {"limit", spec.memoryBytes},
                      {"banks", std::move(banks)},
                      {"items", describeEach(use.memory, describeOne)}};
}

json::Value describeTileUse(const Device &device, TileCoord tile, const TileUse &use) {
  const TileSpec &spec = device.spec(tile);
  return json::Object{{"tile", describeCoord(tile)},
                      {"kind", nameOf(spec.kind)},
                      {"core", use.hasCore},
                      {"memory", describeMemory(use, spec)},
                      {"s2mm", describeHolders(use.channelsOf(DmaDirection::S2MM), spec.channels)},
                      {"mm2s", describeHolders(use.channelsOf(DmaDirection::MM2S), spec.channels)},
                      {"locks", describeHolders(use.locks, spec.locks)},
                      {"descriptors", describeHolders(use.descriptors, spec.bds)}};
}

json::Value describeRoute(const Route &route) {
  constexpr llvm::StringLiteral kKinds[] = {"circuit", "packet", "shared memory", "cascade"};
  auto describeHop = [](const routing::Journey::Crossing &hop) {
    return json::Object{{"tile", describeCoord(hop.tile)},
                        {"from", describePort(hop.slave)},
                        {"to", describePort(hop.master)}};
  };
  return json::Object{{"name", json::fixUTF8(route.name)},
                      {"kind", kKinds[static_cast<int>(route.kind)]},
                      {"source", describeEnd(route.source)},
                      {"destinations", describeEach(route.destinations, describeEnd)},
                      {"packet_ids", route.packetIds},
                      {"hops", describeEach(route.crossings, describeHop)}};
}

json::Value describeSequence(const SequenceUse &sequence) {
  json::Object object{{"name", json::fixUTF8(sequence.name)}, {"dynamic", !sequence.size}};
  if (sequence.size) {
    object["instructions"] = sequence.size->instructions;
    object["bytes"] = sequence.size->bytes;
  }
  return object;
}

json::Value describeDevice(const DeviceUse &use) {
  const Device &device = *use.device;
  json::Array tiles, links;
  for (const auto &[tile, tileUse] : use.tiles)
    tiles.push_back(describeTileUse(device, tile, tileUse));
  for (auto [link, wires] : use.links)
    links.push_back(
        json::Object{{"tile", describeCoord(link.first)},
                     {"direction", nameOf(link.second)},
                     {"used", wires},
                     {"limit", device.portCount(link.first, PortSide::Master, link.second)}});
  return json::Object{{"name", json::fixUTF8(use.name)},
                      {"target", device.name},
                      {"columns", device.cols},
                      {"rows", device.rows},
                      {"mem_rows", device.memRows},
                      {"tiles", std::move(tiles)},
                      {"links", std::move(links)},
                      {"routes", describeEach(use.routes, describeRoute)},
                      {"sequences", describeEach(use.sequences, describeSequence)}};
}

} // namespace

int64_t TileUse::bytesUsed(int64_t begin, int64_t end) const {
  int64_t used = 0;
  for (const MemoryRegion &region : memory) {
    int64_t from = std::max(begin, region.address);
    int64_t to = std::min(end, region.address + region.bytes);
    if (from < to) {
      used += to - from;
      begin = to;
    }
  }
  return used;
}

json::Object describe(const DesignUse &design) {
  return json::Object{{"devices", describeEach(design, describeDevice)}};
}

} // namespace tessera::view
