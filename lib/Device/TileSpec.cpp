#include "tessera/Device/TileSpec.h"

namespace tessera {

static const SwitchSpec::PortRange &rangeOf(const SwitchSpec &spec, PortSide side, Bundle bundle) {
  return (side == PortSide::Slave ? spec.slaves : spec.masters)[static_cast<int>(bundle)];
}

int SwitchSpec::count(PortSide side, Bundle bundle) const {
  return rangeOf(*this, side, bundle).count;
}

int SwitchSpec::total(PortSide side) const {
  int sum = 0;
  for (const PortRange &range : side == PortSide::Slave ? slaves : masters)
    sum += range.count;
  return sum;
}

std::optional<int> SwitchSpec::indexOf(PortSide side, Port port) const {
  const PortRange &range = rangeOf(*this, side, port.bundle);
  if (port.channel < 0 || port.channel >= range.count)
    return std::nullopt;
  return range.first + port.channel;
}

std::optional<Port> SwitchSpec::portAt(PortSide side, int index) const {
  for (int value = 0; value < kBundleCount; ++value) {
    auto bundle = static_cast<Bundle>(value);
    const PortRange &range = rangeOf(*this, side, bundle);
    if (index >= range.first && index < range.first + range.count)
      return Port{bundle, index - range.first};
  }
  return std::nullopt;
}

bool SwitchSpec::connects(Port slave, Port master) const {
  if (!indexOf(PortSide::Slave, slave) || !indexOf(PortSide::Master, master))
    return false;
  switch (crossbar[static_cast<int>(slave.bundle)][static_cast<int>(master.bundle)]) {
  case Reach::None:
    return false;
  case Reach::Any:
    return true;
  case Reach::Same:
    return master.channel == slave.channel;
  case Reach::First:
    return master.channel == 0;
  case Reach::Sixth:
    return master.channel == 5;
  }
  return false;
}

std::pair<int, int> TileSpec::bdsOfChannel(int channel) const {
  if (kind != TileKind::Mem)
    return {0, bds};
  int half = bds / 2;
  return channel % 2 ? std::pair(half, bds) : std::pair(0, half);
}

} // namespace tessera
