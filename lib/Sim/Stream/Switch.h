// One tile's stream switch: its registers, its arbiters, and the slaves at which streams divide.
#pragma once

#include "Dma/Mover.h"
#include "Reporter.h"
#include "tessera/Device/TileSpec.h"

#include <map>

namespace tessera::sim {

class Switch;
class Tile;

constexpr int kMaxPorts = 32;
/// One bit for each physical port index.
using PortSet = uint32_t;

template <typename Visit>
void forEachPort(PortSet ports, Visit visit) {
  for (; ports; ports &= ports - 1)
    visit(std::countr_zero(ports));
}

struct PacketRoute {
  int arbiter = 0;
  int select = 0;
};

struct JunctionState {
  enum class Phase : uint8_t { Idle, Unrouted, Queued, Header, Body, Circuit };

  uint32_t packetId() const { return fields::packet_header::kId.get(header); }

  Phase phase = Phase::Idle;
  uint32_t header = 0;  ///< Of the latest packet.
  uint32_t idsSeen = 0; ///< One bit for each id that a packet here has had.
  PacketRoute route;
};

/// A slave port that a link cannot simply pass: it switches packets, feeds several masters or
/// none, or still holds words from an earlier route.
class Junction final : public Mover, private JunctionState {
public:
  Junction(Switch &owner, int slave);

  /// Adopts the switch's registers and links as they now are.
  void reconnect();
  bool isEmpty() const { return link.size() == 0; }
  /// Whether it holds words that its switch has no way for.
  bool isUnrouted() const;
  const JunctionState &state() const { return *this; }
  void streamChanged() override;
  const Link *relayedLink() const override { return &link; }
  void addTo(State &state) const;

  Switch &owner;
  const int slave;
  Link link;

private:
  void proceed() override;
  void beginPacket();
  bool arrivesLate();
  void connectMasters();

  Cycle readyAt = 0;
  bool hasBeenLate = false; ///< The packet at its front has had its lag.
};

/// Where the activity of a port can be seen: at one end of the link that passes through it.
struct PortTap {
  Link *link = nullptr;
  bool atWriter = false;
};

class Switch {
public:
  explicit Switch(Tile &tile);

  /// Whether the offset is that of a master, slave or slot register.
  bool routesWith(uint32_t offset) const;
  void write(uint32_t offset, uint32_t value);

  bool isPacketSlave(int slave) const;
  /// None unless the slave is enabled in circuit mode.
  PortSet circuitMasters(int slave) const;
  std::optional<PacketRoute> match(int slave, uint32_t packetId) const;
  PortSet packetMasters(PacketRoute route) const;
  /// All that the slave may feed, in either mode.
  PortSet mastersOf(int slave) const;
  bool dropsHeader(int master) const {
    return fields::switch_master::kDropHeader.get(masters[master]);
  }

  /// If the arbiter is busy, the slave's junction is woken when its turn comes.
  bool claim(int arbiter, int slave);
  /// Gives up the arbiter, or the slave's place in its queue.
  void leave(int arbiter, int slave, bool sentPacket);
  const Junction *holderOf(int arbiter) const;

  void addTo(State &state) const;

  Junction &junction(int slave);
  Port portAt(PortSide side, int index) const { return *spec.portAt(side, index); }

  Tile &tile;
  const SwitchSpec &spec;
  std::map<int, Junction> junctions;
  std::map<int, Link> deadEnds; ///< By master.
  std::array<Link *, kMaxPorts> masterLinks{};
  std::array<std::array<PortTap, kMaxPorts>, 2> taps{}; ///< By side.

private:
  struct Arbiter {
    int holder = -1;
    int lastServed = -1;
    PortSet queued = 0;
    PortSet users = 0;
    uint64_t packets = 0;
  };

  void grantNext(int arbiter);
  /// The slave of each packet in a round of deterministic merging, if that is on.
  std::optional<llvm::SmallVector<uint8_t, 256>> turnsOf(int arbiter) const;
  /// The slaves that may be served next: all, unless deterministic merging is on.
  PortSet eligible(int arbiter) const;

  std::array<uint32_t, kMaxPorts> masters{};
  std::array<uint32_t, kMaxPorts> slaves{};
  std::array<std::array<uint32_t, kRulesPerSlave>, kMaxPorts> slots{};
  std::array<PortSet, kMaxPorts> namedBy{}; ///< By slave: its enabled circuit masters.
  PortSet enabledPacketMasters = 0;
  std::array<Arbiter, 8> arbiters;
};

} // namespace tessera::sim
