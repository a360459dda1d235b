// Records eight events between a start and a stop event, and sends the frames as packets.
#pragma once

#include "Dma/Mover.h"
#include "EventLayout.h"
#include "tessera/Sim/TraceEncoder.h"

namespace tessera::sim {

class Tile;

class TraceUnit {
public:
  explicit TraceUnit(Tile &tile);

  /// Takes the events that are true from this cycle until the next call.
  void update(const EventLayout &layout, const EventSet &active, uint64_t timer);
  uint32_t status() const;
  /// Whether it records a program counter that may be another in the next cycle.
  bool followsProgram() const;

  PacketSender sender;

private:
  enum class State : uint8_t { Idle, Running, Overrun = 3 };

  void start(const EventLayout &layout, uint64_t timer);
  void sendPackets(const EventLayout &layout);
  int slotEvent(const EventLayout &layout, int slot) const;
  void warn(std::string message) const;

  Tile &tile;
  TraceEncoder encoder;
  State state = State::Idle;
  uint32_t mode = 0;
  uint8_t slots = 0;
  uint32_t programCounter = 0;
  Cycle slotsSince = 0;
};

} // namespace tessera::sim
