// The resource report as text.
#include "tessera/View/Resources.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

using llvm::formatv;

namespace tessera::view {
namespace {

constexpr const char *kRow = "{0,-9} {1,-13} {2,17} {3,5} {4,5} {5,5} {6,6} {7,11}\n";

std::string share(int64_t used, int64_t limit) {
  return limit ? formatv("{0}/{1}", used, limit).str() : "-";
}
std::string share(const Holders &holders, int limit) {
  return share(static_cast<int64_t>(holders.size()), limit);
}

bool holdsAnything(const TileUse &use) {
  return use.hasCore || !use.memory.empty() || !use.locks.empty() || !use.descriptors.empty() ||
         llvm::any_of(use.channels, [](const Holders &holders) { return !holders.empty(); });
}

void printTile(llvm::raw_ostream &os, TileCoord tile, const TileSpec &spec, const TileUse &use) {
  int64_t bytes = use.bytesUsed(0, spec.memoryBytes);
  os << formatv(kRow, formatv("{0}", tile).str(), nameOf(spec.kind), share(bytes, spec.memoryBytes),
                spec.memoryBytes ? formatv("{0}%", bytes * 100 / spec.memoryBytes).str() : "-",
                share(use.channelsOf(DmaDirection::S2MM), spec.channels),
                share(use.channelsOf(DmaDirection::MM2S), spec.channels),
                share(use.locks, spec.locks), share(use.descriptors, spec.bds));
}

void printLinks(llvm::raw_ostream &os, const DeviceUse &use) {
  int wires = 0;
  std::vector<std::string> full;
  for (auto [link, used] : use.links) {
    wires += used;
    if (used == use.device->portCount(link.first, PortSide::Master, link.second))
      full.push_back(formatv("{0} {1}", link.first, nameOf(link.second)));
  }
  os << formatv("routes: {0}; wires: {1}; links in use: {2}; full links: {3}\n", use.routes.size(),
                wires, use.links.size(), full.empty() ? "none" : llvm::join(full, ", "));
}

void printDevice(llvm::raw_ostream &os, const DeviceUse &use) {
  const Device &device = *use.device;
  os << formatv("device @{0} ({1}): {2} of {3} cores\n", use.name, device.name,
                llvm::count_if(use.tiles, [](const auto &tile) { return tile.second.hasCore; }),
                device.tilesOfKind(TileKind::Core).size());
  os << formatv(kRow, "tile", "kind", "memory bytes", "full", "S2MM", "MM2S", "locks",
                "descriptors");
  for (const auto &[tile, tileUse] : use.tiles)
    if (holdsAnything(tileUse))
      printTile(os, tile, device.spec(tile), tileUse);
  printLinks(os, use);
  for (const SequenceUse &sequence : use.sequences) {
    os << "sequence @" << sequence.name << ": ";
    if (sequence.size)
      os << formatv("{0} instructions, {1} bytes\n", sequence.size->instructions,
                    sequence.size->bytes);
    else
      os << "depends on scalar arguments, so its descriptors are not counted\n";
  }
}

} // namespace

void printTable(llvm::raw_ostream &os, const DesignUse &design) {
  llvm::interleave(design, os, [&](const DeviceUse &use) { printDevice(os, use); }, "\n");
}

} // namespace tessera::view
