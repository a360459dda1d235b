// What a design uses of its array, as plain data. The report and the page are both made from this.
#pragma once

#include "tessera/Device/Device.h"
#include "tessera/Solvers/Route/Check.h"

#include "llvm/Support/JSON.h"

namespace tessera::view {

/// A buffer, or a core's stack.
struct MemoryRegion {
  std::string name;
  int64_t address = 0;
  int64_t bytes = 0;
  bool isStack = false;
  std::string fifo; ///< The one whose object it is, if any.
};

/// The ids in use, each with the name of its user, which may be empty.
using Holders = std::map<int, std::string>;

struct TileUse {
  bool hasCore = false;
  std::vector<MemoryRegion> memory; ///< By rising address. Regions may overlap.
  std::array<Holders, 2> channels;  ///< By direction.
  Holders locks;
  Holders descriptors;

  Holders &channelsOf(DmaDirection direction) { return channels[static_cast<int>(direction)]; }
  const Holders &channelsOf(DmaDirection direction) const {
    return channels[static_cast<int>(direction)];
  }
  /// The bytes of the half-open range that some region covers.
  int64_t bytesUsed(int64_t begin, int64_t end) const;
};

/// The way that data takes from one source.
struct Route {
  enum class Kind : uint8_t { Circuit, Packet, SharedMemory, Cascade };

  std::string name; ///< Of its fifo, allocation or lock. May be empty.
  Kind kind = Kind::Circuit;
  routing::Endpoint source;
  std::vector<routing::Endpoint> destinations;
  std::vector<int> packetIds;
  std::vector<routing::Journey::Crossing> crossings; ///< Empty unless it is a stream.
};

struct SequenceUse {
  std::string name;
  /// Absent if the stream depends on scalar arguments.
  struct Size {
    size_t instructions = 0;
    size_t bytes = 0;
  };
  std::optional<Size> size;
};

struct DeviceUse {
  std::string name;
  const Device *device = nullptr;
  std::map<TileCoord, TileUse> tiles; ///< Those that hold or pass on anything.
  /// How many wires are taken from a tile towards its neighbour.
  std::map<std::pair<TileCoord, Bundle>, int> links;
  std::vector<Route> routes;
  std::vector<SequenceUse> sequences;
};

using DesignUse = std::vector<DeviceUse>;

/// With each limit beside its use. docs/guide/viewing.md lists the fields.
llvm::json::Object describe(const DesignUse &design);
void printTable(llvm::raw_ostream &os, const DesignUse &design);

} // namespace tessera::view
