// Flows and switch settings as plain data: what the router and its checker have in common.
#pragma once

#include "tessera/Device/Basics.h"

#include "llvm/ADT/SmallVector.h"
#include "llvm/Support/Error.h"

#include <map>
#include <string>
#include <vector>

namespace tessera::routing {

/// A port as a design names it. On a shim, DMA, NOC and PLIO ports lie beyond the shim mux.
struct Endpoint {
  TileCoord tile;
  Port port;
  auto operator<=>(const Endpoint &) const = default;
};
/// Prints "DMA : 0 of tile (0, 2)".
llvm::raw_ostream &operator<<(llvm::raw_ostream &os, const Endpoint &end);

/// Data from any source reaches every destination.
struct Flow {
  llvm::SmallVector<Endpoint, 1> sources;
  llvm::SmallVector<Endpoint, 1> destinations;
  std::optional<int> packetId = std::nullopt; ///< None for a circuit.
  std::optional<bool> keepHeader = std::nullopt;
  /// Routed before the other flows, and so without regard to them.
  bool priority = false;
  /// Flows with this mask whose ids agree under it take one path, so their packets stay in order.
  std::optional<int> idMask = std::nullopt;
};

struct Connection {
  Port from;
  Port to;
  bool operator==(const Connection &) const = default;
};

/// An arbiter and one of its master selects.
struct Select {
  int arbiter = 0;
  int msel = 0;
  auto operator<=>(const Select &) const = default;
};

struct PacketMaster {
  Port port;
  llvm::SmallVector<Select, 2> selects;
  std::optional<bool> keepHeader = std::nullopt;
  bool priority = false;
  bool operator==(const PacketMaster &) const = default;
};

struct PacketRule {
  int mask = 0;
  int value = 0;
  Select select;
  bool operator==(const PacketRule &) const = default;
};

struct PacketSlave {
  Port port;
  llvm::SmallVector<PacketRule, 2> rules; ///< The first match wins.
  bool priority = false;
  bool operator==(const PacketSlave &) const = default;
};

struct SwitchSettings {
  std::vector<Connection> circuits;
  std::vector<PacketMaster> masters;
  std::vector<PacketSlave> slaves;
  /// The shim mux, whose North ports are the switch's South ports.
  std::vector<Connection> mux;
  bool operator==(const SwitchSettings &) const = default;
};

using ArraySettings = std::map<TileCoord, SwitchSettings>;

/// A refusal that knows which flows it is about.
class RoutingError : public llvm::ErrorInfo<RoutingError> {
public:
  struct Note {
    int flow = 0; ///< An index into the caller's flows.
    std::string text;
  };

  RoutingError(int flow, std::string text, std::vector<Note> notes = {})
      : flow(flow), text(std::move(text)), notes(std::move(notes)) {}
  void log(llvm::raw_ostream &os) const override;
  std::error_code convertToErrorCode() const override { return llvm::inconvertibleErrorCode(); }

  static char ID;
  int flow;
  std::string text;
  std::vector<Note> notes;
};

} // namespace tessera::routing
