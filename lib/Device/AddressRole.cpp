#include "tessera/Device/AddressRole.h"

#include "llvm/ADT/STLExtras.h"

namespace tessera {

AddressRole AddressRole::of(const Device &device, uint32_t address) {
  const auto [tile, offset] = device.splitAddress(address);
  auto role = [&](Kind kind, int descriptor = 0, DmaChannel channel = {}) {
    return AddressRole{kind, tile, offset, descriptor, channel};
  };
  auto within = [&](uint32_t base, uint32_t bytes) { return offset - base < bytes; };
  auto among = [&](RegisterArray array, int count) {
    return within(array.base, array.stride * count) && (offset - array.base) % array.stride == 0;
  };
  if (!device.contains(tile))
    return role(Other);
  const TileSpec &spec = device.spec(tile);
  if (within(0, spec.memoryBytes))
    return role(Data);
  if (within(spec.programOffset, spec.programBytes))
    return role(Program);
  if (among(spec.lockValue, spec.locks))
    return role(Lock);
  if (within(spec.bd.base, spec.bd.stride * spec.bds))
    return role(Descriptor, static_cast<int>((offset - spec.bd.base) / spec.bd.stride));
  for (DmaDirection direction : {DmaDirection::S2MM, DmaDirection::MM2S}) {
    for (int index = 0; index < spec.channels; ++index) {
      if (offset == spec.controlOffset({direction, index}))
        return role(ChannelControl, 0, {direction, index});
      if (offset == spec.queueOffset({direction, index}))
        return role(Queue, 0, {direction, index});
    }
  }
  if (among(spec.padValue, spec.channels))
    return role(PadValue);
  if (offset >= spec.streamSwitch.base && offset < spec.streamSwitch.deterministicMergeOffset())
    return role(Switch);
  auto isHere = [&](const ShimMuxPath &path) { return path.field.width && path.offset == offset; };
  if (isShim(spec.kind) && llvm::any_of(device.archSpec().shimMux, isHere))
    return role(ShimMux);
  if (spec.coreControl && offset == spec.coreControl)
    return role(CoreControl);
  return role(spec.cascadeControl && offset == spec.cascadeControl ? CascadeControl : Other);
}

bool routesToControlPort(const Device &device, uint32_t address) {
  const auto [tile, offset] = device.splitAddress(address);
  if (!device.contains(tile))
    return false;
  const SwitchSpec &streams = device.spec(tile).streamSwitch;
  const std::optional<int> port = streams.indexOf(PortSide::Master, {Bundle::TileControl, 0});
  return port && offset == streams.masterOffset(*port);
}

} // namespace tessera
