// What a word of the array is for.
#pragma once

#include "tessera/Device/Device.h"

namespace tessera {

struct AddressRole {
  enum Kind : uint8_t {
    Data,
    Program,
    Lock,
    Descriptor,
    ChannelControl,
    Queue,
    PadValue,
    Switch, ///< A master, a slave or a rule slot.
    ShimMux,
    CoreControl,
    CascadeControl,
    Other, ///< Status, timers, counters, events and trace, or a place off the device.
  };

  Kind kind = Other;
  TileCoord tile;
  uint32_t offset = 0;
  int descriptor = 0; ///< For a Descriptor.
  DmaChannel channel; ///< For a ChannelControl or a Queue.

  static AddressRole of(const Device &device, uint32_t address);

  bool routes() const { return kind == Switch || kind == ShimMux; }
  bool drivesDma() const { return kind == Descriptor || kind == ChannelControl || kind == Queue; }
};

/// Whether the address is that of a switch's master for control packets.
bool routesToControlPort(const Device &device, uint32_t address);

} // namespace tessera
