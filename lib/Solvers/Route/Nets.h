// Flows regrouped into the units that the router places, with their ends on switch ports.
#pragma once

#include "Fabric.h"
#include "Rules.h"

#include "llvm/ADT/BitVector.h"

namespace tessera::routing {

/// A source and a packet id.
using StreamName = std::pair<Endpoint, int>;

/// A broadcast circuit, the sources of one packet id that have the same destinations, or the ids
/// that one source sends under one mask.
struct Net {
  llvm::SmallVector<PortId, 1> sources; ///< Slaves, sorted.
  llvm::SmallVector<PortId, 2> sinks;   ///< Masters, sorted.
  IdSet ids = 0;                        ///< None for a circuit.
  int flow = 0;                         ///< The first of the flows that it stands for.
  llvm::SmallVector<StreamName, 0> streams = {};

  // Set only once a routing has shown a hazard.

  /// The nets with which it shares no wire, and no arbiter but that of a common destination.
  llvm::BitVector apart = {};
  bool avoidsExisting = false; ///< The same for all existing settings.
  /// A convoy is several multicasts that merge and then follow one tree, so that they reach every
  /// fork in one order. Its guide is a net with all their ends, which only lays out that tree.
  std::optional<int> guide = std::nullopt;
  llvm::SmallVector<int, 0> members = {}; ///< Of a guide's convoy.
  /// The other way to order multicasts: each passes its sinks one after the other, as they are
  /// sorted, so that it holds the arbiter of one before it asks for the next.
  bool visitsInOrder = false;

  bool isGuarded() const { return !apart.empty(); }
  bool isApartFrom(int net) const { return isGuarded() && apart.test(net); }
  bool isPacket() const { return ids != 0; }
  /// Whether the two wait for each other at an end anyway, so that sharing a wire costs nothing.
  bool isRelatedTo(const Net &other) const {
    return sources == other.sources || sinks == other.sinks || (guide && guide == other.guide);
  }
  /// Whether one goes to a tile that the other leaves, so that it may have to wait for the other.
  bool isChainedTo(const Net &other) const;
};

/// How a net crosses one switch.
struct Hop {
  PortId slave = kNoPort;
  PortSet masters = 0;
};
using Route = llvm::SmallVector<Hop, 6>;

struct Netlist {
  /// In an order that depends on the ends alone, not on the order of the flows.
  std::vector<Net> priority;
  std::vector<Net> ordinary;
  /// By destination master, where a flow says.
  llvm::DenseMap<PortId, bool> keepHeader;

  /// Closes the wires on which nets begin or end.
  void reserveEnds(Fabric &fabric) const;
};

/// Refuses ends that do not exist or that two flows cannot share. Adds the shim mux connections
/// that the ends need to `settings`.
llvm::Expected<Netlist> buildNetlist(const Device &device, llvm::ArrayRef<Flow> flows,
                                     ArraySettings &settings);

/// Refuses a net whose ends the fabric's existing settings rule out.
llvm::Error checkEndsAreFree(const Fabric &fabric, const Net &net);

} // namespace tessera::routing
